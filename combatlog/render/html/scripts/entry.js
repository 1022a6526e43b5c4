// The words of an entry, and its workings.

/** @import { Line, WorkingsRow } from "./data.js" */
/** @import { Fight, Frame } from "./fight.js" */

import { fill, html } from "./elements.js";
import { page } from "./page.js";

/**
 * @param {Fight} fight
 * @param {Frame} frame
 * @param {Frame | null} played The entry as it was played, if it has changed since.
 */
export function drawEntry(fight, frame, played) {
  if (played) {
    fill(page.told, html("p", { class: "eyebrow" }, "As it stands"), passage(fight, frame));
    fill(page.playedBody, html("p", { class: "eyebrow" }, "As played"), passage(fight, played));
  } else {
    fill(page.told, passage(fight, frame));
    fill(page.playedBody);
  }
  page.played.hidden = !played;
}

/**
 * @param {Frame} frame
 * @param {boolean} asPlayed
 */
export function drawWorkings(frame, asPlayed) {
  const rules = frame.rules.map(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]);
  page.workings.hidden = frame.workings.length === 0 && rules.length === 0;
  page.workingsTitle.textContent = asPlayed ? "Workings, as played" : "Workings";
  fill(
    page.workingsBody,
    html("table", {}, frame.workings.map(workingsRow)),
    html("dl", {}, rules),
  );
}

/** @param {WorkingsRow} row */
function workingsRow(row) {
  if (row.length === 1) {
    return html("tr", {}, html("th", { colspan: 4 }, row[0]));
  }
  const cells = row.map((cell) => html("td", {}, cell));
  return html("tr", {}, cells);
}

/**
 * @param {Fight} fight
 * @param {Frame} frame
 */
function passage(fight, frame) {
  const number = `#${frame.entry}`;
  const link = html("a", { class: "number", href: number, title: "Link to this entry" }, number);
  const headline = html(frame.struck ? "s" : "span", {}, linked(fight, frame.headline));
  const lines = frame.lines.map((line) => passageLine(fight, line));
  return [
    html("h2", {}, link, " ", headline),
    frame.marks.map((mark) => html("span", { class: "chip mark" }, linked(fight, mark))),
    html("ul", { class: "lines" }, lines),
  ];
}

/**
 * The tone colours the result, or the text if there is no result.
 * @param {Fight} fight
 * @param {Line} line
 */
function passageLine(fight, [label, text, result, tone]) {
  return html(
    "li",
    {},
    html("span", { class: "dim" }, label),
    html("span", { class: result ? null : tone }, linked(fight, text)),
    result ? html("b", { class: tone }, result) : null,
  );
}

/**
 * Each `#7` that is an entry of this page becomes a link to it.
 * @param {Fight} fight
 * @param {string} text
 */
function linked(fight, text) {
  return text.split(/(#\d+)/).map((part) => {
    const isEntry = /^#\d+$/.test(part) && fight.indexOf(Number(part.slice(1))) !== undefined;
    return isEntry ? html("a", { href: part }, part) : part;
  });
}

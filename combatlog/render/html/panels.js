// The words of an entry, its workings, and how everyone stands after it.

/** Each `#7` that is an entry of this page becomes a link to it. */
const linked = (fight, text) =>
  text.split(/(#\d+)/).map((part, place) =>
    place % 2 && fight.indexes.has(Number(part.slice(1))) ? html("a", { href: part }, part) : part,
  );

function passage(fight, frame) {
  const line = ([label, text, result, tone]) =>
    html(
      "li",
      {},
      html("span", { class: "dim" }, label),
      html("span", { class: !result && tone }, linked(fight, text)),
      result && html("b", { class: tone }, result),
    );
  return [
    html(
      "h2",
      {},
      html("a", { class: "number", href: `#${frame.entry}`, title: "Link to this entry" }, `#${frame.entry}`),
      " ",
      html(frame.struck ? "s" : "span", {}, linked(fight, frame.headline)),
    ),
    frame.marks.map((mark) => html("span", { class: "chip mark" }, linked(fight, mark))),
    html("ul", { class: "lines" }, frame.lines.map(line)),
  ];
}

function workings(frame) {
  const term = (cells) =>
    cells.length === 1
      ? html("tr", {}, html("th", { colspan: 4 }, cells))
      : html("tr", {}, cells.map((cell) => html("td", {}, cell)));
  return [
    html("table", {}, frame.workings.map(term)),
    html("dl", {}, frame.rules.map(([rule, text]) => [html("dt", {}, rule), html("dd", {}, text)])),
  ];
}

function gauge({ label, points, full }, was) {
  const change = points - (was?.points ?? points);
  const bar = html("i", { class: points * 3 < full && "low" });
  bar.style.setProperty("--share", clamp(points / (full || 1), 0, 1));
  return html(
    "div",
    { class: "gauge" },
    html("span", { class: "dim" }, label.split(" ")[0]),
    " ",
    html("b", {}, `${points}`.replace("-", "−")),
    full !== null && html("span", { class: "dim" }, `/${full}`),
    change !== 0 && html("em", { class: change < 0 ? "bad" : "good" }, ` ${change < 0 ? "▾" : "▴"}${Math.abs(change)}`),
    full !== null && bar,
  );
}

function standing(fight, one, was) {
  const face = one.obstacle ? wall(one, [[-11, 0], [11, 0]]) : token(fight, one, [0, 0], 14);
  return html(
    "li",
    { class: !one.present && "gone" },
    svg("svg", { viewBox: "-19 -19 38 38", "aria-hidden": true }, face),
    html(
      "div",
      {},
      html("h3", {}, one.name, !one.present && html("span", { class: "dim" }, " has left")),
      html("div", { class: "gauges" }, one.pools.map((pool, place) => gauge(pool, was?.pools[place]))),
      one.effects.map((effect) => html("p", { class: "warn" }, effect)),
      one.owed.length > 0 && html("p", { class: "dim" }, `owes ${one.owed.join(", ")}`),
    ),
  );
}

function cast(fight, frame, previous) {
  const before = new Map(previous?.cast.map((one) => [one.who, one]));
  // A wall that nothing has happened to is only scenery, and the map shows it.
  const scenery = (one) =>
    one.obstacle && one.place && !one.effects.length && one.pools.every((p) => p.points === p.full);
  return frame.cast.filter((one) => !scenery(one)).map((one) => standing(fight, one, before.get(one.who)));
}

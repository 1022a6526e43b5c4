// The players' links, each with its QR code. One is shown only as it is made.

/** @import { Table } from "./table.js" */
/** @import { Sheets } from "./types.js" */

import { fill, html, svg } from "../elements.js";
import { command, input, openDialog, row } from "./widgets.js";

/** @typedef {{ id: string, role: string, name: string, characters: string[], revoked: string | null }} Token */
/** @typedef {{ link: string, qr: { size: number, path: string } }} Issued */

const QUIET_ZONE = 4;

/** @type {Map<string, Issued>} By token, for as long as the page is open. */
const ISSUED = new Map();

/** @param {Table} table */
export async function openLinks(table) {
  const { server, api, own } = table;
  /** @type {Sheets} */
  const { characters } = await server.ask(`${own}/sheets`);
  const heroes = characters.filter((one) => !one.sheet.npc).map(({ name }) => name);
  const list = html("div", { class: "stack box" });

  /** @param {string[][]} each The characters of each link that is to be made. */
  async function issue(each) {
    for (const theirs of each) {
      const made = await server.store(`${api}/tokens`, { characters: theirs });
      ISSUED.set(made.id, made);
    }
    await draw();
  }

  /** @param {Token} token */
  function card({ id, name, characters: theirs }) {
    const revoke = () => server.store(`${api}/tokens/${id}`, {}, { method: "DELETE" });
    const issued = ISSUED.get(id);
    return html(
      "section",
      { class: "card stack" },
      html("h3", {}, theirs.join(" and ") || `${name}, to watch`),
      issued
        ? codeFor(issued, name)
        : html("p", { class: "dim" }, "Their link works. It cannot be shown again."),
      row(
        issued ? null : command("New code", () => revoke().then(() => issue([theirs]))),
        command("Revoke", () => revoke().then(draw), {
          "aria-label": `Revoke the link of ${name}`,
        }),
      ),
    );
  }

  async function draw() {
    /** @type {Token[]} */
    const every = (await server.ask(`${api}/tokens`)).tokens;
    const tokens = every.filter(({ role, revoked }) => role === "player" && !revoked);
    const unseated = heroes.filter(
      (name) => !tokens.some((each) => each.characters.includes(name)),
    );
    const seat = (/** @type {string[]} */ names) => () => issue(names.map((name) => [name]));
    fill(
      list,
      row(
        unseated.length > 1
          ? command("Make a code for each player", seat(unseated), { class: "primary" })
          : null,
        unseated.map((name) => command(`A code for ${name}`, seat([name]))),
        command("A code just to watch", () => issue([[]])),
      ),
      html("div", { class: "codes" }, tokens.map(card)),
    );
    await table.catchUp();
  }

  await draw();
  const closed =
    "Phones cannot reach this yet. Stop combatlog, and start it with: combatlog table --share";
  const advice =
    "A player who scans their code can act and roll for their character, and challenge an entry.";
  openDialog(
    "Players",
    html(
      "p",
      { class: table.welcome.is_private ? "warn" : "dim" },
      table.welcome.is_private ? closed : advice,
    ),
    list,
  );
}

/**
 * @param {Issued} issued
 * @param {string} whose
 */
function codeFor({ link, qr }, whose) {
  const side = qr.size + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const text = input({ value: link, readonly: "", "aria-label": `The link of ${whose}` });
  text.addEventListener("focus", () => text.select());
  const code = { class: "qr", viewBox, role: "img", "aria-label": `The QR code of ${whose}` };
  return [svg("svg", code, svg("path", { d: qr.path })), text];
}

// Sessions and past fights: starting, ending, renaming and recapping them.

/** @import { Table } from "./table.js" */
/** @import { ListedFight, ListedSession } from "./types.js" */

import { html } from "../elements.js";
import { Fields } from "./fields.js";
import { button, command, formFor, openDialog, row, submit } from "./widgets.js";

const SESSIONS_AT_ONCE = 10;

/** @param {string} [hint] */
export function dateField(hint = "today") {
  return /** @type {const} */ ({ name: "date", label: "Played on", kind: "text", hint });
}

/**
 * @param {Table} table
 * @param {number} [most]
 */
export async function openSessions(table, most = SESSIONS_AT_ONCE) {
  const { server, api, own } = table;
  /** @type {{ sessions: ListedSession[], fights: ListedFight[], more: boolean }} */
  const { sessions, fights, more } = await server.ask(`${own}/sessions?most=${most}`);
  const isOpen = sessions[0]?.open;
  const fields = new Fields([
    { name: "name", label: "Name of the session", kind: "text", hint: "none" },
    dateField(),
  ]);
  const start = () =>
    server.store(`${api}/sessions`, fields.values()).then(() => openSessions(table));
  const starting = formFor(start, fields.node, row(submit("Start a session")));
  const end = command(
    `End session ${sessions[0]?.number}`,
    () => endSession(table),
    isOpen ? { class: "primary" } : {},
  );
  openDialog(
    "Sessions",
    sessions[0]?.has_ended === false ? html("div", { class: "row box" }, end) : null,
    isOpen ? null : starting,
    sessions.map((session) => sessionCard(table, session, fights)),
    more
      ? html(
          "div",
          { class: "box" },
          command("Older sessions", () => openSessions(table, 3 * most)),
        )
      : null,
  );
}

/**
 * @param {Table} table
 * @param {ListedSession} session
 * @param {ListedFight[]} fights
 */
function sessionCard(table, session, fights) {
  /**
   * @param {string} path
   * @param {{ name: string, date: string }} what
   */
  const controls = (path, what) => [
    command("Recap", () => openRecap(table, path), { "aria-label": `Recap ${what.name}` }),
    button("Rename", () => openRenaming(table, path, what), {
      "aria-label": `Rename ${what.name}`,
    }),
  ];
  /** @param {ListedFight} fight */
  const item = (fight) => {
    const query = new URLSearchParams(location.search);
    query.set("fight", String(fight.number));
    const about = html(
      "small",
      { class: "dim" },
      [fight.date, fight.outcome].filter(Boolean).join(" · "),
    );
    const title = html(
      "span",
      { class: "grow" },
      html("a", { href: `?${query}` }, `${fight.number}. ${fight.name}`),
      " ",
      about,
    );
    return row(title, controls(`/fights/${fight.number}`, fight));
  };
  const heading = html(
    "h3",
    { class: "grow" },
    session.name,
    " ",
    html("small", { class: "dim" }, session.date),
  );
  return html(
    "section",
    { class: "card stack box" },
    row(heading, controls(`/sessions/${session.number}`, session)),
    fights.filter(({ number }) => session.fight_numbers.includes(number)).map(item),
  );
}

/** @param {Table} table */
async function endSession(table) {
  const { number, checkpoint } = await table.server.store(`${table.api}/sessions/end`);
  await openRecap(table, `/sessions/${number}`, `\n\nCheckpoint: ${checkpoint}`);
}

/**
 * As the players know it, since it is for their chat.
 * @param {Table} table
 * @param {string} path
 * @param {string} [checkpoint]
 */
export async function openRecap({ server, api, pages }, path, checkpoint = "") {
  const recap = await server.ask(`${api}${path}/recap?view=players`).catch((problem) => {
    if (problem.status !== 404) {
      throw problem;
    }
    return { title: "A secret", markdown: "The players know nothing of this." };
  });
  const text = html(
    "textarea",
    { class: "markdown", rows: 16, readonly: "", "aria-label": "The recap" },
    recap.markdown + checkpoint,
  );
  const copy = (/** @type {HTMLElement} */ pressed) => {
    text.select();
    // The clipboard's newer API is not there on a plain http address.
    pressed.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
  };
  const page = `${pages}${path}${path.startsWith("/fights") ? "/recap" : ""}`;
  openDialog(
    recap.title,
    html("p", { class: "dim" }, "For the group’s chat. It has none of your secrets."),
    text,
    row(
      button("Copy", copy, { class: "primary" }),
      html("a", { href: page }, "Read it as a page, with the secrets"),
    ),
  );
}

/**
 * @param {Table} table
 * @param {string} path
 * @param {{ name: string, date: string }} what
 */
function openRenaming(table, path, { name, date }) {
  const fields = new Fields([{ name: "name", label: "Name", kind: "text" }, dateField("")], {
    name,
    date,
  });
  const save = async () => {
    if (Object.keys(fields.changes()).length > 0) {
      await table.server.store(table.api + path, fields.changes(), { method: "PATCH" });
    }
    await openSessions(table);
  };
  openDialog(name, formFor(save, fields.node, row(submit("Save"))));
}

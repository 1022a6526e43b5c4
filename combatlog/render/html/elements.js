// The scripts in this folder are joined into one module, in the order that __init__.py gives.
// Text only ever reaches the page as a text node, so nothing that a user typed can be markup.

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const present = (children) => children.flat(Infinity).filter(Boolean);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS(byId("map").namespaceURI, tag), attributes, children);
const fill = (node, ...children) => node.replaceChildren(...present(children));
const classes = (...names) => present(names).join(" ");

const letters = (text) => Array.from(text);
const shortened = (text, most) =>
  letters(text).length > most ? `${letters(text).slice(0, most - 1).join("")}…` : text;

/** The engine's data, with a frame's parts looked up as they are wanted. */
class Fight {
  static LISTS = ["lines", "workings", "rules", "cast", "strokes", "chains", "hurts"];
  static HUES = 6;

  constructor(data) {
    Object.assign(this, data);
    this.indexes = new Map(this.frames.map((frame, index) => [frame.entry, index]));
    this.last = this.frames.length - 1;
    const standings = this.shared.filter((part) => part.pools);
    const people = new Set(standings.filter((one) => !one.obstacle).map((one) => one.who));
    this.hues = new Map([...people].map((who, place) => [who, `hue-${place % Fight.HUES}`]));
    this.places = standings.flatMap((one) => one.place ?? []);
  }

  unpacked(frame) {
    const parts = (list) => (frame[list] ?? []).map((index) => this.shared[index]);
    return { marks: [], ...frame, ...Object.fromEntries(Fight.LISTS.map((l) => [l, parts(l)])) };
  }
}

/** `Guard2` is G2, `Mister Lull` is ML, and `Ada` is Ad. */
function initials(name) {
  const [first, second] = name.trim().split(/\s+/).map(letters);
  const number = name.match(/\d{1,2}$/)?.[0];
  return (first[0] ?? "") + (number ?? second?.[0] ?? first[1] ?? "");
}

/** Someone's disc. Its letters tell it apart, a broken ring is a condition, and a bar is out. */
function token(fight, one, [x, y], radius, acting = false) {
  const bar = radius * 0.85;
  return svg(
    "g",
    {
      class: classes("token", fight.hues.get(one.who), one.down && "down"),
      transform: `translate(${x} ${y})`,
    },
    svg("title", {}, [one.name, ...one.effects].join(", ")),
    acting && svg("circle", { class: "halo", r: radius + 7 }),
    one.conditions.length > 0 && svg("circle", { class: "ring", r: radius + 3 }),
    svg("circle", { class: "disc", r: radius }),
    svg("text", { "font-size": radius * 0.85 }, initials(one.name)),
    one.down && svg("path", { class: "bar", d: `M${-bar} ${bar}L${bar} ${-bar}` }),
  );
}

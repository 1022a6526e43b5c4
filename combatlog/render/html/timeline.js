// The list of entries, of which only those in sight exist, and the marks over the scrubber.

const ENTRY_HEIGHT = 48;
const SPARE_ENTRIES = 6;

const isAmended = (frame) => Boolean(frame.played || frame.correction);
const opensRound = (fight, index) => fight.frames[index].round !== fight.frames[index - 1]?.round;

function logEntry(fight, index) {
  const frame = fight.frames[index];
  const round = opensRound(fight, index) && frame.moment.split(",")[0];
  const item = html(
    "li",
    { class: round && "opens", "aria-posinset": index + 1, "aria-setsize": fight.frames.length },
    html(
      "a",
      { href: `#${frame.entry}`, title: frame.headline },
      html("span", { class: "number" }, `${frame.entry}`),
      html(frame.struck ? "s" : "span", { class: "headline" }, frame.headline),
      frame.marks && html("span", { class: "chip mark" }, frame.marks.at(-1).replace(/ (by|after) .*/, "")),
    ),
    round && html("span", { class: "eyebrow" }, round),
  );
  item.style.top = `${index * ENTRY_HEIGHT}px`;
  item.style.height = `${ENTRY_HEIGHT}px`;
  return item;
}

class Log {
  constructor(node) {
    Object.assign(this, { node, list: node.firstElementChild, items: new Map() });
    node.addEventListener("scroll", () => this.draw());
  }

  load(fight) {
    this.fight = fight;
    this.items.clear();
    fill(this.list);
    this.list.style.height = `${fight.frames.length * ENTRY_HEIGHT}px`;
  }

  show(current) {
    const { scrollTop, clientHeight } = this.node;
    const [highest, lowest] = [(current - 1) * ENTRY_HEIGHT, (current + 2.5) * ENTRY_HEIGHT];
    this.current = current;
    this.node.scrollTop = clamp(scrollTop, lowest - clientHeight, highest);
    this.draw();
  }

  /** An item that stays in sight is kept, since it may have the focus. */
  draw() {
    const { scrollTop, clientHeight } = this.node;
    const first = Math.max(0, Math.floor(scrollTop / ENTRY_HEIGHT) - SPARE_ENTRIES);
    const last = Math.min(this.fight.last, (scrollTop + clientHeight) / ENTRY_HEIGHT + SPARE_ENTRIES);
    for (const [index, item] of this.items) {
      if (index < first || index > last) {
        item.remove();
        this.items.delete(index);
      }
    }
    for (let index = first; index <= last; index++) {
      if (!this.items.has(index)) {
        this.items.set(index, logEntry(this.fight, index));
        this.list.insertBefore(this.items.get(index), this.list.children[index - first] ?? null);
      }
      this.items.get(index).firstChild.ariaCurrent = index === this.current ? "step" : null;
    }
  }
}

function drawTicks(node, fight) {
  const { width } = node.getBoundingClientRect();
  let [rounds, amended, lastRound] = ["", "", -Infinity];
  fight.frames.forEach((frame, index) => {
    const x = Math.round((index / (fight.last || 1)) * width);
    if (opensRound(fight, index) && x - lastRound > 8) [rounds, lastRound] = [`${rounds}M${x} 3v7`, x];
    if (isAmended(frame)) amended += `M${x} 1l4 4-4 4-4-4Z`;
  });
  fill(node, svg("path", { class: "rounds", d: rounds }), svg("path", { class: "amended", d: amended }));
}

// With no positions: each attack as a chain from left to right, or else everyone in a line.

const ROW = 150;
const LEAST_STRIDE = 84;
const RADIUS = 21;

/** A chain that is too long for one row starts the next with the stop that ended the last. */
function wrapped(stops, most, overlap) {
  const rows = [stops.slice(0, most)];
  for (let from = most; from < stops.length; from += most - overlap) {
    rows.push(stops.slice(from - overlap, from - overlap + most));
  }
  return rows;
}

function drawStop(fight, frame, stop, [x, y], stride) {
  const one = frame.cast.find((each) => each.who === stop.who);
  const fits = (text) => shortened(text, Math.floor(stride / 7.2));
  if (stop.kind === "air") return svg("circle", { class: "ghost", cx: x, cy: y, r: 12 });
  if (stop.kind === "bounce") {
    const side = stop.above ? -1 : 1;
    return [
      svg("path", { class: "wall", d: `M${x - 24} ${y + 6 * side}h48` }),
      spark([x, y], stop.earlier),
      caption(fits(stop.name), [x, y + 21 * side], "thing"),
    ];
  }
  const hurt = new Map(frame.hurts).get(stop.who);
  return [
    stop.mover && burst([x - (one && !one.obstacle ? RADIUS : 6), y], 17, stop.earlier),
    one && !one.obstacle
      ? token(fight, one, [x, y], RADIUS, one.who === frame.actor)
      : wall(one ?? { ...stop, conditions: [], effects: [] }, [[x, y - 24], [x, y + 24]]),
    caption(fits(stop.name), [x, y + 40], "name"),
    one && caption(fits(one.conditions.join(", ")), [x, y + 56], "thing"),
    hurt && caption(hurt, [x, y - 38], "hurt"),
  ];
}

function drawRow(fight, frame, stops, middle, width) {
  const stride = Math.min(190, width / stops.length);
  let bounces = 0;
  const laid = stops.map((stop, place) => {
    const above = stop.kind === "bounce" && bounces++ % 2 === 0;
    const lift = stop.kind === "bounce" ? (above ? -38 : 38) : 0;
    const at = [width / 2 + (place - (stops.length - 1) / 2) * stride, middle + lift];
    return { ...stop, above, at };
  });
  const gap = ({ kind }) => ({ bounce: 0, air: 15 })[kind] ?? RADIUS + 6;
  const links = laid.slice(1).map((stop, place) => {
    if (!stop.way) return null;
    const ends = [laid[place], stop];
    const [x, y] = between(laid[place].at, stop.at, 0.5);
    const lift = laid[place].kind === "bounce" && !laid[place].above ? 19 : -19;
    // Half of a long label goes under the line, so that it keeps clear of the stops.
    const [over, under] = stop.label.split(/ (?=\()/);
    return [
      arrow(stop.way, ends.map((end) => end.at), ends.map(gap), stop.earlier, stop.kind === "bounce"),
      caption(over, [x, y + lift], stop.way),
      under && caption(under, [x, y - lift], stop.way),
    ];
  });
  return [links, laid.map((stop) => drawStop(fight, frame, stop, stop.at, stride))];
}

function drawDiagram(node, fight, frame) {
  const { width } = node.getBoundingClientRect();
  const most = Math.max(2, Math.floor(width / LEAST_STRIDE));
  const everyone = frame.cast
    .filter((one) => one.present && !one.obstacle)
    .map(({ who, name }) => ({ kind: "who", who, name }));
  const rows = frame.chains.length
    ? frame.chains.flatMap((chain) => wrapped(chain, most, 1))
    : wrapped(everyone, most, 0);
  node.setAttribute("viewBox", `0 0 ${width} ${rows.length * ROW}`);
  node.style.setProperty("--natural-height", `${rows.length * ROW}px`);
  fill(node, rows.map((stops, row) => drawRow(fight, frame, stops, (row + 0.47) * ROW, width)));
}

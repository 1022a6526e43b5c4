// The map. The engine gives points in tenths of a yard, with y running up the page.

const YARD = 10;
const MARGIN = 46;

function extent(points) {
  const along = (axis) => {
    const values = points.map((point) => point[axis]);
    const [least, most] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
    return { middle: (least + most) / 2, size: Math.max(most - least, 4 * YARD) };
  };
  return [along(0), along(1)];
}

/** It holds still for the whole fight, unless one far flight would make all the rest tiny. */
function camera(fight, frame, width, height, closeUp) {
  const fit = (points) => {
    const [x, y] = extent(points);
    const scale = Math.min((width - 2 * MARGIN) / x.size, (height - 2 * MARGIN) / y.size);
    return {
      scale,
      at: ([px, py]) => [width / 2 + (px - x.middle) * scale, height / 2 - (py - y.middle) * scale],
    };
  };
  const action = frame.strokes.flatMap((stroke) => stroke.points);
  // A close-up is of the blow and what it hits, however far anyone flies afterwards.
  const blows = frame.strokes.filter((s) => s.kind !== "thrown").flatMap((s) => s.points);
  if (closeUp && action.length) return fit(blows.length ? blows : action);
  const now = [...action, ...frame.cast.flatMap((one) => one.place ?? [])];
  const [near, whole] = [fit(now), fit([...now, ...fight.places])];
  return near.scale > 2 * whole.scale ? near : whole;
}

function grid({ scale, at }, width, height) {
  const least = 26 / (scale * YARD);
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  const yards = [1, 2, 5, 10].map((n) => n * power).find((n) => n >= least);
  const cell = yards * YARD * scale;
  const [left, top] = at([0, 0]).map((origin) => ((origin % cell) + cell) % cell);
  let lines = "";
  for (let x = left; x < width; x += cell) lines += `M${x} 0V${height}`;
  for (let y = top; y < height; y += cell) lines += `M0 ${y}H${width}`;
  return [
    svg("path", { class: "grid", d: lines }),
    svg("path", { class: "scale", d: `M12 ${height - 16}v5h${cell}v-5` }),
    caption(`${yards.toLocaleString("en")} yd`, [cell + 18, height - 13], "legend"),
  ];
}

/** Puts each label at whichever side of its point has least in the way. */
class Labels {
  static SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.8, 0.8], [-0.8, 0.8], [0.8, -0.8], [-0.8, -0.8]];

  constructor(width, height) {
    Object.assign(this, { width, height, taken: [], drawn: [] });
  }

  avoid([x, y], halfWidth, halfHeight = halfWidth) {
    this.taken.push([x, y, halfWidth, halfHeight]);
  }

  avoidLine(points) {
    points.slice(1).forEach((end, leg) => {
      const steps = clamp(Math.round(span(points[leg], end) / 10), 1, 80);
      for (let n = 0; n <= steps; n++) this.avoid(between(points[leg], end, n / steps), 4);
    });
  }

  add(text, [x, y], gap, kind) {
    if (!text || x < 0 || y < 0 || x > this.width || y > this.height) return;
    const shown = shortened(text, 22);
    const [w, h] = [letters(shown).length * 3.7 + 2, 8];
    const cost = ([px, py]) =>
      this.taken.reduce(
        (sum, [tx, ty, tw, th]) =>
          sum + clamp(w + tw - Math.abs(px - tx), 0, 2 * tw) * clamp(h + th - Math.abs(py - ty), 0, 2 * th),
        0,
      );
    const spots = [gap, gap + 16].flatMap((away) =>
      Labels.SIDES.map(([dx, dy]) => [
        clamp(x + dx * (away + w), w, this.width - w),
        clamp(y + dy * (away + h), h, this.height - h),
      ]),
    );
    const costs = spots.map(cost);
    const best = spots[costs.indexOf(Math.min(...costs))];
    this.avoid(best, w, h);
    this.drawn.push(caption(shown, best, kind));
  }
}

function wall(one, [start, end]) {
  const kind = classes("wall", one.down && "down", one.conditions.length > 0 && "damaged");
  const name = svg("title", {}, [one.name, ...one.effects].join(", "));
  return span(start, end)
    ? svg("path", { class: kind, d: `M${start}L${end}` }, name)
    : svg("rect", { class: kind, x: start[0] - 5, y: start[1] - 5, width: 10, height: 10 }, name);
}

function drawMap(node, fight, frame, closeUp) {
  const { width, height } = node.getBoundingClientRect();
  const view = camera(fight, frame, width, height, closeUp);
  const radius = clamp((view.scale * YARD) / 2, 11, 17);
  const labels = new Labels(width, height);
  const placed = frame.cast.filter((one) => one.place).map((one) => [one, one.place.map(view.at)]);
  const people = placed.filter(([one]) => !one.obstacle);
  const walls = placed.filter(([one]) => one.obstacle);
  const strokes = frame.strokes.map((each) => ({ ...each, points: each.points.map(view.at) }));
  const gap = (point) => (people.some(([, [at]]) => span(at, point) < 1) ? radius + 4 : 0);
  const hurts = new Map(frame.hurts);

  for (const [, [at]] of people) labels.avoid(at, radius + 3);
  for (const [, ends] of walls) labels.avoidLine(ends);
  for (const { points } of strokes) labels.avoidLine(points);
  for (const { points } of strokes) if (points.length === 1) labels.avoid(points[0], 11);
  for (const [one, [at]] of people) labels.add(one.name, at, radius + 5, "name");
  for (const [one, ends] of placed) {
    labels.add(hurts.get(one.who), between(...ends, 0.5), one.obstacle ? 8 : radius + 5, "hurt");
  }
  for (const [one, ends] of walls) {
    const name = [one.name, ...one.conditions].join(", ");
    labels.add(name, between(...ends, span(...ends) > 150 ? 0.15 : 0.5), 9, "thing");
  }
  for (const { kind, points, label } of strokes) {
    const named = kind === "bounce" && walls.some(([one]) => one.name === label);
    if (!named) labels.add(label, between(points.at(-2) ?? points[0], points.at(-1), 0.5), 9, kind);
  }

  const mark = ({ kind, points, earlier }) => {
    if (kind === "bounce") return spark(points[0], earlier);
    if (kind === "crash") return burst(points[0], 15, earlier);
    const ends = [points[0], points.at(-1)];
    const left = kind === "thrown" || kind === "walked";
    return [
      left && !gap(ends[0]) && svg("circle", { class: "ghost", cx: ends[0][0], cy: ends[0][1], r: 6 }),
      arrow(kind, points, ends.map((end) => gap(end) || 7), earlier),
    ];
  };
  fill(
    node,
    grid(view, width, height),
    walls.map(([one, ends]) => wall(one, ends)),
    strokes.map(mark),
    people.map(([one, [at]]) => token(fight, one, at, radius, one.who === frame.actor)),
    labels.drawn,
  );
}

// What the map and the diagram draw alike. Points here are in pixels.

const span = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);
const between = ([ax, ay], [bx, by], share) => [ax + (bx - ax) * share, ay + (by - ay) * share];
const toward = (from, to, pixels) => between(from, to, pixels / (span(from, to) || 1));

/** A line through `points` that stops short of what is at its ends. A miss has no head. */
function arrow(kind, points, [startGap, endGap], earlier, headless = false) {
  const [before, end] = points.slice(-2);
  const room = points.length > 2 ? Infinity : span(before, end) - 8;
  const squeeze = clamp(room / (startGap + endGap || 1), 0, 1);
  const start = toward(points[0], points[1], startGap * squeeze);
  const tip = toward(end, before, endGap * squeeze);
  const angle = (Math.atan2(end[1] - before[1], end[0] - before[0]) * 180) / Math.PI;
  const heads = { miss: "M-9-5 1 5M-9 5 1-5", thrown: "M2 0-11-8V8Z" };
  const line = [start, ...points.slice(1, -1), headless ? tip : toward(tip, before, 6)];
  return svg(
    "g",
    { class: classes("stroke", kind, earlier && "earlier") },
    svg("polyline", { points: line.join(" ") }),
    !headless &&
      svg("path", {
        d: heads[kind] ?? "M1 0-10-5.5V5.5Z",
        transform: `translate(${tip}) rotate(${angle})`,
      }),
  );
}

function burst([x, y], radius, earlier) {
  const points = Array.from({ length: 16 }, (_, n) => {
    const reach = n % 2 ? radius * 0.48 : radius;
    return [x + reach * Math.sin((n * Math.PI) / 8), y + reach * Math.cos((n * Math.PI) / 8)];
  });
  return svg("polygon", { class: classes("crash", earlier && "earlier"), points: points.join(" ") });
}

const spark = ([x, y], earlier) =>
  svg("path", { class: classes("bounce", earlier && "earlier"), d: `M${x} ${y - 7}l7 7-7 7-7-7Z` });

const caption = (text, [x, y], kind) => svg("text", { class: classes("label", kind), x, y }, text);

// A strip for each character, so that no line has to be told from another by its colour.

const STRIP = { top: 2, floor: 30, band: 34, height: 39 };

/** For each character, the frames at which anything about them changes. */
function histories(fight) {
  const found = new Map();
  fight.frames.forEach((frame, index) => {
    for (const one of (frame.cast ?? []).map((part) => fight.shared[part])) {
      if (one.obstacle) continue;
      if (!found.has(one.who)) found.set(one.who, []);
      const history = found.get(one.who);
      if (history.at(-1)?.one !== one) history.push({ index, one });
    }
  });
  return [...found.values()];
}

function strip(fight, history, label) {
  const end = fight.frames.length;
  const pool = (one) => one.pools.find((each) => each.label === label);
  const known = history.filter(({ one }) => pool(one));
  const values = known.map(({ one }) => pool(one).points);
  const least = Math.min(0, ...values);
  const most = Math.max(1, ...values, ...known.map(({ one }) => pool(one).full));
  const y = (points) =>
    (STRIP.floor - ((points - least) / (most - least)) * (STRIP.floor - STRIP.top)).toFixed(1);
  const steps = `${known.map(({ index }, n) => `H${index}V${y(values[n])}`).join("")}H${end}`;
  const bands = history.map(({ index, one }, n) =>
    one.conditions.length ? `M${index} ${STRIP.band}H${history[n + 1]?.index ?? end}v4H${index}Z` : "",
  );
  const { who, name } = history.at(-1).one;
  const summary = known.length ? `${values[0]} → ${values.at(-1)} ${label}` : "";
  return html(
    "div",
    { class: classes("strip", fight.hues.get(who)) },
    html("p", {}, html("span", {}, name), html("span", { class: "dim" }, summary.replaceAll("-", "−"))),
    svg(
      "svg",
      {
        viewBox: known.length ? `0 0 ${end} ${STRIP.height}` : `0 ${STRIP.floor - 1} ${end} 10`,
        height: known.length ? STRIP.height : 10,
        preserveAspectRatio: "none",
        "aria-hidden": true,
      },
      known.length > 0 && [
        svg("path", { class: "area", d: `M${known[0].index} ${y(0)}${steps}V${y(0)}Z` }),
        svg("path", { class: "level", d: `M${known[0].index} ${y(values[0])}${steps}` }),
      ],
      svg("path", { class: "zero", d: `M0 ${y(0)}H${end}` }),
      svg("path", { class: "band", d: bands.join("") }),
    ),
  );
}

function drawChart(fight) {
  const everyone = histories(fight);
  const labels = new Set(everyone.flatMap(([{ one }]) => one.pools.map((pool) => pool.label)));
  const choice = byId("pool");
  const chosen = choice.value;
  fill(choice, [...labels].map((label) => html("option", { selected: label === chosen }, label)));
  choice.hidden = labels.size < 2;
  fill(byId("chart"), everyone.map((history) => strip(fight, history, choice.value)));
}

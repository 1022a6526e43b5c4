// How someone, or an obstacle, is drawn. Points here are in pixels.

/** @import { Point, Shape, Standing } from "./data.js" */
/** @import { Fight } from "./fight.js" */

import { classes, svg } from "./elements.js";
import { distance } from "./geometry.js";
import { initials } from "./text.js";

/** @typedef {Pick<Standing, "name" | "down" | "conditions" | "effects">} Looks */

/**
 * Someone's disc. Its letters tell it apart, a broken ring is a condition, and a bar is out.
 * @param {Fight} fight
 * @param {Standing} one
 * @param {Point} centre
 * @param {number} radius
 */
export function token(fight, one, [x, y], radius, acting = false) {
  const bar = radius * 0.85;
  return svg(
    "g",
    {
      class: classes("token", fight.hueOf(one.who), one.down ? "down" : null),
      transform: `translate(${x} ${y})`,
    },
    tooltip(one),
    acting ? svg("circle", { class: "halo", r: radius + 7 }) : null,
    one.conditions.length > 0 ? svg("circle", { class: "ring", r: radius + 3 }) : null,
    svg("circle", { class: "disc", r: radius }),
    svg("text", { "font-size": radius * 0.85 }, initials(one.name)),
    one.down ? svg("path", { class: "bar", d: `M${-bar} ${bar}L${bar} ${-bar}` }) : null,
  );
}

/**
 * A line, or a square for an obstacle that has no length.
 * @param {Looks} one
 * @param {Shape} shape
 */
export function wall(one, [start, end]) {
  const damaged = one.conditions.length > 0;
  const kind = classes("wall", one.down ? "down" : null, damaged ? "damaged" : null);
  if (distance(start, end) > 0) {
    return svg("path", { class: kind, d: `M${start}L${end}` }, tooltip(one));
  }
  const [x, y] = start;
  return svg("rect", { class: kind, x: x - 5, y: y - 5, width: 10, height: 10 }, tooltip(one));
}

/** @param {Looks} one */
function tooltip(one) {
  return svg("title", {}, [one.name, ...one.effects].join(", "));
}

// Puts each label of the map at whichever side of its point has least in the way.

/** @import { Size } from "./camera.js" */
/** @import { Point } from "./data.js" */

import { between, clamp, distance } from "./geometry.js";
import { caption } from "./strokes.js";
import { letters, shortened } from "./text.js";

/** @typedef {{ x: number, y: number, halfWidth: number, halfHeight: number }} Box */

const LONGEST_LABEL = 22;

/** The first is the best, if they are equally clear. */
const LABEL_SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [0.8, 0.8],
  [-0.8, 0.8],
  [0.8, -0.8],
  [-0.8, -0.8],
];

export class Labels {
  /** @type {SVGElement[]} */
  drawn = [];
  /** @type {Box[]} */
  #taken = [];
  #size;

  /** @param {Size} size */
  constructor(size) {
    this.#size = size;
  }

  /**
   * @param {Point} centre
   * @param {number} reach
   */
  avoid([x, y], reach) {
    this.#taken.push({ x, y, halfWidth: reach, halfHeight: reach });
  }

  /** @param {Point[]} points */
  avoidLine(points) {
    for (let leg = 1; leg < points.length; leg++) {
      const start = points[leg - 1];
      const end = points[leg];
      const steps = clamp(Math.round(distance(start, end) / 10), 1, 80);
      for (let step = 0; step <= steps; step++) {
        this.avoid(between(start, end, step / steps), 4);
      }
    }
  }

  /**
   * @param {string} text
   * @param {Point} point
   * @param {number} gap
   * @param {string} kind
   */
  add(text, [x, y], gap, kind) {
    const { width, height } = this.#size;
    if (!text || x < 0 || y < 0 || x > width || y > height) {
      return;
    }
    const shown = shortened(text, LONGEST_LABEL);
    const halfWidth = letters(shown).length * 3.7 + 2;
    const halfHeight = 8;
    const spots = [gap, gap + 16].flatMap((away) =>
      LABEL_SIDES.map(([across, down]) => ({
        x: clamp(x + across * (away + halfWidth), halfWidth, width - halfWidth),
        y: clamp(y + down * (away + halfHeight), halfHeight, height - halfHeight),
        halfWidth,
        halfHeight,
      })),
    );
    const costs = spots.map((spot) => this.#areaInTheWay(spot));
    const best = spots[costs.indexOf(Math.min(...costs))];
    this.#taken.push(best);
    this.drawn.push(caption(shown, [best.x, best.y], kind));
  }

  /** @param {Box} spot */
  #areaInTheWay(spot) {
    let area = 0;
    for (const other of this.#taken) {
      const across = spot.halfWidth + other.halfWidth - Math.abs(spot.x - other.x);
      const down = spot.halfHeight + other.halfHeight - Math.abs(spot.y - other.y);
      area += clamp(across, 0, 2 * other.halfWidth) * clamp(down, 0, 2 * other.halfHeight);
    }
    return area;
  }
}

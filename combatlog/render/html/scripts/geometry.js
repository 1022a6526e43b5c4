// Sums with points and lengths.

/** @import { Point } from "./data.js" */

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export function distance([fromX, fromY], [toX, toY]) {
  return Math.hypot(toX - fromX, toY - fromY);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share How much of the way to go, from 0 to 1.
 * @returns {Point}
 */
export function between([fromX, fromY], [toX, toY], share) {
  return [fromX + (toX - fromX) * share, fromY + (toY - fromY) * share];
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} length How far to go.
 */
export function toward(from, to, length) {
  return between(from, to, length / (distance(from, to) || 1));
}

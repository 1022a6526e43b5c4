// Which part of the map is in sight. The data's points are in tenths of the fight's unit, with y
// running up the page.

/** @import { Point } from "./data.js" */
/** @import { Fight, Frame } from "./fight.js" */

/** @typedef {{ width: number, height: number }} Size */

/**
 * @typedef {object} Camera
 * @property {number} pixelsPerUnit
 * @property {(point: Point) => Point} toPixels
 */

const TENTHS_PER_UNIT = 10;
const LEAST_EXTENT = 4 * TENTHS_PER_UNIT;
const MAP_MARGIN = 46;

/**
 * It holds still for the whole fight, unless one far flight would make all the rest tiny.
 * @param {Fight} fight
 * @param {Frame} frame
 * @param {Size} size
 * @param {boolean} closeUp
 */
export function aimCamera(fight, frame, size, closeUp) {
  const action = frame.strokes.flatMap((stroke) => stroke.points);
  if (closeUp && action.length > 0) {
    // A close-up is of the blow and what it hits, however far anyone flies afterwards.
    const blows = frame.strokes
      .filter((stroke) => stroke.kind !== "thrown")
      .flatMap((stroke) => stroke.points);
    return cameraOn(blows.length > 0 ? blows : action, size);
  }
  const now = [...action, ...frame.cast.flatMap((one) => one.place ?? [])];
  const near = cameraOn(now, size);
  const whole = cameraOn([...now, ...fight.places], size);
  return near.pixelsPerUnit > 2 * whole.pixelsPerUnit ? near : whole;
}

/**
 * @param {Point[]} points
 * @param {Size} size
 * @returns {Camera}
 */
function cameraOn(points, { width, height }) {
  const across = extent(points.map(([x]) => x));
  const up = extent(points.map(([, y]) => y));
  const scale = Math.min(
    (width - 2 * MAP_MARGIN) / across.length,
    (height - 2 * MAP_MARGIN) / up.length,
  );
  return {
    pixelsPerUnit: scale * TENTHS_PER_UNIT,
    toPixels: ([x, y]) => [
      width / 2 + (x - across.middle) * scale,
      height / 2 - (y - up.middle) * scale,
    ],
  };
}

/** @param {number[]} values A long fight may have too many to spread as arguments. */
function extent(values) {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  return { middle: (least + most) / 2, length: Math.max(most - least, LEAST_EXTENT) };
}

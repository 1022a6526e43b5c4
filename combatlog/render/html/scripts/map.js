// The map: everyone who has a place, and the strokes of an entry.

/** @import { Camera, Size } from "./camera.js" */
/** @import { Point, Shape, Standing, Stroke } from "./data.js" */
/** @import { Fight, Frame } from "./fight.js" */

import { aimCamera } from "./camera.js";
import { fill } from "./elements.js";
import { between, clamp, distance } from "./geometry.js";
import { grid } from "./grid.js";
import { Labels } from "./labels.js";
import { arrow, burst, ghost, spark } from "./strokes.js";
import { token, wall } from "./tokens.js";

/** @typedef {{ one: Standing, shape: Shape }} Placed */

/**
 * What is on the map, in pixels.
 * @typedef {object} Scene
 * @property {Placed[]} placed Both people and walls.
 * @property {Placed[]} people
 * @property {Placed[]} walls
 * @property {Stroke[]} strokes
 * @property {number} radius Of a token.
 */

/**
 * @param {SVGSVGElement} node
 * @param {Fight} fight
 * @param {Frame} frame
 * @param {boolean} closeUp
 */
export function drawMap(node, fight, frame, closeUp) {
  const size = node.getBoundingClientRect();
  const camera = aimCamera(fight, frame, size, closeUp);
  const scene = sceneThrough(camera, frame);
  fill(
    node,
    grid(camera, size, fight.unit),
    scene.walls.map(({ one, shape }) => wall(one, shape)),
    scene.strokes.map((stroke) => strokeMarks(stroke, scene)),
    scene.people.map(({ one, shape }) =>
      token(fight, one, shape[0], scene.radius, one.who === frame.actor),
    ),
    mapLabels(scene, frame.hurts, size),
  );
}

/**
 * @param {Camera} camera
 * @param {Frame} frame
 * @returns {Scene}
 */
function sceneThrough({ pixelsPerUnit, toPixels }, frame) {
  /** @type {Placed[]} */
  const placed = [];
  for (const one of frame.cast) {
    if (one.place) {
      placed.push({ one, shape: [toPixels(one.place[0]), toPixels(one.place[1])] });
    }
  }
  return {
    placed,
    people: placed.filter(({ one }) => !one.obstacle),
    walls: placed.filter(({ one }) => one.obstacle),
    strokes: frame.strokes.map((stroke) => ({ ...stroke, points: stroke.points.map(toPixels) })),
    radius: clamp(pixelsPerUnit / 2, 11, 17),
  };
}

/**
 * @param {Stroke} stroke
 * @param {Scene} scene
 */
function strokeMarks({ kind, points, earlier }, scene) {
  const start = points[0];
  const end = points[points.length - 1];
  if (kind === "bounce") {
    return spark(start, earlier);
  }
  if (kind === "crash") {
    return burst(start, 15, earlier);
  }
  const moved = kind === "thrown" || kind === "walked";
  const startGap = isOccupied(start, scene) ? scene.radius + 4 : 7;
  const endGap = isOccupied(end, scene) ? scene.radius + 4 : 7;
  return [
    moved && !isOccupied(start, scene) ? ghost(start, 6) : null,
    arrow(kind, points, { startGap, endGap, earlier }),
  ];
}

/**
 * @param {Point} point
 * @param {Scene} scene
 */
function isOccupied(point, scene) {
  return scene.people.some(({ shape }) => distance(shape[0], point) < 1);
}

/**
 * Those that are added first get the best places.
 * @param {Scene} scene
 * @param {Map<string, string>} hurts
 * @param {Size} size
 */
function mapLabels({ placed, people, walls, strokes, radius }, hurts, size) {
  const labels = new Labels(size);
  for (const { shape } of people) {
    labels.avoid(shape[0], radius + 3);
  }
  for (const { shape } of walls) {
    labels.avoidLine(shape);
  }
  for (const { points } of strokes) {
    labels.avoidLine(points);
  }
  for (const { points } of strokes) {
    if (points.length === 1) {
      labels.avoid(points[0], 11);
    }
  }

  for (const { one, shape } of people) {
    labels.add(one.name, shape[0], radius + 5, "name");
  }
  for (const { one, shape } of placed) {
    const gap = one.obstacle ? 8 : radius + 5;
    labels.add(hurts.get(one.who) ?? "", between(...shape, 0.5), gap, "hurt");
  }
  for (const { one, shape } of walls) {
    const along = distance(...shape) > 150 ? 0.15 : 0.5;
    labels.add([one.name, ...one.conditions].join(", "), between(...shape, along), 9, "thing");
  }
  for (const { kind, points, label } of strokes) {
    const alreadyNamed = kind === "bounce" && walls.some(({ one }) => one.name === label);
    if (!alreadyNamed) {
      const end = points[points.length - 1];
      labels.add(label, between(points.at(-2) ?? end, end, 0.5), 9, kind);
    }
  }
  return labels.drawn;
}

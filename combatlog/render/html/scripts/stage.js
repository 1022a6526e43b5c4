// The picture of an entry: the map, the diagram, or both.

/** @import { Fight, Frame } from "./fight.js" */

import { drawDiagram } from "./diagram.js";
import { fill } from "./elements.js";
import { drawMap } from "./map.js";
import { isPressed, page } from "./page.js";

/**
 * @param {Fight} fight
 * @param {Frame} frame
 */
export function drawStage(fight, frame) {
  const hasMap = frame.cast.some((one) => one.place);
  const hasDiagram = !hasMap || (frame.unmapped === true && frame.chains.length > 0);
  page.moment.textContent = frame.moment;
  page.closeUp.hidden = !hasMap || frame.strokes.length === 0;
  page.map.toggleAttribute("hidden", !hasMap);
  page.diagram.toggleAttribute("hidden", !hasDiagram);
  page.map.ariaLabel = `Map: ${frame.headline}`;
  page.diagram.ariaLabel = `Diagram: ${frame.headline}`;
  // The diagram goes first, because the map has whatever room it leaves.
  if (hasDiagram) {
    drawDiagram(page.diagram, fight, frame);
  } else {
    fill(page.diagram);
  }
  if (hasMap) {
    drawMap(page.map, fight, frame, isPressed(page.closeUp));
  } else {
    fill(page.map);
  }
}

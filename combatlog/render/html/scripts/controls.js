// What the buttons, the keys and the window do.

/** @import { Replay } from "./replay.js" */

import { entryInAddress } from "./address.js";
import { drawChart, frameOnChart } from "./chart.js";
import { isPressed, page } from "./page.js";
import { drawTicks } from "./transport.js";

/** @param {Replay} replay */
export function connectControls(replay) {
  connectMouse(replay);
  connectKeys(replay);
  connectWindow(replay);
}

/** @param {Replay} replay */
function connectMouse(replay) {
  page.first.addEventListener("click", () => replay.go(0));
  page.back.addEventListener("click", () => replay.go(replay.current - 1));
  page.play.addEventListener("click", () => replay.togglePlaying());
  page.next.addEventListener("click", () => replay.go(replay.current + 1));
  page.last.addEventListener("click", () => replay.go(replay.fight.last));
  page.scrub.addEventListener("input", () => replay.go(page.scrub.valueAsNumber));
  page.pace.addEventListener("change", () => replay.setPlaying(replay.playing));
  page.pool.addEventListener("change", () => drawChart(replay.fight));
  page.chart.addEventListener("click", (event) => replay.go(frameOnChart(replay.fight, event)));
  page.log.addEventListener("scroll", () => replay.log.draw());
  for (const button of [page.closeUp, page.showPlayed]) {
    button.addEventListener("click", () => {
      button.ariaPressed = String(!isPressed(button));
      replay.drawFrame();
    });
  }
}

/** @param {Replay} replay */
function connectKeys(replay) {
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    Home: () => replay.go(0),
    ArrowLeft: () => replay.go(replay.current - 1),
    " ": () => replay.togglePlaying(),
    ArrowRight: () => replay.go(replay.current + 1),
    End: () => replay.go(replay.fight.last),
    "[": () => replay.goToRound(-1),
    "]": () => replay.goToRound(1),
    w: () => page.workings.toggleAttribute("open"),
  };
  window.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (action && !isForTheBrowser(event)) {
      event.preventDefault();
      action();
    }
  });
}

/**
 * A shortcut, or a key that the control with the focus has its own use for.
 * @param {KeyboardEvent} event
 */
function isForTheBrowser(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) {
    return true;
  }
  const controls = event.key === " " ? "button, summary, select" : "select";
  return event.target instanceof Element && event.target.closest(controls) !== null;
}

/** @param {Replay} replay */
function connectWindow(replay) {
  // By now the address may have been written over, but the event still has the link followed.
  window.addEventListener("hashchange", ({ newURL }) => {
    replay.go(replay.fight.indexOf(entryInAddress(newURL)) ?? replay.current);
  });
  window.addEventListener("resize", () => {
    drawTicks(replay.fight);
    replay.drawFrame();
  });
}

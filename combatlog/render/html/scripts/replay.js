// Which frame is on show, and whether the fight is playing.

/** @import { Fight } from "./fight.js" */

import { entryInAddress, putInAddress } from "./address.js";
import { drawCast } from "./cast.js";
import { drawChart, moveChartCursor } from "./chart.js";
import { drawEntry, drawWorkings } from "./entry.js";
import { clamp } from "./geometry.js";
import { Log } from "./log.js";
import { isPressed, page } from "./page.js";
import { drawStage } from "./stage.js";
import { drawPlayButton, drawTicks, drawTransport } from "./transport.js";

export class Replay {
  /** The index of the frame that is on show. */
  current = 0;
  /** @type {number | undefined} */
  #playTimer;

  /** @param {Fight} fight */
  constructor(fight) {
    this.fight = fight;
    this.log = new Log(fight);
    this.#drawWholeFight();
    const opening = page.live ? fight.last : 0;
    this.#show(fight.indexOf(entryInAddress(location.href)) ?? opening);
  }

  get playing() {
    return this.#playTimer !== undefined;
  }

  /**
   * Whoever is on the latest entry follows the fight, and whoever is reading another stays there.
   * All is drawn again, since any frame may have changed even if there are no more of them.
   * @param {Fight} fight
   */
  update(fight) {
    const following = this.current === this.fight.last;
    const reading = this.fight.frames[this.current].entry;
    this.fight = fight;
    this.log = new Log(fight);
    this.#drawWholeFight();
    this.#show(following ? fight.last : (fight.indexOf(reading) ?? fight.last));
  }

  /** @param {number} index */
  go(index) {
    this.setPlaying(false);
    this.#show(index);
  }

  /** @param {-1 | 1} direction */
  goToRound(direction) {
    let index = this.current + direction;
    while (index > 0 && index < this.fight.last && !this.fight.opensRound(index)) {
      index += direction;
    }
    this.go(index);
  }

  togglePlaying() {
    if (!this.playing && this.current === this.fight.last) {
      this.#show(0);
    }
    this.setPlaying(!this.playing);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    clearTimeout(this.#playTimer);
    this.#playTimer = undefined;
    if (playing) {
      this.#playTimer = setTimeout(() => this.#advance(), Number(page.pace.value));
    }
    drawPlayButton(playing);
    page.told.ariaLive = playing ? "off" : "polite";
  }

  drawFrame() {
    const { fight, current } = this;
    const frame = fight.unpack(fight.frames[current]);
    const played = frame.played ? fight.unpack(frame.played) : null;
    const asPlayed = played !== null && isPressed(page.showPlayed);
    const shown = asPlayed ? played : frame;
    const castBefore = asPlayed || current === 0 ? [] : fight.castOf(fight.frames[current - 1]);

    drawEntry(fight, frame, played);
    drawWorkings(shown, asPlayed);
    drawCast(fight, shown, castBefore, asPlayed);
    drawStage(fight, shown);
    this.log.show(current);
    moveChartCursor(fight, current);
    drawTransport(fight, current);
  }

  #drawWholeFight() {
    const { fight } = this;
    page.name.textContent = fight.name;
    page.edition.textContent = `${fight.game} · ${fight.players ? "players’" : "GM’s"} copy`;
    document.body.classList.toggle("chains-only", fight.places.length === 0);
    drawChart(fight);
    drawTicks(fight);
  }

  #advance() {
    this.#show(this.current + 1);
    this.setPlaying(this.current < this.fight.last);
  }

  /** @param {number} index */
  #show(index) {
    const next = clamp(index, 0, this.fight.last);
    if (next !== this.current) {
      page.showPlayed.ariaPressed = "false";
    }
    this.current = next;
    this.drawFrame();
    // A live page that is on the latest entry names none, so that a reload goes on following.
    const following = page.live !== null && next === this.fight.last;
    putInAddress(following ? null : this.fight.frames[next].entry);
  }
}

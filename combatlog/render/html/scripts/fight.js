// The page's data, with a frame's parts looked up as they are wanted.

/** @import { Chain, Hurt, Line, PackedFrame, Part, ReplayData } from "./data.js" */
/** @import { Rule, Standing, Stroke, WorkingsRow } from "./data.js" */

/** @typedef {ReturnType<Fight["unpack"]>} Frame */

/** The stylesheet has a class `hue-N` for each. */
const HUE_COUNT = 6;

export class Fight {
  #shared;
  #indexes;
  #hues;

  /** @param {ReplayData} data */
  constructor(data) {
    const standings = data.shared.filter((part) => "pools" in part);
    const people = new Set(standings.filter((one) => !one.obstacle).map((one) => one.who));
    this.name = data.name;
    this.game = data.game;
    this.players = data.players;
    this.unit = data.unit;
    this.frames = data.frames;
    this.last = data.frames.length - 1;
    /** Everywhere that anyone or anything stands, at any time. */
    this.places = standings.flatMap((one) => one.place ?? []);
    this.#shared = data.shared;
    this.#indexes = new Map(data.frames.map((frame, index) => [frame.entry, index]));
    this.#hues = new Map([...people].map((who, place) => [who, `hue-${place % HUE_COUNT}`]));
  }

  /**
   * Which frame shows an entry, if any does.
   * @param {number} entry
   */
  indexOf(entry) {
    return this.#indexes.get(entry);
  }

  /**
   * The class that gives someone their colour.
   * @param {string} who
   */
  hueOf(who) {
    return this.#hues.get(who) ?? null;
  }

  /** @param {number} index */
  opensRound(index) {
    return this.frames[index].round !== this.frames[index - 1]?.round;
  }

  /** @param {PackedFrame} frame */
  castOf(frame) {
    return /** @type {Standing[]} */ (this.#parts(frame.cast));
  }

  /** @param {PackedFrame} frame */
  unpack(frame) {
    return {
      ...frame,
      marks: frame.marks ?? [],
      cast: this.castOf(frame),
      lines: /** @type {Line[]} */ (this.#parts(frame.lines)),
      workings: /** @type {WorkingsRow[]} */ (this.#parts(frame.workings)),
      rules: /** @type {Rule[]} */ (this.#parts(frame.rules)),
      strokes: /** @type {Stroke[]} */ (this.#parts(frame.strokes)),
      chains: /** @type {Chain[]} */ (this.#parts(frame.chains)),
      hurts: new Map(/** @type {Hurt[]} */ (this.#parts(frame.hurts))),
    };
  }

  /**
   * @param {number[]} [indexes]
   * @returns {Part[]}
   */
  #parts(indexes = []) {
    return indexes.map((index) => this.#shared[index]);
  }
}

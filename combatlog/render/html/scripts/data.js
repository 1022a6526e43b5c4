// The page's data, as frames.py and sketches.py make it. There is nothing here but types.

/**
 * @typedef {object} ReplayData
 * @property {string} name
 * @property {string} game
 * @property {boolean} players Whether this is the players' copy.
 * @property {string} unit What the map is measured in. Points are in tenths of it.
 * @property {PackedFrame[]} frames At least one.
 * @property {Part[]} shared A long fight repeats itself, so each part is kept once.
 */

/**
 * One entry. Whatever is empty, zero or false is left out, and each list of numbers is of indexes
 * into `shared`.
 * @typedef {object} PackedFrame
 * @property {number} entry
 * @property {string} headline
 * @property {string} period Such as `round 2`.
 * @property {string} moment The period, and whose turn it is.
 * @property {number} [round]
 * @property {string} [actor]
 * @property {string[]} [marks] Such as `amended by #9`.
 * @property {string} [chip] The last mark, in a word.
 * @property {boolean} [struck] Whether the entry has no effect.
 * @property {boolean} [correction] Whether it corrects another entry.
 * @property {boolean} [unmapped] Whether the chains tell of something that the strokes cannot.
 * @property {PackedFrame} [played] The entry as it was played, if it has changed since.
 * @property {number[]} [lines]
 * @property {number[]} [workings]
 * @property {number[]} [rules]
 * @property {number[]} [cast]
 * @property {number[]} [strokes]
 * @property {number[]} [chains]
 * @property {number[]} [hurts]
 */

/** @typedef {Line | WorkingsRow | Rule | Standing | Stroke | Chain | Hurt} Part */

/** @typedef {[label: string, text: string, result: string, tone: string]} Line */
/** @typedef {[title: string] | [name: string, step: string, reason: string, rule: string]} WorkingsRow */
/** @typedef {[name: string, text: string]} Rule */
/** @typedef {[who: string, lost: string]} Hurt */
/** @typedef {[x: number, y: number]} Point */

/**
 * A wall from one point to another, or a spot if they are the same.
 * @typedef {[start: Point, end: Point]} Shape
 */

/**
 * Someone, or an obstacle, at one moment.
 * @typedef {object} Standing
 * @property {string} who
 * @property {string} name
 * @property {boolean} obstacle
 * @property {boolean} present
 * @property {boolean} down
 * @property {Shape | null} place
 * @property {Gauge[]} pools
 * @property {string[]} conditions
 * @property {string[]} effects Conditions and marks, each with when it ends.
 * @property {string[]} owed
 */

/**
 * @typedef {object} Gauge
 * @property {string} label
 * @property {number} points
 * @property {number | null} full Null for a pool that has no limit.
 */

/** @typedef {"hit" | "miss" | "thrown" | "walked"} Way */

/**
 * @typedef {object} Stroke
 * @property {Way | "bounce" | "crash"} kind
 * @property {Point[]} points
 * @property {string} label
 * @property {boolean} earlier Whether it was drawn by an entry that this one follows from.
 */

/** @typedef {Stop[]} Chain */

/**
 * A link of a chain: somewhere that a blow or a body gets to, and how.
 * @typedef {object} Stop
 * @property {"who" | "bounce" | "air" | "ground"} kind
 * @property {string} name
 * @property {string | null} who
 * @property {Way | null} way
 * @property {string} label
 * @property {string | null} mover Whose body it is that gets there.
 * @property {boolean} earlier
 */

export {};

// What the module answers with. `session/view.cpp` and `session/tuning.cpp` write these.

/**
 * @typedef {object} SettingRow
 * @property {string} name
 * @property {string} help
 * @property {"duration" | "whole" | "number" | "flag" | "choice"} control
 * @property {string} text The value, as `--set` takes it.
 * @property {number} amount The value as a number; seconds for a duration.
 * @property {number} usual The default's amount.
 * @property {number} min
 * @property {number} max
 * @property {boolean} canBeOff
 * @property {string[]} choices
 */

/** @typedef {[left: number, bottom: number, right: number, top: number]} Box */
/** @typedef {[x: number, y: number]} Pair */
/** @typedef {{ bounds: Box, start: Pair, size: Pair }} World */
/** @typedef {{ action: string, isOff: boolean, sources: string[] }} ActionButton */

/**
 * @typedef {object} Setup
 * @property {number} fps
 * @property {number} scriptFrames
 * @property {boolean} hasGrid
 * @property {ActionButton[]} buttons
 * @property {SettingRow[]} settings
 * @property {World | null} world
 */

/** @typedef {{ frame: number, endedOn: number, key: string, fate: "waiting" | "fired" | "lost" }} Press */

/**
 * @typedef {object} Loss
 * @property {number} press
 * @property {number} endedOn
 * @property {boolean} isMended The press fires under the present values.
 * @property {string} sentence
 * @property {{ setting: string, value: string }[]} fixes The likeliest first.
 */

/** @typedef {{ file: string, caveat: string }} SavedTake */

/**
 * @typedef {object} View
 * @property {number} cursor How many frames are behind the cursor.
 * @property {number} frames
 * @property {number} origin The frame that the take calls 0.
 * @property {boolean} isWatching
 * @property {number} first The frame of the first of `marks`.
 * @property {number[]} marks
 * @property {Press[]} presses
 * @property {{ frame: number, name: string }[]} commands The actions that fired and are no button.
 * @property {number[]} path x and y by turns, from `first` or `origin`, whichever is later.
 * @property {Pair} position
 * @property {Pair} velocity
 * @property {string} state
 * @property {string} jump
 * @property {string} action
 * @property {Loss | null} loss
 */

/** @typedef {{ path: Pair[], marked: Pair[] }} Grid */
/** @typedef {{ title: string, isTour: boolean, entries: { name: string, entry: { config: string } }[] }} PageData */

/** The bits of a frame's `marks`. */
export const Mark = {
  ground: 1,
  coyote: 2,
  waiting: 4,
  busy: 8,
  wall: 16,
  stopped: 32,
  reset: 64,
  jump: 128,
  hazard: 256,
  goal: 512,
};

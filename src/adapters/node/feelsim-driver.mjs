// Lets feelsim drive a JavaScript or TypeScript controller. Copy this file, and call `serve`.
import { createInterface } from "node:readline";

/**
 * @typedef {object} Frame
 * @property {number} t Seconds.
 * @property {number} dt Seconds since the frame before.
 * @property {boolean} grounded For a controller that owns its physics: whether there is a floor.
 * @property {boolean} jump The jump button went down on this frame.
 * @property {string[]} keys What is held.
 * @property {string[]} [pressed] The other keys that went down on this frame.
 * @property {boolean} [wall]
 * @property {boolean} [busy]
 * @property {boolean} [paused]
 * @property {boolean} [frozen] Hit-stop.
 * @property {boolean} [reset] A respawn.
 *
 * @typedef {object} Step What the controller did on one frame.
 * @property {boolean} jumped
 * @property {boolean} [grounded] What it sensed, if it owns its physics. Give it on every frame or on none.
 * @property {"ground" | "coyote" | "wall" | "air"} [kind] Give it for every jump or for none.
 * @property {string} [action] The key whose action started, or "". Leave it out if there are no actions.
 * @property {number} [x] The feet after this frame. Give it on every frame or on none, and only with `y`.
 * @property {number} [y] The same, with y up.
 *
 * @typedef {Omit<Step, "jumped"> & { rise: number }} Motion A step whose jumps are seen in `rise`, its upward speed.
 *
 * @typedef {object} About
 * @property {string} [engine]
 * @property {string} [player]
 * @property {number} [tickRate] Steps a second, for a game with a fixed step.
 * @property {string[]} [warnings]
 * @property {number} [width] The size of the player's box, for its twin.
 * @property {number} [height]
 * @property {Record<string, number>} [exports] The numbers that `config.game` can set, for `cover` to change.
 * @property {string[]} [counts] Those of them that must stay whole.
 * @property {string[]} [keys] Its actions besides jump, left and right, for `audit` to press.
 *
 * @typedef {{ step(frame: Frame): boolean | Step }} Controller A boolean is short for `{ jumped }`.
 * @typedef {Record<string, any>} Config Only the settings that the user gave. Durations are seconds.
 * @typedef {(config: Config, fps: number) => Controller} MakeController
 * @typedef {(config: Config, fps: number) => { step(frame: Frame): boolean | Step | Motion }} MakeAnyController
 */

const ROUNDING = 1e-4;

/** Gravity only ever slows a rise, so one that gains speed is a jump. A run of gains is one jump. */
export class JumpWatcher {
  #before = 0;
  #wasGaining = false;

  /** @param {number} rise */
  isJump(rise) {
    const gaining = rise > this.#before + ROUNDING * Math.max(1, this.#before);
    const jumped = gaining && !this.#wasGaining;
    // A frame between two physics steps changes nothing, and does not end the run.
    this.#wasGaining = gaining || (this.#wasGaining && rise === this.#before);
    this.#before = Math.max(0, rise);
    return jumped;
  }

  /** @param {number} rise What a body with bounce got from the floor, which is no jump. */
  landed(rise) {
    this.#before = Math.max(0, rise);
    this.#wasGaining = false;
  }
}

/**
 * @param {number} value
 * @param {string} name
 * @param {number} index
 */
function finite(value, name, index) {
  if (!Number.isFinite(value)) throw new TypeError(`${name} is not a finite number on frame ${index}`);
  return value;
}

/**
 * @param {ReturnType<MakeAnyController>} controller
 * @param {Frame[]} frames
 */
function play(controller, frames) {
  const jumps = [];
  const kinds = [];
  const actions = [];
  const grounded = [];
  const x = [];
  const y = [];
  const watcher = new JumpWatcher();
  let hasActions = false;
  for (const [index, frame] of frames.entries()) {
    const result = controller.step(frame);
    /** @type {Partial<Step & Motion>} */
    const step = typeof result === "boolean" ? { jumped: result } : (result ?? {});
    let { jumped } = step;
    if (step.rise !== undefined) jumped ??= watcher.isJump(finite(step.rise, "rise", index));
    if (typeof jumped !== "boolean") {
      throw new TypeError(
        `step() must return a boolean or { jumped: boolean }, and on frame ${index} it did not; { rise: number } will also do`,
      );
    }
    if (jumped) jumps.push(index);
    if (jumped && step.kind) kinds.push(step.kind);
    hasActions ||= step.action !== undefined;
    if (step.action) actions.push([index, step.action]);
    if (step.grounded !== undefined) grounded.push(step.grounded);
    if (step.x !== undefined) x.push(finite(step.x, "x", index));
    if (step.y !== undefined) y.push(finite(step.y, "y", index));
  }
  return {
    jumps,
    kinds: kinds.length > 0 ? kinds : undefined,
    actions: hasActions ? actions : undefined,
    grounded: grounded.length > 0 ? grounded : undefined,
    x: x.length > 0 ? x : undefined,
    y: y.length > 0 ? y : undefined,
  };
}

/**
 * Answers feelsim's requests, each with a fresh controller, and ends the process after the last.
 * @param {MakeAnyController} makeController
 * @param {About} [about]
 */
export function serve(makeController, about) {
  const requests = createInterface({ input: process.stdin });
  requests.on("line", (line) => {
    const { id, fps, config, frames } = JSON.parse(line);
    let reply;
    try {
      reply = play(makeController(config, fps), frames);
    } catch (error) {
      reply = { jumps: [], error: String(error) };
    }
    process.stdout.write(`${JSON.stringify({ feelsim: 1, id, about, ...reply })}\n`);
  });
  // A game's timers would keep the process alive.
  requests.on("close", () => process.stdout.write("", () => process.exit()));
}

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
 *
 * @typedef {{ step(frame: Frame): boolean | Step }} Controller A boolean is short for `{ jumped }`.
 * @typedef {Record<string, any>} Config Only the settings that the user gave. Durations are seconds.
 * @typedef {(config: Config, fps: number) => Controller} MakeController
 */

/**
 * @param {Controller} controller
 * @param {Frame[]} frames
 */
function play(controller, frames) {
  const jumps = [];
  const kinds = [];
  const actions = [];
  const grounded = [];
  let hasActions = false;
  for (const [index, frame] of frames.entries()) {
    const result = controller.step(frame);
    const step = typeof result === "boolean" ? { jumped: result } : result;
    if (typeof step?.jumped !== "boolean") {
      throw new TypeError(`step() must return a boolean or { jumped: boolean }, and on frame ${index} it did not`);
    }
    if (step.jumped) jumps.push(index);
    if (step.jumped && step.kind) kinds.push(step.kind);
    hasActions ||= step.action !== undefined;
    if (step.action) actions.push([index, step.action]);
    if (step.grounded !== undefined) grounded.push(step.grounded);
  }
  return {
    jumps,
    kinds: kinds.length > 0 ? kinds : undefined,
    actions: hasActions ? actions : undefined,
    grounded: grounded.length > 0 ? grounded : undefined,
  };
}

/**
 * Answers feelsim's requests, each with a fresh controller, and ends the process after the last.
 * @param {MakeController} makeController
 */
export function serve(makeController) {
  const requests = createInterface({ input: process.stdin });
  requests.on("line", (line) => {
    const { id, fps, config, frames } = JSON.parse(line);
    let reply;
    try {
      reply = play(makeController(config, fps), frames);
    } catch (error) {
      reply = { jumps: [], error: String(error) };
    }
    process.stdout.write(`${JSON.stringify({ feelsim: 1, id, ...reply })}\n`);
  });
  // A game's timers would keep the process alive.
  requests.on("close", () => process.stdout.write("", () => process.exit()));
}

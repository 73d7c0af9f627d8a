// Lets feelsim play scripts in a JavaScript game's own levels, and explain its lost presses. Copy this file, and call
// `serveScenes`.
import { createInterface } from "node:readline";

/**
 * @typedef {{ jump: boolean, keys: string[] }} Input `jump` is a press, and `keys` are held.
 * @typedef {{ jumped: boolean, grounded: boolean, x: number, y: number }} Tick The player's feet, with y up.
 * @typedef {{ role: "solid" | "oneWay" | "hazard" | "goal", points: number[][] }} Shape A polygon, with y up.
 *
 * @typedef {object} Level
 * @property {(input: Input) => Tick} step Runs one tick of everything.
 * @property {Record<string, Record<string, any>>} nodes By name, the objects whose plain fields are the level's state.
 * @property {string} player The name of the player's node. Its `position` and `velocity` are where it is put.
 * @property {(node: string) => boolean} touches Whether the player touches that node now.
 * @property {() => Shape[]} [shapes] Returns the level's shapes, for pictures.
 *
 * @typedef {(game: Record<string, any>, seed: number) => Level} MakeLevel The same arguments must give the same level.
 * @typedef {string | { node: string, property: string, is?: unknown, atLeast?: number }} Condition
 */

const PLACE = ["position", "velocity"];

/** Something that the scenario names and the game lacks. */
class Missing extends Error {}

/**
 * @template T
 * @param {Record<string, T>} table
 * @param {string} name
 * @param {string} where
 */
function named(table, name, where) {
  const found = table[name];
  if (found !== undefined) return found;
  throw new Missing(`scene.${where}: there is no "${name}"; there are ${Object.keys(table).join(", ")}`);
}

/**
 * @param {Level} level
 * @param {Condition} condition
 * @param {string} where
 */
function holds(level, condition, where) {
  if (typeof condition === "string") return named(level.nodes, condition, where) && level.touches(condition);
  if (!condition.node) throw new Missing(`scene.${where}: this adapter does not follow a change of scene`);
  const value = named(named(level.nodes, condition.node, where), condition.property, where);
  return condition.atLeast === undefined ? value === condition.is : value >= condition.atLeast;
}

/**
 * Returns the level's values. The player's place comes last, as feelsim sets the values in this order.
 * @param {Level} level
 * @param {number} frame
 */
function readValues(level, frame) {
  const values = [];
  for (const [node, object] of Object.entries(level.nodes)) {
    for (const [property, value] of Object.entries(object)) {
      if (!(typeof value === "boolean" || typeof value === "string" || Number.isFinite(value))) continue;
      values.push({ frame, node, property, value, kind: node === level.player ? "variable" : "level" });
    }
  }
  const player = named(level.nodes, level.player, "path");
  for (const property of PLACE) {
    values.push({ frame, node: level.player, property, value: player[property], kind: "place" });
  }
  return values;
}

/**
 * @param {Level} level
 * @param {Record<string, any>} scene
 * @param {Input[]} frames
 */
function play(level, scene, frames) {
  /** @type {Tick[]} */
  const ticks = [];
  const values = [];
  let shapes;
  const roles = ["goal", "hazard"].map((name) => ({ name, held: false, began: /** @type {number[]} */ ([]) }));
  for (const [frame, input] of frames.entries()) {
    if (scene.watch?.includes(frame)) values.push(...readValues(level, frame));
    for (const change of scene.changes ?? []) {
      if (change.frame !== frame) continue;
      const node = named(level.nodes, change.node ?? level.player, "changes");
      named(node, change.property, "changes");
      node[change.property] = change.value;
    }
    ticks.push(level.step(frame === 0 ? { jump: false, keys: [] } : input));
    if (frame === scene.survey) shapes = level.shapes?.();
    for (const role of roles) {
      const now = (scene[role.name] ?? []).some((/** @type {Condition} */ one) => holds(level, one, role.name));
      if (now && !role.held) role.began.push(frame);
      role.held = now;
    }
  }
  return {
    jumps: ticks.flatMap((tick, frame) => (tick.jumped ? [frame] : [])),
    grounded: ticks.map((tick) => tick.grounded),
    x: ticks.map((tick) => tick.x),
    y: ticks.map((tick) => tick.y),
    ...Object.fromEntries(roles.map((role) => [`${role.name}s`, role.began])),
    values,
    shapes,
  };
}

/**
 * Answers feelsim's requests, each with a fresh level, and ends the process after the last.
 * @param {Record<string, MakeLevel>} levels The maker of each level, by the path that a scenario gives.
 * @param {{ engine?: string, tickRate?: number, width?: number, height?: number }} [about]
 */
export function serveScenes(levels, about) {
  const requests = createInterface({ input: process.stdin });
  requests.on("line", (line) => {
    const { id, config, scene, frames } = JSON.parse(line);
    let reply;
    try {
      if (!scene) throw new Missing('scene.path: this driver plays only scenarios with a "scene"');
      reply = play(named(levels, scene.path, "path")(config.game ?? {}, scene.seed ?? 0), scene, frames);
    } catch (error) {
      reply = { jumps: [], error: error instanceof Missing ? error.message : String(error) };
    }
    process.stdout.write(`${JSON.stringify({ feelsim: 1, id, about: { ...about, scenes: true }, ...reply })}\n`);
  });
  requests.on("close", () => process.stdout.write("", () => process.exit()));
}

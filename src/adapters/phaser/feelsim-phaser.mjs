// Lets feelsim drive an unmodified Phaser 3 player with an Arcade body, under Node.
// Copy this file, import it before any of the game's modules, and call `serve`.
import { createRequire, Module } from "node:module";
import { createInterface } from "node:readline";

/**
 * @typedef {object} Player
 * @property {{ body: unknown }} [sprite] The game object with the Arcade body, unless the player is that itself.
 * @property {unknown} [body]
 * @property {(time: number, delta: number) => void} [update] Called where a scene's `update` would call it.
 * @property {() => boolean} [sensesGround] By default, whether the body is blocked or touching below.
 *
 * @typedef {Record<string, any>} Config Only the settings that the user gave. Durations are seconds.
 * @typedef {(scene: Phaser.Scene, config: Config, floor: Phaser.GameObjects.Zone) => Player} MakePlayer
 *
 * @typedef {object} Options
 * @property {Phaser.Types.Physics.Arcade.ArcadeWorldConfig} [arcade] The game's `physics.arcade`, with its gravity.
 * @property {Record<string, string>} [keys] Phaser's names for the script's keys. `jump` is SPACE unless given.
 * @property {[number, number]} [frameSize] The width and height of every texture's frames; 32 by 32 unless given.
 *
 * @typedef {{ t: number, dt: number, grounded: boolean, jump: boolean, keys: string[], pressed?: string[] }} Frame
 */

const ROUNDING = 1e-4;
const FLOOR_WIDTH = 1e6;
const FLOOR_DEPTH = 1000;
const FRAMES_IN_A_SHEET = 64;
const EPOCH = Date.UTC(2020, 0);

const browserWindow = imitateBrowser();
const Phaser = loadPhaser();

/** Provides as much of a page as Phaser touches when it draws nothing, and returns its window. */
function imitateBrowser() {
  const ignore = () => {};
  const context = new Proxy(
    { getImageData: () => ({ data: [0, 0, 0, 0] }), measureText: () => ({ width: 0 }) },
    { get: (known, name) => Reflect.get(known, name) ?? ignore },
  );
  class Element extends EventTarget {
    style = {};
    width = 32;
    height = 32;
    appendChild = ignore;
    getContext = () => context;
    getBoundingClientRect = () => ({ left: 0, top: 0, width: 800, height: 600 });
  }
  class Image extends Element {
    onload = ignore;
    set src(/** @type {string} */ _address) {
      setImmediate(() => this.onload());
    }
  }
  const document = Object.assign(new Element(), {
    readyState: "complete",
    body: new Element(),
    documentElement: new Element(),
    createElement: () => new Element(),
    getElementById: () => null,
  });
  const navigator = { userAgent: "", appVersion: "" };
  const screen = {};
  // Frames come from feelsim, so none is ever scheduled.
  const clock = { performance, setTimeout, clearTimeout, requestAnimationFrame: ignore, cancelAnimationFrame: ignore };
  const window = Object.assign(new EventTarget(), { document, navigator, screen, ...clock });
  const classes = { Element, Image, HTMLCanvasElement: Element, HTMLVideoElement: class {} };
  for (const [name, value] of Object.entries({ window, self: window, document, navigator, screen, ...classes })) {
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
  }
  return window;
}

/** @returns {typeof import("phaser")} */
function loadPhaser() {
  const require = createRequire(import.meta.url);
  // The package's main file needs a debugger that it does not depend on. The game's own imports get the bundle too.
  const loaded = require(require.resolve("phaser/dist/phaser.js"));
  const main = require.resolve("phaser");
  require.cache[main] = Object.assign(require.cache[main] ?? new Module(main), { exports: loaded, loaded: true });
  Object.assign(globalThis, { Phaser: loaded });
  return loaded;
}

/**
 * No assets are loaded, so any texture that the player asks for is a blank sheet that has any frame.
 * @param {Phaser.Game} game
 * @param {[number, number]} frameSize
 */
function supplyBlankTextures({ textures, anims }, [width, height]) {
  const get = textures.get.bind(textures);
  const supply = (/** @type {unknown} */ key) => {
    if (typeof key !== "string" || textures.exists(key)) return;
    const sheet = new Phaser.Textures.Texture(textures, key, Object.assign(new Image(), { width, height }));
    const add = (/** @type {string | number} */ name) => sheet.add(name, 0, 0, 0, width, height);
    const getFrame = sheet.get.bind(sheet);
    add("__BASE");
    for (let number = 0; number < FRAMES_IN_A_SHEET; number++) add(number);
    sheet.get = (name) => {
      if (name && typeof name !== "object") add(name);
      return getFrame(name);
    };
    Object.assign(textures.list, { [key]: sheet });
  };
  textures.get = (key) => {
    supply(key);
    return get(key);
  };
  textures.getFrame = (key, frame) => textures.get(key).get(frame);
  for (const method of /** @type {const} */ (["generateFrameNumbers", "generateFrameNames"])) {
    const generate = anims[method].bind(anims);
    anims[method] = (/** @type {string} */ key, /** @type {any} */ range) => {
      supply(key);
      return generate(key, range);
    };
  }
}

/** Phaser warns of a missing animation on every frame. */
function warnOnlyOnce() {
  const warn = console.warn;
  const seen = new Set();
  console.warn = (...parts) => {
    const text = parts.join(" ");
    if (!seen.has(text)) warn(...parts);
    seen.add(text);
  };
}

/** Turns a script's keys into the browser's events. */
class Keyboard {
  /** @type {Set<string>} */
  #held = new Set();
  #names;

  /** @param {Record<string, string>} names */
  constructor(names) {
    this.#names = names;
  }

  /**
   * A key that is pressed again goes up first, and one that is tapped within a frame stays down for that frame.
   * @param {Frame} frame
   */
  follow({ keys, jump, pressed = [] }) {
    const fresh = jump ? [...pressed, "jump"] : pressed;
    for (const key of this.#held) {
      if (fresh.includes(key) || !keys.includes(key)) this.#send("keyup", key);
    }
    for (const key of [...fresh, ...keys]) {
      if (!this.#held.has(key)) this.#send("keydown", key);
    }
  }

  /**
   * @param {"keydown" | "keyup"} type
   * @param {string} key
   */
  #send(type, key) {
    const name = this.#names[key] ?? key;
    const keyCode = Reflect.get(Phaser.Input.Keyboard.KeyCodes, name.toUpperCase());
    if (!keyCode) throw new Error(`Phaser has no key '${name}'; name one for '${key}' in the option keys`);
    if (type === "keydown") this.#held.add(key);
    else this.#held.delete(key);
    const event = Object.defineProperty(new Event(type), "timeStamp", { value: performance.now() });
    browserWindow.dispatchEvent(Object.assign(event, { keyCode }));
  }
}

/**
 * Puts every clock that a player might read at the script's time.
 * @param {Phaser.Game} game
 * @param {number} time Milliseconds.
 * @param {number} delta
 */
function setClocks(game, time, delta) {
  Object.assign(game.loop, { time, now: time, delta, rawDelta: delta, frame: game.loop.frame + 1 });
  Object.defineProperty(performance, "now", { value: () => time, configurable: true });
  Date.now = () => EPOCH + Math.floor(time);
}

/** Gravity only ever slows a rise, so one that gains speed is a jump. A run of gains is one jump. */
class JumpWatcher {
  #before = 0;
  #wasGaining = false;

  /** @param {number} rise */
  isJump(rise) {
    const gaining = rise > this.#before + ROUNDING * Math.max(1, this.#before);
    const jumped = gaining && !this.#wasGaining;
    this.#before = Math.max(0, rise);
    this.#wasGaining = gaining;
    return jumped;
  }

  /** @param {number} rise What a body with bounce got from the floor, which is no jump. */
  landed(rise) {
    this.#before = Math.max(0, rise);
    this.#wasGaining = false;
  }
}

/**
 * Whether the player's logic is in its sprite's `preUpdate`, which Phaser calls before the physics step.
 * @param {Player} player
 * @param {Phaser.GameObjects.GameObject} sprite
 */
function decidesBeforePhysics(player, sprite) {
  const { GameObject, Sprite } = Phaser.GameObjects;
  const isOwn = (/** @type {object} */ object, /** @type {object} */ base, /** @type {string} */ method) =>
    ![undefined, Reflect.get(base, method)].includes(Reflect.get(object, method));
  return isOwn(sprite, Sprite.prototype, "preUpdate") && !isOwn(player, GameObject.prototype, "update");
}

/**
 * Fills a fresh scene with the player and a floor.
 * @param {Phaser.Scene} scene
 * @param {MakePlayer} makePlayer
 * @param {Config} config
 */
function buildStage(scene, makePlayer, config) {
  const floor = scene.add.zone(0, 0, FLOOR_WIDTH, FLOOR_DEPTH).setOrigin(0.5, 0);
  scene.physics.add.existing(floor, true);
  const floorBody = /** @type {Phaser.Physics.Arcade.StaticBody} */ (floor.body);
  floorBody.enable = false;
  Object.defineProperty(scene, "matter", {
    get() {
      throw new Error("this adapter has Arcade physics only, not Matter");
    },
  });
  const player = makePlayer(scene, config, floor);
  const body = (player?.sprite ?? player)?.body;
  if (!(body instanceof Phaser.Physics.Arcade.Body)) {
    throw new TypeError("the player must be a game object with an Arcade body, or have one as its sprite");
  }
  // The script alone says where there is ground.
  scene.physics.world.setBoundsCollision(false, false, false, false);
  const watcher = new JumpWatcher();
  scene.physics.add.collider(body.gameObject, floor, () => watcher.landed(-body.velocity.y));
  scene.update = (time, delta) => player.update?.(time, delta);
  Object.assign(scene.sys, { sceneUpdate: scene.update }); // The scene has started, so Phaser will not look again.
  body.updateFromGameObject();

  /** A new floor is a landing, wherever the player had got to. */
  const setFloor = (/** @type {boolean} */ wanted) => {
    if (wanted && !floorBody.enable) {
      floor.setPosition(body.center.x, body.bottom);
      floorBody.updateFromGameObject();
      body.velocity.y = Math.max(0, body.velocity.y);
    }
    floorBody.enable = wanted;
  };
  const sensesGround = () => player.sensesGround?.() ?? (body.blocked.down || body.touching.down);
  return { body, watcher, setFloor, sensesGround, decidesFirst: decidesBeforePhysics(player, body.gameObject) };
}

/**
 * @param {Phaser.Game} game
 * @param {MakePlayer} makePlayer
 * @param {Record<string, string>} keys
 * @param {{ config: Config, frames: Frame[] }} request
 */
function play(game, makePlayer, keys, { config, frames }) {
  setClocks(game, (frames[0]?.t ?? 0) * 1000, 0);
  const scene = new Phaser.Scene("feelsim");
  game.scene.add("feelsim", scene, true);
  const { body, watcher, setFloor, sensesGround, decidesFirst } = buildStage(scene, makePlayer, config);
  const { fixedStep, fps } = scene.physics.world;
  const start = { x: body.center.x, y: body.bottom };
  const keyboard = new Keyboard({ jump: "SPACE", ...keys });
  /** @type {{ jumps: number[], grounded: boolean[], x: number[], y: number[] }} */
  const seen = { jumps: [], grounded: [], x: [], y: [] };
  for (const [index, frame] of frames.entries()) {
    // A nanosecond in hand, so that rounding never puts off a physics step that is due.
    const delta = frame.dt * 1000 + (index === 0 ? 1e-6 : 0);
    setClocks(game, frame.t * 1000, delta);
    setFloor(frame.grounded);
    keyboard.follow(frame);
    const groundBefore = sensesGround();
    game.headlessStep(frame.t * 1000, delta);
    if (!body.gameObject?.scene) throw new Error(`the player was destroyed on frame ${index}`);
    if (!Number.isFinite(body.x + body.y)) throw new Error(`the player's position is not finite on frame ${index}`);
    if (watcher.isJump(-body.velocity.y)) seen.jumps.push(index);
    seen.grounded.push(decidesFirst ? groundBefore : sensesGround());
    seen.x.push(body.center.x - start.x);
    seen.y.push(start.y - body.bottom);
  }
  clearStage(game, scene);
  return { ...seen, about: { engine: `Phaser ${Phaser.VERSION}`, tickRate: fixedStep === false ? undefined : fps } };
}

/**
 * Also forgets what the game shares between scenes, so that no script depends on the one before.
 * @param {Phaser.Game} game
 * @param {Phaser.Scene} scene
 */
function clearStage(game, scene) {
  Object.assign(game.scene, { isProcessing: false }); // In 3.55 a headless step leaves it set.
  game.scene.stop(scene.sys.settings.key);
  game.scene.remove(scene.sys.settings.key);
  game.registry.reset();
  game.sound.removeAll?.();
  for (const key of game.textures.getTextureKeys()) {
    if (!key.startsWith("__")) game.textures.remove(key);
  }
  for (const { key } of game.anims.toJSON().anims) game.anims.remove(key);
}

/**
 * Answers feelsim's requests, each with a fresh scene and player, and ends the process after the last.
 * @param {MakePlayer} makePlayer
 * @param {Options} [options]
 */
export function serve(makePlayer, { arcade = {}, keys = {}, frameSize = [32, 32] } = {}) {
  warnOnlyOnce();
  const game = new Phaser.Game({
    type: Phaser.HEADLESS,
    banner: false,
    autoFocus: false,
    audio: { noAudio: true },
    input: { mouse: false, touch: false },
    physics: { default: "arcade", arcade: { ...arcade, debug: false } },
  });
  game.events.once(Phaser.Core.Events.READY, () => {
    supplyBlankTextures(game, frameSize);
    const requests = createInterface({ input: process.stdin });
    requests.on("line", (line) => {
      const request = JSON.parse(line);
      let reply;
      try {
        reply = play(game, makePlayer, keys, request);
      } catch (error) {
        reply = { jumps: [], error: describe(error) };
      }
      process.stdout.write(`${JSON.stringify({ feelsim: 1, id: request.id, ...reply })}\n`);
    });
    // A game's timers would keep the process alive.
    requests.on("close", () => process.stdout.write("", () => process.exit()));
  });
}

/**
 * The message, and the innermost place that is in the game's own code.
 * @param {unknown} error
 */
function describe(error) {
  const places = error instanceof Error ? (error.stack?.match(/^ +at .*/gm) ?? []) : [];
  const place = places.find((line) => !/node_modules|node:|feelsim-phaser\.mjs|<anonymous>\)/.test(line));
  return place ? `${error}, ${place.trim()}` : String(error);
}

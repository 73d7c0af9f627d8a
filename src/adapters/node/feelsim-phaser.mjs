// Lets feelsim drive an unmodified Phaser 3 or 4 player with an Arcade body, under Node.
// Copy this file with the two that it imports, import it before any of the game's modules, and call `serve`.
import { JumpWatcher, serve as serveControllers } from "./feelsim-driver.mjs";
import { bootGame, browserWindow, emptyGame, Phaser } from "./phaser-headless.mjs";

/**
 * @typedef {object} Player
 * @property {{ body: unknown }} [sprite] The game object with the Arcade body, unless the player is that itself.
 * @property {unknown} [body]
 * @property {(time: number, delta: number) => void} [update] Called where a scene's `update` would call it.
 * @property {() => boolean} [sensesGround] By default, whether the body is blocked or touching below.
 *
 * @typedef {import("./feelsim-driver.mjs").Config} Config
 * @typedef {import("./feelsim-driver.mjs").Frame} Frame
 * @typedef {(scene: Phaser.Scene, config: Config, floor: Phaser.GameObjects.Zone) => Player} MakePlayer
 *
 * @typedef {object} Options
 * @property {Phaser.Types.Physics.Arcade.ArcadeWorldConfig} [arcade] The game's `physics.arcade`, with its gravity.
 * @property {Record<string, string>} [keys] Phaser's names for the script's keys. `jump` is SPACE unless given.
 * @property {[number, number]} [frameSize] The width and height of every texture's frames; 32 by 32 unless given.
 */

const FLOOR_WIDTH = 1e6;
const FLOOR_DEPTH = 1000;
const EPOCH = Date.UTC(2020, 0);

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
  const start = { x: body.center.x, y: body.bottom };
  const feet = () => ({ x: body.center.x - start.x, y: start.y - body.bottom });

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
  return { body, feet, watcher, setFloor, sensesGround, decidesFirst: decidesBeforePhysics(player, body.gameObject) };
}

/**
 * The scene is built on the first frame, so that the player is born at the script's time.
 * @param {Phaser.Game} game
 * @param {(scene: Phaser.Scene) => ReturnType<typeof buildStage>} build
 * @param {Keyboard} keyboard
 */
function makeStep(game, build, keyboard) {
  /** @type {ReturnType<typeof buildStage> | undefined} */
  let stage;
  return (/** @type {Frame} */ frame) => {
    // A nanosecond in hand, so that rounding never puts off a physics step that is due.
    const delta = frame.dt * 1000 + (stage ? 0 : 1e-6);
    setClocks(game, frame.t * 1000, delta);
    if (!stage) {
      emptyGame(game);
      const scene = new Phaser.Scene("feelsim");
      game.scene.add("feelsim", scene, true);
      stage = build(scene);
    }
    const { body, feet, watcher, setFloor, sensesGround, decidesFirst } = stage;
    setFloor(frame.grounded);
    keyboard.follow(frame);
    const groundBefore = sensesGround();
    game.headlessStep(frame.t * 1000, delta);
    if (!body.gameObject?.scene) throw new Error(`the player was destroyed at t = ${frame.t}`);
    const grounded = decidesFirst ? groundBefore : sensesGround();
    return { jumped: watcher.isJump(-body.velocity.y), grounded, ...feet() };
  };
}

/**
 * Adds to an error the innermost place that is in the game's own code.
 * @param {unknown} error
 */
function withPlace(error) {
  if (!(error instanceof Error)) return error;
  const isOurs = /node_modules|node:|(feelsim-\w+|phaser-headless)\.mjs|<anonymous>\)/;
  const place = error.stack?.match(/^ +at .*/gm)?.find((line) => !isOurs.test(line));
  if (place) error.message += `, ${place.trim()}`;
  return error;
}

/**
 * Answers feelsim's requests, each with a fresh scene and player, and ends the process after the last.
 * @param {MakePlayer} makePlayer
 * @param {Options} [options]
 */
export function serve(makePlayer, { arcade = {}, keys = {}, frameSize = [32, 32] } = {}) {
  const tickRate = arcade.fixedStep === false ? undefined : (arcade.fps ?? 60);
  /** @type {import("./feelsim-driver.mjs").About} */
  const about = { engine: `Phaser ${Phaser.VERSION}`, tickRate };
  const makeController = (/** @type {Phaser.Game} */ game, /** @type {Config} */ config) => {
    const keyboard = new Keyboard({ jump: "SPACE", ...keys });
    const build = (/** @type {Phaser.Scene} */ scene) => {
      const stage = buildStage(scene, makePlayer, config);
      Object.assign(about, { width: stage.body.width, height: stage.body.height });
      return stage;
    };
    const step = makeStep(game, build, keyboard);
    return {
      step(/** @type {Frame} */ frame) {
        try {
          return step(frame);
        } catch (error) {
          throw withPlace(error);
        }
      },
    };
  };
  bootGame(arcade, frameSize, (game) => {
    serveControllers((config) => makeController(game, config), about);
  });
}

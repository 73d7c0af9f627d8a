// Boots Phaser 3 or 4 under Node, with no page, picture, sound or assets. feelsim-phaser.mjs needs this file beside it.
import { createRequire, Module } from "node:module";
import { dirname, join } from "node:path";

const FRAMES_IN_A_SHEET = 64;

export const browserWindow = imitateBrowser();
export const Phaser = loadPhaser();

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

/**
 * The game must get this very copy, whether it uses `import` or `require`.
 * @returns {typeof import("phaser")}
 */
function loadPhaser() {
  const require = createRequire(import.meta.url);
  const manifest = require.resolve("phaser/package.json");
  const inPackage = (/** @type {string} */ path) => join(dirname(manifest), path);
  // Phaser 4 gives `import` an ES module, which a newer Node loads past the cache of `require`. Phaser 3's main file
  // needs a debugger that it does not depend on. So all else gets the bundle.
  const imported = require(manifest).exports?.["."].import;
  const isModule = imported && Reflect.get(process.features, "require_module");
  const loaded = isModule ? require(inPackage(imported)).default : require(inPackage("dist/phaser.js"));
  for (const path of [require.resolve("phaser"), ...(imported && !isModule ? [inPackage(imported)] : [])]) {
    require.cache[path] = Object.assign(require.cache[path] ?? new Module(path), { exports: loaded, loaded: true });
  }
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

/**
 * Makes a game that steps only when it is told to.
 * @param {Phaser.Types.Physics.Arcade.ArcadeWorldConfig} arcade
 * @param {[number, number]} frameSize
 * @param {(game: Phaser.Game) => void} whenReady
 */
export function bootGame(arcade, frameSize, whenReady) {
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
    whenReady(game);
  });
}

/**
 * Removes every scene and what scenes share, so that no script depends on the one before.
 * @param {Phaser.Game} game
 */
export function emptyGame(game) {
  Object.assign(game.scene, { isProcessing: false }); // In 3.55 a headless step leaves it set.
  for (const { sys } of game.scene.getScenes(false)) {
    game.scene.stop(sys.settings.key);
    game.scene.remove(sys.settings.key);
  }
  game.registry.reset();
  game.sound.removeAll?.(); // Without audio, 3.55 has none.
  for (const key of game.textures.getTextureKeys()) {
    if (!key.startsWith("__")) game.textures.remove(key);
  }
  for (const { key } of game.anims.toJSON().anims) game.anims.remove(key);
}

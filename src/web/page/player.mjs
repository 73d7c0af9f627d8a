// Runs the simulation at its own rate, whatever the screen's, and ties the page's parts to it.
import { Devices } from "./devices.mjs";
import { byId, Surface, setText } from "./dom.mjs";
import { Refusal } from "./engine.mjs";
import { CursorGrid, gridHint } from "./grid.mjs";
import { Panel } from "./panel.mjs";
import { Readout } from "./readout.mjs";
import { Stage } from "./stage.mjs";
import { Strip } from "./strip.mjs";
import { tourSetB } from "./tour.mjs";
import { Tuning } from "./tuning.mjs";

/** After a stall, the game goes on from where it was rather than racing to catch up. */
const longestScreenFrame = 0.1;

export class Player {
  isPaused = false;
  /** Frames of the simulation that are due, of which the fraction is drawn between two. */
  #due = 0;
  /** @type {number[]} */
  #whatIf = [];
  /** @type {Stage | CursorGrid | null} */
  #scene = null;
  #fps = 60;
  #messageTimer = 0;
  #isSlowedForScript = false;
  #stageSurface = new Surface("stage");
  #strip = new Strip(new Surface("strip"));

  /**
   * @param {import("./engine.mjs").Engine} engine
   * @param {import("./types.mjs").PageData} data
   * @param {Record<string, () => void>} shortcuts
   */
  constructor(engine, data, shortcuts) {
    this.engine = engine;
    this.data = data;
    // Edits to other settings must not override what the file or the command line says now.
    const storageKey = `feelsim ${location.pathname} ${data.title} ${data.entries[0].entry.config}`;
    this.tuning = new Tuning(engine, storageKey, data.isTour ? tourSetB : {});
    /** @type {(name: string, value: string) => void} */
    const set = (name, value) => this.retune(() => this.tuning.set(name, value));
    this.panel = new Panel(set, (name) => this.retune(() => this.tuning.unset(name)));
    this.readout = new Readout(
      set,
      (frame) => this.seek(frame),
      (press) => this.replayPress(press),
    );
    this.devices = new Devices((source, value, isPress) => {
      if (isPress) engine.ask("takeOver");
      engine.ask("move", source, value);
      if (isPress) this.setPaused(false);
      if (isPress && this.#isSlowedForScript) this.#slowForScript(false);
    }, shortcuts);
    byId("speed").onchange = () => {
      this.#isSlowedForScript = false;
    };
  }

  /** @param {number} index */
  open(index) {
    this.devices.releaseAll();
    this.engine.ask("open", JSON.stringify(this.data.entries[index].entry));
    this.tuning.entry = index;
    /** @type {import("./types.mjs").Setup} */
    const setup = this.engine.ask("setup");
    this.#scene = setup.hasGrid ? new CursorGrid(this.#stageSurface, this.engine) : null;
    if (setup.world) this.#scene = new Stage(this.#stageSurface, this.engine, setup.world, this.data.isTour);
    const scene = setup.world ? "world" : setup.hasGrid ? "grid" : "none";
    document.body.dataset.scene = scene;
    setText(
      byId("about"),
      { world: "", grid: gridHint(setup.buttons), none: "No world: the ground follows the script" }[scene],
    );
    this.#fps = setup.fps;
    this.#strip = new Strip(this.#strip.surface);
    this.panel.build(setup);
    this.#slowForScript(setup.scriptFrames > 0 && setup.scriptFrames < setup.fps / 2);
    this.setPaused(false);
    this.retune(() => this.tuning.use(this.tuning.edits));
  }

  /**
   * Shows what `action` has to say, or why it was refused. Play goes on either way.
   * @param {() => string} action
   */
  attempt(action) {
    clearTimeout(this.#messageTimer);
    this.#messageTimer = window.setTimeout(() => setText(byId("message"), ""), 10_000);
    try {
      setText(byId("message"), action());
      byId("message").className = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText(byId("message"), error.message);
      byId("message").className = "bad";
    }
  }

  /** @param {() => string} change */
  retune(change) {
    const forgetful = "This browser keeps nothing for local files, so save the settings before you reload.";
    this.attempt(() => change() || (this.tuning.isKept ? "" : forgetful));
    /** @type {import("./types.mjs").Setup} */
    const setup = this.engine.ask("setup");
    this.devices.bind(setup.buttons);
    this.panel.show(setup, this.tuning.edits);
    for (const set of [0, 1]) byId(`set-${set}`).ariaPressed = `${set === this.tuning.active}`;
    setText(byId("set-name"), `Set ${"AB"[this.tuning.active]}`);
    if (this.#scene instanceof Stage && setup.world) this.#scene.world = setup.world;
    this.#reconsider();
  }

  /** @param {number} set */
  useSet(set) {
    this.retune(() => this.tuning.use(this.tuning.sets[set], set));
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    if (isPaused === this.isPaused) return;
    this.isPaused = isPaused;
    this.#due = 1;
    this.#reconsider();
  }

  togglePause() {
    const { isWatching, cursor, frames } = this.view();
    if (this.isPaused && isWatching && cursor === frames) this.engine.ask("restart");
    this.setPaused(!this.isPaused);
  }

  /** @param {number} frame */
  seek(frame) {
    this.isPaused = true;
    this.engine.ask("seek", frame);
    this.#reconsider();
  }

  /** @param {number} press */
  replayPress(press) {
    this.engine.ask("replayPress", press);
    this.isPaused = false;
    this.#due = 1;
    this.#reconsider();
  }

  /** @param {number} frames -1 or 1. Past the last frame, it plays a new one with the keys that are down. */
  step(frames) {
    const view = this.view();
    if (frames > 0 && view.cursor === view.frames) this.engine.ask("advance");
    this.seek(view.cursor + frames);
  }

  restart() {
    this.engine.ask("restart");
    this.setPaused(false);
  }

  loseFocus() {
    this.devices.releaseAll();
    this.engine.ask("skipPresses");
    this.setPaused(true);
  }

  /** @returns {import("./types.mjs").View} */
  view() {
    return this.engine.ask("view");
  }

  /**
   * All the work of one frame of the screen.
   * @param {number} seconds Since the last.
   */
  tick(seconds) {
    if (document.hasFocus()) this.devices.pollGamepads();
    if (!this.isPaused) this.#due += Math.min(seconds, longestScreenFrame) * this.#fps * Number(byId("speed").value);
    for (; !this.isPaused && this.#due >= 1; this.#due--) {
      if (!this.engine.ask("advance")) this.isPaused = true;
    }
    const view = this.view();
    const between = this.isPaused ? 1 : this.#due;
    if (this.#scene instanceof Stage) this.#scene.draw(view, between, this.#whatIf, seconds);
    else this.#scene?.draw(view, seconds);
    this.#strip.draw(view, this.#fps, between);
    this.readout.show(view, this.isPaused, this.#fps);
  }

  /**
   * A script of a few frames would be over before it was seen, but whoever takes over wants the real speed.
   * @param {boolean} isSlowed
   */
  #slowForScript(isSlowed) {
    this.#isSlowedForScript = isSlowed;
    byId("speed").value = isSlowed ? "0.1" : "1";
  }

  #reconsider() {
    this.#whatIf = this.isPaused ? this.engine.ask("whatIf") : [];
    if (this.#scene instanceof CursorGrid) this.#scene.forget();
  }
}

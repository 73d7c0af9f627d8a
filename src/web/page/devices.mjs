// Passes on what the keyboard, the gamepads and the screen do. The module's bindings say what it means.
import { byId, make } from "./dom.mjs";
import { TouchPad } from "./touch_pad.mjs";

const padAxes = ["leftx", "lefty", "rightx", "righty"];
/** @type {Record<string, string>} */
const keyFaces = { left: "\u2190", right: "\u2192", up: "\u2191", down: "\u2193", space: "Space" };

/**
 * What is printed on the first of an action's keys.
 * @param {import("./types.mjs").ActionButton} button
 */
export function keyFaceOf({ sources }) {
  const key = sources.find((source) => !/^(pad\d|touch$)|\./.test(source));
  const face = key?.replace(/^(arrow|key|digit)(?=.)/, "") ?? "?";
  return Object.hasOwn(keyFaces, face) ? keyFaces[face] : face.toUpperCase();
}

export class Devices {
  #touchPad = new TouchPad((action, isDown) => this.#move(`button.${action}`, Number(isDown)));
  /** @type {Map<string, number>} The sources that are not at rest. */
  #moved = new Map();
  /** @type {Map<string, string>} By key code: the source that it went down as. */
  #keysDown = new Map();
  /** @type {Set<string>} */
  #bound = new Set();
  /** @type {string[]} */
  #padSources = [];
  /** A list keeps the keys only for someone who came to it by keyboard, and until Escape. */
  #isTabbing = false;

  /**
   * @param {(source: string, value: number, isPress: boolean) => void} onMove
   * @param {Record<string, () => void>} shortcuts By key, for keys that the game leaves free.
   */
  constructor(onMove, shortcuts) {
    this.onMove = onMove;
    addEventListener("keydown", (event) => this.#keyDown(event, shortcuts), true);
    addEventListener("keyup", (event) => this.#keyUp(event), true);
    addEventListener("pointerdown", () => {
      this.#isTabbing = false;
    });
    this.#holdWhileTouched(byId("stage"), "touch");
  }

  /** @param {import("./types.mjs").ActionButton[]} buttons */
  bind(buttons) {
    this.#bound = new Set(buttons.flatMap((button) => button.sources));
    const offered = buttons.filter((button) => !button.isOff);
    this.#touchPad.show(offered.map(({ action }) => action));
    const hints = offered.map((button) => make("span", {}, make("kbd", {}, keyFaceOf(button)), ` ${button.action}`));
    byId("game-keys").replaceChildren(...hints);
  }

  /** A browser only tells of a gamepad when asked. Of several, the one that is moved furthest counts. */
  pollGamepads() {
    /** @type {Map<string, number>} */
    const values = new Map();
    /** @type {(source: string, value: number) => void} */
    const note = (source, value) => {
      if (Math.abs(value) > Math.abs(values.get(source) ?? 0)) values.set(source, value);
    };
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (!pad) continue;
      for (const [index, button] of pad.buttons.entries()) note(`pad${index}`, Number(button.pressed));
      for (const [index, name] of padAxes.entries()) note(name, Math.round((pad.axes[index] ?? 0) * 100) / 100);
      note("lefttrigger", pad.buttons[6]?.value ?? 0);
      note("righttrigger", pad.buttons[7]?.value ?? 0);
    }
    for (const source of new Set([...this.#padSources, ...values.keys()])) {
      if (this.#bound.has(source) || this.#bound.has(`${source}.positive`) || this.#bound.has(`${source}.negative`))
        this.#move(source, values.get(source) ?? 0);
    }
    this.#padSources = [...values.keys()];
  }

  releaseAll() {
    this.#touchPad.releaseAll();
    for (const source of [...this.#moved.keys()]) this.#move(source, 0);
    this.#keysDown.clear();
  }

  /**
   * @param {string} source
   * @param {number} value
   */
  #move(source, value) {
    const before = this.#moved.get(source) ?? 0;
    if (value === before) return;
    if (value === 0) this.#moved.delete(source);
    else this.#moved.set(source, value);
    // A stick that drifts should not take over a replay.
    this.onMove(source, value, Math.abs(value) > 0.5 && Math.abs(before) <= 0.5);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Record<string, () => void>} shortcuts
   */
  #keyDown(event, shortcuts) {
    const target = /** @type {HTMLElement} */ (event.target);
    const source = [event.code, event.key].map((name) => name?.toLowerCase()).find((name) => this.#bound.has(name));
    const isModifier = /^(Control|Alt|Meta)/.test(event.key);
    const isChord = (event.ctrlKey || event.altKey) && !isModifier && !this.#holdsModifier();
    // A Mac sends no key-up while Command is down.
    if (event.metaKey) this.releaseAll();
    if (event.key === "Tab" || event.key === "Escape") this.#isTabbing = event.key === "Tab";
    if (event.metaKey || isChord || target.matches("input[type=text]")) return;
    if (target.matches("select") && this.#isTabbing) return;
    const shortcut = event.key?.toLowerCase();
    if (source) {
      event.preventDefault();
      if (event.repeat) return;
      this.#keysDown.set(event.code, source);
      this.#move(source, 1);
    } else if (Object.hasOwn(shortcuts, shortcut)) {
      event.preventDefault();
      if (!event.repeat || !/^[a-z]/.test(shortcut)) shortcuts[shortcut]();
    }
  }

  #holdsModifier() {
    return [...this.#keysDown.keys()].some((code) => /^(Control|Alt)/.test(code));
  }

  /** @param {KeyboardEvent} event */
  #keyUp(event) {
    const source = this.#keysDown.get(event.code);
    if (!source) return;
    event.preventDefault();
    this.#keysDown.delete(event.code);
    this.#move(source, 0);
  }

  /**
   * @param {HTMLElement} element
   * @param {string} source
   */
  #holdWhileTouched(element, source) {
    element.addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "touch" || !this.#bound.has(source)) return;
      element.setPointerCapture(event.pointerId);
      this.#move(source, 1);
    });
    element.addEventListener("lostpointercapture", () => this.#move(source, 0));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}

// The buttons of a touch screen: directions for the left thumb, and actions for the right.
import { byId, make } from "./dom.mjs";

const arrows = new Map(Object.entries({ left: "\u2190", up: "\u2191", down: "\u2193", right: "\u2192" }));

/**
 * @param {Element} element
 * @param {PointerEvent} event
 */
function distanceTo(element, { clientX, clientY }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.hypot(Math.max(left - clientX, 0, clientX - right), Math.max(top - clientY, 0, clientY - bottom));
}

export class TouchPad {
  /** @type {Map<number, Element>} By pointer: the button that it holds. */
  #held = new Map();
  #shown = "";

  /** @param {(action: string, isDown: boolean) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** @param {string[]} actions */
  show(actions) {
    // A slider may be moved while the other thumb holds a button, which must then stay in place.
    if (this.#shown === JSON.stringify(actions)) return;
    this.#shown = JSON.stringify(actions);
    this.releaseAll();
    const directions = [...arrows.keys()].filter((action) => actions.includes(action));
    const others = actions.filter((action) => !arrows.has(action)).reverse();
    byId("pad").replaceChildren(this.#group("directions", directions), this.#group("actions", others));
  }

  releaseAll() {
    for (const pointer of [...this.#held.keys()]) this.#hold(pointer, null);
  }

  /**
   * A thumb slides without being lifted, so it holds whichever button of its group is nearest.
   * @param {string} className
   * @param {string[]} actions
   */
  #group(className, actions) {
    const buttons = actions.map((action) =>
      make("button", { ariaLabel: action, tabIndex: -1 }, arrows.get(action) ?? action),
    );
    const group = make("div", { className }, ...buttons);
    /** @param {PointerEvent} event */
    const follow = (event) =>
      this.#hold(event.pointerId, [...buttons].sort((a, b) => distanceTo(a, event) - distanceTo(b, event))[0] ?? null);
    group.addEventListener("pointerdown", (event) => {
      group.setPointerCapture(event.pointerId);
      follow(event);
    });
    group.addEventListener("pointermove", (event) => this.#held.has(event.pointerId) && follow(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
      group.addEventListener(type, (event) => this.#hold(event.pointerId, null));
    group.addEventListener("contextmenu", (event) => event.preventDefault());
    return group;
  }

  /**
   * @param {number} pointer
   * @param {Element | null} button
   */
  #hold(pointer, button) {
    const before = this.#held.get(pointer) ?? null;
    if (button === before) return;
    if (button) this.#held.set(pointer, button);
    else this.#held.delete(pointer);
    for (const changed of [before, button]) {
      if (!changed) continue;
      const isDown = [...this.#held.values()].includes(changed);
      changed.classList.toggle("held", isDown);
      this.onChange(changed.ariaLabel ?? "", isDown);
    }
  }
}

// The queue made visible: directions move a cursor on a grid, and the action named space marks its cell.
import { keyFaceOf } from "./devices.mjs";
import { clamp, ink } from "./dom.mjs";

/**
 * Names only what this script has. Where it has no action named space, that key jumps.
 * @param {import("./types.mjs").ActionButton[]} buttons
 */
export function gridHint(buttons) {
  const marker = buttons.find(({ action }) => action === "space");
  const moves = buttons.some(({ action }) => action === "left");
  if (!marker) return "Directions move the cursor";
  const key = keyFaceOf(marker);
  return moves ? `Directions move the cursor, and ${key} marks its cell` : `${key} marks the cursor's cell`;
}

export class CursorGrid {
  /** @type {import("./types.mjs").Grid} */
  #grid = { path: [[0, 0]], marked: [] };
  #cursor = -1;
  #shown = [0, 0];
  #centre = [0, 0];

  /**
   * @param {import("./dom.mjs").Surface} surface
   * @param {import("./engine.mjs").Engine} engine
   */
  constructor(surface, engine) {
    this.surface = surface;
    this.engine = engine;
  }

  /** Call it when the frames behind the cursor may have changed. */
  forget() {
    this.#cursor = -1;
  }

  /**
   * @param {import("./types.mjs").View} view
   * @param {number} seconds Since the last drawing.
   */
  draw(view, seconds) {
    if (view.cursor !== this.#cursor) this.#grid = this.engine.ask("grid");
    this.#cursor = view.cursor;
    const pen = this.surface.clear(ink.stage);
    const { width, height } = this.surface;
    const side = Math.max(8, Math.min(width, height) / 9);
    const cell = this.#grid.path[this.#grid.path.length - 1];
    for (const axis of [0, 1]) {
      this.#shown[axis] += (cell[axis] - this.#shown[axis]) * (1 - Math.exp(-25 * seconds));
      this.#centre[axis] = clamp(this.#centre[axis], this.#shown[axis] - 3, this.#shown[axis] + 3);
    }
    /** @type {(place: number[]) => import("./types.mjs").Pair} */
    const middleOf = ([column, row]) => [
      width / 2 + (column - this.#centre[0]) * side,
      height / 2 + (row - this.#centre[1]) * side,
    ];
    const [cornerX, cornerY] = middleOf([0.5, 0.5]);
    pen.fillStyle = ink.line;
    for (let x = cornerX % side; x < width; x += side) pen.fillRect(x, 0, 1, height);
    for (let y = cornerY % side; y < height; y += side) pen.fillRect(0, y, width, 1);
    pen.fillStyle = ink.lost;
    for (const [x, y] of this.#grid.marked.map(middleOf))
      pen.fillRect(x - side * 0.35, y - side * 0.35, side * 0.7, side * 0.7);
    Object.assign(pen, { strokeStyle: ink.dim, lineWidth: 2 });
    pen.beginPath();
    for (const place of this.#grid.path) pen.lineTo(...middleOf(place));
    pen.stroke();
    const [x, y] = middleOf(this.#shown);
    Object.assign(pen, { strokeStyle: ink.text, lineWidth: 3 });
    pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }
}

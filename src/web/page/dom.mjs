// Small helpers for the page. Text goes in only as text, so nothing from a file can become markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {{ [Name in keyof HTMLElementTagNameMap[Tag]]?: unknown }} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Leaves the page alone if it says that already.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}

export const ink = {
  stage: "#111722",
  panel: "#181f2c",
  line: "#273145",
  solid: "#323e56",
  edge: "#7484a6",
  text: "#e9eef7",
  dim: "#9aa8c0",
  coyote: "#ffc45c",
  buffer: "#62c6ff",
  fired: "#6fe3a5",
  lost: "#ff7a85",
  whatIf: "#d3a6ff",
};

/** A canvas that is drawn in CSS pixels, and is sharp on any screen. */
export class Surface {
  width = 0;
  height = 0;

  /** @param {string} id */
  constructor(id) {
    this.canvas = /** @type {HTMLCanvasElement} */ (document.getElementById(id));
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
    }).observe(this.canvas);
  }

  /** @param {string} colour */
  clear(colour) {
    const [width, height] = [this.width, this.height].map((length) => Math.round(length * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.pen.fillStyle = colour;
    this.pen.fillRect(0, 0, this.width, this.height);
    return this.pen;
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {string} colour
   * @param {CanvasTextAlign} textAlign
   */
  label(text, x, y, colour, textAlign = "left", font = "12px") {
    Object.assign(this.pen, { fillStyle: colour, textAlign, textBaseline: "middle" });
    this.pen.font = `${font} system-ui, sans-serif`;
    this.pen.fillText(text, x, y);
  }

  /**
   * A triangle for a press that fired, a cross for a lost one and a ring for one that waits.
   * @param {import("./types.mjs").Press["fate"]} fate
   * @param {number} x
   * @param {number} y
   */
  pressSign(fate, x, y) {
    const pen = this.pen;
    pen.fillStyle = pen.strokeStyle = { fired: ink.fired, lost: ink.lost, waiting: ink.buffer }[fate];
    pen.lineWidth = 2.5;
    pen.beginPath();
    if (fate === "waiting") pen.arc(x, y, 4, 0, 2 * Math.PI);
    if (fate === "fired") for (const side of [-1, 0, 1]) pen.lineTo(x + 6 * side, y + (side ? 5 : -6));
    for (const side of fate === "lost" ? [-5, 5] : []) {
      pen.moveTo(x - 5, y - side);
      pen.lineTo(x + 5, y + side);
    }
    if (fate === "fired") pen.fill();
    else pen.stroke();
  }
}

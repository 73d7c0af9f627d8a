// The level, the body and its path, under a camera that follows.
import { clamp, ink } from "./dom.mjs";
import { sceneryOf } from "./scenery.mjs";
import { tourSigns } from "./tour.mjs";
import { Mark } from "./types.mjs";

export class Stage {
  /** @type {import("./types.mjs").Pair | null} */
  #centre = null;
  #scale = 1;
  /** @type {{ box: import("./types.mjs").Box, layers: import("./scenery.mjs").Layer[] } | null} */
  #scenery = null;

  /**
   * @param {import("./dom.mjs").Surface} surface
   * @param {import("./engine.mjs").Engine} engine
   * @param {import("./types.mjs").World} world
   * @param {boolean} hasSigns
   */
  constructor(surface, engine, world, hasSigns) {
    this.surface = surface;
    this.engine = engine;
    this.world = world;
    this.hasSigns = hasSigns;
    // The zoom stays as it is when the body's size is tuned.
    this.unit = Math.max(...world.size);
  }

  /**
   * @param {import("./types.mjs").View} view
   * @param {number} between How far the screen's time has come from the frame before to this one, from 0 to 1.
   * @param {number[]} whatIf
   * @param {number} seconds Since the last drawing.
   */
  draw(view, between, whatIf, seconds) {
    const pen = this.surface.clear(ink.stage);
    if (this.surface.width === 0) return;
    const pathStart = Math.max(view.first, view.origin);
    const behind = view.cursor - pathStart;
    const marks = view.marks[view.cursor - 1 - view.first] ?? 0;
    const before = behind > 1 && !(marks & Mark.reset) ? view.path.slice(2 * behind - 4) : view.position;
    const [x, y] = view.position.map((now, axis) => before[axis] + (now - before[axis]) * between);
    this.#follow(x, y, seconds);
    this.#drawScenery();
    if (this.hasSigns) this.#drawSigns();
    /** @param {number} index */
    const isRespawn = (index) => (view.marks[pathStart + index - view.first] & Mark.reset) !== 0;
    this.#drawPath([...view.path.slice(0, Math.max(0, 2 * behind - 2)), x, y], ink.dim, [], isRespawn);
    this.#drawPath(view.path.slice(Math.max(0, 2 * behind - 2)), ink.edge, [2, 5], (i) =>
      isRespawn(i + Math.max(0, behind - 1)),
    );
    this.#drawPath(whatIf, ink.whatIf, [8, 5], () => false);
    if (whatIf.length > 0) {
      const [left, top] = this.#onScreen(whatIf[whatIf.length - 2], whatIf[whatIf.length - 1]);
      this.surface.label("with these values", left, top + 14, ink.whatIf, "center", "600 12px");
    }
    for (const press of view.presses) {
      const at = 2 * (press.frame - pathStart);
      if (at >= 0 && at < view.path.length)
        this.surface.pressSign(press.fate, ...this.#onScreen(view.path[at], view.path[at + 1]));
    }
    const [width, height] = this.world.size.map((length) => length * this.#scale);
    const [middle, feet] = this.#onScreen(x, y);
    pen.fillStyle = marks & Mark.coyote ? ink.coyote : ink.text;
    pen.beginPath();
    pen.roundRect(middle - width / 2, feet - height, width, height, Math.min(width, height) / 6);
    pen.fill();
    pen.fillStyle = ink.stage;
    const gaze = Math.abs(view.velocity[0]) > this.unit / 4 ? Math.sign(view.velocity[0]) * 0.12 : 0;
    for (const eye of [-0.22, 0.1])
      pen.fillRect(middle + (eye + gaze) * width, feet - height * 0.76, width * 0.12, height * 0.18);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {import("./types.mjs").Pair}
   */
  #onScreen(x, y) {
    const [centreX, centreY] = this.#centre ?? [0, 0];
    return [
      this.surface.width / 2 + (x - centreX) * this.#scale,
      this.surface.height / 2 - (y - centreY) * this.#scale,
    ];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} seconds
   */
  #follow(x, y, seconds) {
    const { width, height } = this.surface;
    this.#scale = Math.min(width / 20, height / 15) / this.unit;
    const ease = 1 - Math.exp(-8 * seconds);
    /** @type {(axis: number, body: number, pixels: number) => number} */
    const aim = (axis, body, pixels) => {
      const half = pixels / 2 / this.#scale;
      const least = Math.max(this.world.bounds[axis], body - 4 * half, axis ? this.#floor() : -Infinity);
      const most = this.world.bounds[axis + 2];
      const inLevel =
        most - least > 2 * half ? clamp(body, least + half, most - half) : axis ? least + half : (least + most) / 2;
      const wanted = clamp(inLevel, body - half * 0.85, body + half * 0.85);
      const now = this.#centre?.[axis] ?? wanted;
      return clamp(now + (wanted - now) * ease, body - half * 0.9, body + half * 0.9);
    };
    this.#centre = [aim(0, x, width), aim(1, y, height)];
  }

  /** Of an endless floor, only the top is worth seeing. */
  #floor() {
    return this.world.bounds[1] <= -1e9 ? Math.min(0, this.world.start[1]) - 3 * this.unit : -Infinity;
  }

  /** On a low screen the words shrink with the level, or the signs would run into each other. */
  #drawSigns() {
    const size = Math.min(1, (this.#scale * this.unit) / 15);
    for (const sign of tourSigns) {
      const [left, top] = this.#onScreen(sign.x, sign.y);
      this.surface.label(sign.title, left, top - 20 * size, ink.text, "center", `600 ${15 * size}px`);
      for (const [i, line] of sign.lines.entries())
        this.surface.label(line, left, top + 17 * size * i, ink.dim, "center", `${12 * size}px`);
    }
  }

  #drawScenery() {
    const { pen, width, height } = this.surface;
    const [x, y] = this.#centre ?? [0, 0];
    const [across, up] = [width / 2 / this.#scale, height / 2 / this.#scale];
    const known = this.#scenery?.box;
    if (
      !this.#scenery ||
      !known ||
      x - across < known[0] ||
      y - up < known[1] ||
      x + across > known[2] ||
      y + up > known[3]
    ) {
      /** @type {import("./types.mjs").Box} */
      const box = [x - 1.3 * across, y - 1.3 * up, x + 1.3 * across, y + 1.3 * up];
      this.#scenery = { box, layers: sceneryOf(this.engine.ask("shapes", ...box), box, this.unit) };
    }
    pen.save();
    pen.translate(...this.#onScreen(0, 0));
    pen.scale(this.#scale, -this.#scale);
    // A grid shows motion where there is nothing else to see.
    const gap = 2 ** Math.round(Math.log2(2 * this.unit));
    const pixel = 1 / this.#scale;
    pen.fillStyle = ink.panel;
    for (let at = Math.ceil((x - across) / gap) * gap; at < x + across; at += gap)
      pen.fillRect(at, y - up, pixel, 2 * up);
    for (let at = Math.ceil((y - up) / gap) * gap; at < y + up; at += gap)
      pen.fillRect(x - across, at, 2 * across, pixel);
    pen.lineWidth = 2 * pixel;
    for (const { path, colour, isFilled } of this.#scenery.layers) {
      pen.fillStyle = pen.strokeStyle = colour;
      if (isFilled) pen.fill(path);
      else pen.stroke(path);
    }
    pen.restore();
  }

  /**
   * @param {number[]} points
   * @param {string} colour
   * @param {number[]} dashes
   * @param {(index: number) => boolean} startsAnew
   */
  #drawPath(points, colour, dashes, startsAnew) {
    const pen = this.surface.pen;
    pen.beginPath();
    for (let i = 0; i < points.length; i += 2)
      pen[startsAnew(i / 2) ? "moveTo" : "lineTo"](...this.#onScreen(points[i], points[i + 1]));
    Object.assign(pen, { strokeStyle: colour, lineWidth: colour === ink.whatIf ? 2.5 : 1.5 });
    pen.setLineDash(dashes);
    pen.stroke();
    pen.setLineDash([]);
  }
}

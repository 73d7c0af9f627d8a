// The last seconds, frame by frame: a lane for each thing that decides a press, and then the presses.
import { clamp, ink } from "./dom.mjs";
import { Mark } from "./types.mjs";

const stripLanes = [
  { name: "ground", mark: Mark.ground, colour: ink.edge, isUsual: true },
  { name: "wall", mark: Mark.wall, colour: ink.edge, isUsual: false },
  { name: "busy", mark: Mark.busy, colour: ink.whatIf, isUsual: false },
  { name: "stopped", mark: Mark.stopped, colour: ink.dim, isUsual: false },
  { name: "coyote", mark: Mark.coyote, colour: ink.coyote, isUsual: true },
  { name: "buffer", mark: Mark.waiting, colour: ink.buffer, isUsual: true },
];

export class Strip {
  /** A lane stays once it has been needed, so that the others do not jump about. */
  #marksSeen = 0;

  /** @param {import("./dom.mjs").Surface} surface */
  constructor(surface) {
    this.surface = surface;
  }

  /**
   * @param {import("./types.mjs").View} view
   * @param {number} fps
   * @param {number} between
   */
  draw(view, fps, between) {
    const surface = this.surface;
    const pen = surface.clear(ink.panel);
    const left = 66;
    const usualSpan = Math.min(600, Math.floor(fps * (surface.width < 600 ? 2 : 4)));
    const span = view.isWatching ? Math.min(view.frames, usualSpan) : usualSpan;
    const now = view.cursor - 1 + between;
    const first = view.isWatching ? clamp(now - span * 0.85, 0, view.frames - span) : now - span * 0.85;
    const step = (surface.width - left - 10) / span;
    /** @param {number} frame */
    const xOf = (frame) => left + (frame - first) * step;
    for (const marks of view.marks) this.#marksSeen |= marks;
    const lanes = stripLanes.filter((lane) => lane.isUsual || this.#marksSeen & lane.mark);
    const rowHeight = (surface.height - 22) / (lanes.length + 1.3);
    const pressY = 6 + (lanes.length + 0.65) * rowHeight;
    for (const [row, lane] of lanes.entries()) {
      const top = 6 + row * rowHeight;
      pen.fillStyle = ink.stage;
      pen.fillRect(left, top + 1, span * step, rowHeight - 3);
      pen.fillStyle = lane.colour;
      for (let i = 0; i < view.marks.length; i++) {
        if (!(view.marks[i] & lane.mark)) continue;
        const begin = i;
        while (step < 6 && view.marks[i + 1] & lane.mark) i++;
        pen.fillRect(xOf(view.first + begin), top + 1, (i + 1 - begin) * step - (step < 6 ? 0 : 1), rowHeight - 3);
      }
    }
    const hasActions = view.presses.some((press) => press.key !== "jump");
    let labelledTo = 0;
    for (const press of view.presses) {
      const x = xOf(press.frame + 0.5);
      pen.fillStyle = ink.dim;
      pen.fillRect(x, pressY, (press.endedOn - press.frame) * step, 1.5);
      pen.fillRect(x + (press.endedOn - press.frame) * step, pressY - 4, 1.5, 9);
      surface.pressSign(press.fate, x, pressY);
      if (!hasActions || x < labelledTo) continue;
      surface.label(press.key, x + 8, pressY - 7, ink.text, "left", "10px");
      labelledTo = x + 8 + 5 * press.key.length;
    }
    for (const { frame, name } of view.commands) {
      const isNearEnd = xOf(frame) > surface.width - 90;
      surface.label(`\u25c6 ${name}`, xOf(frame + 0.5) - 5, 14, ink.fired, isNearEnd ? "right" : "left", "600 11px");
    }
    // Frames are numbered from where the take began.
    pen.fillStyle = ink.dim;
    if (view.origin > 0) pen.fillRect(xOf(view.origin), 6, 1, surface.height - 23);
    const every = [1, 2, 5, 10, 30, 60, 120, 300].find((frames) => frames * step > 44) ?? 600;
    const firstNumber = Math.max(0, Math.ceil((first - view.origin) / every) * every);
    for (let number = firstNumber; view.origin + number < first + span; number += every)
      surface.label(`${number}`, xOf(view.origin + number + 0.5), surface.height - 9, ink.dim, "center", "11px");
    pen.fillStyle = ink.text;
    pen.fillRect(xOf(now) - 1, 2, 2, surface.height - 19);
    pen.fillStyle = ink.panel;
    pen.fillRect(0, 0, left - 1, surface.height);
    for (const [row, lane] of lanes.entries()) surface.label(lane.name, 10, 6 + (row + 0.5) * rowHeight, ink.dim);
    surface.label("presses", 10, pressY, ink.dim);
    surface.label("frame", 10, surface.height - 9, ink.dim, "left", "11px");
  }
}

// The page's words: where the body is, what the page is doing, and why the last press was lost.
import { byId, make, setText } from "./dom.mjs";
import { Mark } from "./types.mjs";

export class Readout {
  /** @type {import("./types.mjs").Loss | null} */
  #loss = null;

  /**
   * @param {(name: string, value: string) => void} apply
   * @param {(frame: number) => void} rewindTo
   * @param {(press: number) => void} replay
   */
  constructor(apply, rewindTo, replay) {
    this.apply = apply;
    this.replay = replay;
    byId("show-loss").onclick = () => this.#loss && rewindTo(this.#loss.endedOn + 1);
    byId("replay-loss").onclick = () => this.#loss && replay(this.#loss.press);
  }

  /**
   * @param {import("./types.mjs").View} view
   * @param {boolean} isPaused
   * @param {number} fps
   */
  show(view, isPaused, fps) {
    const isReplay = view.isWatching || view.cursor < view.frames;
    const hasArrived = view.marks.some(
      (marks, i) => marks & Mark.goal && view.first + i >= view.origin && view.first + i < view.cursor,
    );
    const hasLaterPlay = !view.isWatching && view.cursor < view.frames;
    const paused = hasLaterPlay ? "Paused: a game key replaces what follows" : "Paused: a game key plays on from here";
    setText(byId("mode"), isPaused ? paused : isReplay ? "Replay: a game key takes over" : "Live");
    setText(byId("arrival"), hasArrived ? "Goal reached!" : "");
    setText(byId("pause"), isPaused ? "Play" : "Pause");
    setText(byId("frame"), view.cursor === 0 ? "start" : `frame ${view.cursor - 1 - view.origin}`);
    setText(byId("position"), view.position.map((value) => value.toFixed(2)).join(", "));
    setText(byId("speed-now"), view.velocity.map((value) => value.toFixed(1)).join(", "));
    setText(byId("state"), view.state);
    // Across an hour, a pixel of the slider would be seconds.
    const reach = view.isWatching ? view.frames : Math.round(60 * fps);
    const min = Math.max(0, Math.min(view.cursor, view.frames - reach));
    Object.assign(byId("scrub"), { min, max: view.frames, value: view.cursor });
    this.#showLoss(view.loss);
  }

  /** @param {import("./types.mjs").Loss | null} loss */
  #showLoss(loss) {
    if (JSON.stringify(loss) === JSON.stringify(this.#loss)) return;
    this.#loss = loss;
    byId("loss").classList.toggle("has-loss", loss !== null);
    byId("loss").classList.toggle("is-mended", loss?.isMended ?? false);
    if (!loss) return;
    byId("sentence").replaceChildren(
      ...loss.sentence.split("`").map((part, i) => (i % 2 ? make("code", {}, part) : part)),
    );
    const buttons = loss.fixes.map(({ setting, value }, index) => {
      const onclick = () => {
        this.apply(setting, value);
        this.replay(loss.press);
      };
      return make("button", { className: index === 0 ? "primary" : "", onclick }, `Set ${setting} to ${value}`);
    });
    byId("fixes").replaceChildren(...buttons);
  }
}

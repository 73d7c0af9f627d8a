// The page's words: where the body is, what the page is doing, and why the last press was lost.
import { byId, make, setText } from "./dom.mjs";
import { Mark } from "./types.mjs";

export class Readout {
  #sentence = "";
  #lostOn = 0;

  /**
   * @param {(name: string, value: string) => void} apply
   * @param {(frame: number) => void} rewindTo
   */
  constructor(apply, rewindTo) {
    this.apply = apply;
    byId("show-loss").onclick = () => rewindTo(this.#lostOn + 1);
    // A lost press often ends in a respawn, and so in the take before the present one.
    byId("save-loss").onclick = () => {
      rewindTo(this.#lostOn + 1);
      byId("save-take").click();
    };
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
    const doing = isPaused
      ? "Paused: a game key plays on from here"
      : isReplay
        ? "Replay: a game key takes over"
        : "Live";
    setText(byId("mode"), hasArrived ? `Goal! ${doing}` : doing);
    setText(byId("pause"), isPaused ? "Play" : "Pause");
    setText(byId("frame"), view.cursor === 0 ? "start" : `frame ${view.cursor - 1 - view.origin}`);
    setText(byId("take-state"), view.isTake ? "" : "Stand still to start a take");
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
    this.#lostOn = loss?.endedOn ?? 0;
    if ((loss?.sentence ?? "") === this.#sentence) return;
    this.#sentence = loss?.sentence ?? "";
    byId("loss").classList.toggle("has-loss", loss !== null);
    byId("sentence").replaceChildren(
      ...this.#sentence.split("`").map((part, i) => (i % 2 ? make("code", {}, part) : part)),
    );
    const buttons = (loss?.fixes ?? []).map(({ setting, value }) =>
      make("button", { className: "primary", onclick: () => this.apply(setting, value) }, `Set ${setting} to ${value}`),
    );
    byId("fixes").replaceChildren(...buttons);
  }
}

// A control for each row of the settings table, the common ones first.
import { byId, make, setText } from "./dom.mjs";
import { sliderScale, unitsPerTile } from "./slider_scale.mjs";

const commonSettings = {
  Forgiveness: ["buffer", "coyote", "wallCoyote", "body.cornerCorrection", "latency"],
  Movement: ["body.jumpSpeed", "body.gravity", "body.runSpeed", "body.airControl", "airJumps"],
  Queue: ["queue.window", "queue.busy", "queue.order"],
};

/** @type {Record<string, string>} By common setting: the one that takes its place in a file that has that on. */
const standIns = {
  "body.jumpSpeed": "body.jumpHeight",
  "body.gravity": "body.timeToApex",
  "body.airControl": "body.airEase",
};

export class Panel {
  /** @type {Map<string, (row: import("./types.mjs").SettingRow, isEdited: boolean) => void>} */
  #updates = new Map();
  #fps = 60;
  #units = 1;

  /**
   * @param {(name: string, value: string) => void} set
   * @param {(name: string) => void} unset
   */
  constructor(set, unset) {
    this.set = set;
    this.unset = unset;
    byId("preset").onchange = () => set("preset", byId("preset").value);
  }

  /** @param {import("./types.mjs").Setup} setup */
  build(setup) {
    this.#fps = setup.fps;
    this.#units = unitsPerTile(setup.settings);
    this.#updates.clear();
    const rest = new Map(setup.settings.map((row) => [row.name, row]));
    byId("preset").replaceChildren(
      ...(rest.get("preset")?.choices ?? []).map((value) => make("option", { value }, value)),
    );
    this.#updates.set("preset", (row) => Object.assign(byId("preset"), { value: row.text }));
    rest.delete("preset");
    const { Forgiveness, Queue } = commonSettings;
    const Movement = commonSettings.Movement.map((name) => (rest.get(standIns[name])?.amount ? standIns[name] : name));
    for (const [name, standIn] of Object.entries(standIns)) if (Movement.includes(standIn)) rest.delete(name);
    const groups = setup.world
      ? { Forgiveness, Movement }
      : setup.buttons.length > 1
        ? { Queue, Forgiveness }
        : { Forgiveness };
    /** @param {string[]} names */
    const take = (names) =>
      names.flatMap((name) => {
        const row = rest.get(name);
        rest.delete(name);
        return row ? [this.#control(row)] : [];
      });
    const sections = Object.entries(groups).map(([title, names]) =>
      make("section", {}, make("h3", {}, title), ...take(names)),
    );
    const more = {
      "More of the body": /^body\./,
      "More of the queue": /^queue\./,
      Devices: /^(stick|press|socd|jitter|seed)/,
      "More rules": /./,
    };
    for (const [title, pattern] of Object.entries(more)) {
      const controls = take([...rest.keys()].filter((name) => pattern.test(name)));
      if (controls.length > 0) sections.push(make("details", {}, make("summary", {}, title), ...controls));
    }
    byId("settings").replaceChildren(...sections);
  }

  /**
   * @param {import("./types.mjs").Setup} setup
   * @param {import("./tuning.mjs").Edits} edits
   */
  show(setup, edits) {
    for (const row of setup.settings) this.#updates.get(row.name)?.(row, row.name in edits);
  }

  /** @param {import("./types.mjs").SettingRow} row */
  #control(row) {
    const name = row.name;
    const undo = make(
      "button",
      { className: "undo", ariaLabel: `Reset ${name}`, onclick: () => this.unset(name) },
      "\u21ba",
    );
    const element = make("div", { className: "setting" }, make("span", {}, name), undo);
    for (const event of ["pointerenter", "focusin"])
      element.addEventListener(event, () => setText(byId("help"), `${name}: ${row.help}`));
    element.dataset.name = name;
    const update =
      row.control === "flag" || row.control === "choice"
        ? this.#addChoices(element, row)
        : this.#addSlider(element, row);
    this.#updates.set(name, (now, isEdited) => {
      element.classList.toggle("edited", isEdited);
      update(now);
    });
    return element;
  }

  /**
   * @param {HTMLElement} element
   * @param {import("./types.mjs").SettingRow} row
   * @returns {(row: import("./types.mjs").SettingRow) => void}
   */
  #addChoices(element, row) {
    const values = row.control === "flag" ? ["false", "true"] : row.choices;
    const buttons = values.map((value) => make("button", { onclick: () => this.set(row.name, value) }, value));
    element.append(make("div", { className: "choices", role: "group", ariaLabel: row.name }, ...buttons));
    return (now) => {
      for (const button of buttons) button.ariaPressed = `${button.textContent === now.text}`;
    };
  }

  /**
   * @param {HTMLElement} element
   * @param {import("./types.mjs").SettingRow} row
   * @returns {(row: import("./types.mjs").SettingRow) => void}
   */
  #addSlider(element, row) {
    let scale = sliderScale(row, this.#fps, this.#units);
    const field = make("input", { type: "text", ariaLabel: `${row.name}, as text`, spellcheck: false });
    const slider = make("input", { type: "range", ariaLabel: row.name });
    slider.oninput = () => this.set(row.name, scale.textOf(slider.valueAsNumber));
    let shown = "";
    field.onchange = () => field.value !== shown && this.set(row.name, field.value);
    field.onkeydown = (event) => {
      if (event.key === "Escape") field.value = shown;
      if (event.key === "Enter" || event.key === "Escape") slider.focus();
    };
    element.append(field, slider);
    return (now) => {
      const isInSeconds = now.control === "duration" && !now.text.endsWith("f");
      shown = isInSeconds ? `${Number((now.amount * 1000).toFixed(3))}ms` : now.text;
      field.value = slider.ariaValueText = shown;
      // A value that was typed, or that a preset brought, may lie beyond the end.
      if (now.amount * scale.perAmount > scale.max + scale.step) scale = sliderScale(now, this.#fps, this.#units);
      Object.assign(slider, { min: scale.min, max: scale.max, step: scale.step });
      slider.valueAsNumber = now.text === "unlimited" ? scale.max : now.amount * scale.perAmount;
    };
  }
}

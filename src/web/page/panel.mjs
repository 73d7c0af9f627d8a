// A control for each row of the settings table, the common ones first.
import { byId, make } from "./dom.mjs";

const commonSettings = {
  Forgiveness: ["buffer", "coyote", "wallCoyote", "body.cornerCorrection", "latency"],
  Movement: ["body.jumpSpeed", "body.gravity", "body.runSpeed", "body.airControl", "airJumps"],
  Queue: ["queue.window", "queue.busy", "queue.order"],
};

/**
 * The table's limits are far too wide to drag across, so a slider covers what is near the default and the file's value.
 * @param {import("./types.mjs").SettingRow} row
 * @param {number} fps
 * @returns {{ min: number, max: number, step: number, perAmount: number, textOf: (place: number) => string }}
 */
function sliderScale(row, fps) {
  const near = Math.max(row.usual, row.amount);
  if (row.control === "duration") {
    const seconds = Math.max(0.3, 2 * near);
    if (row.text.endsWith("f"))
      return { min: 0, max: Math.ceil(seconds * fps), step: 1, perAmount: fps, textOf: (place) => `${place}f` };
    return { min: 0, max: Math.ceil(seconds * 20) * 50, step: 5, perAmount: 1000, textOf: (place) => `${place}ms` };
  }
  if (row.control === "whole") {
    const max = Math.min(row.max, Math.max(/Jumps|dashes/.test(row.name) ? 5 : 12, 2 * near));
    return { min: row.min, max, step: 1, perAmount: 1, textOf: String };
  }
  const unlessSet = /Speed|Acceleration/.test(row.name) ? 60 : /Height/.test(row.name) ? 10 : 1;
  const max = row.max <= 1 ? row.max : Math.min(row.max, near > 0 ? Math.ceil(2.5 * near) : unlessSet);
  const step = 10 ** Math.floor(Math.log10(max / 50));
  const min = row.canBeOff || row.min === 0 ? 0 : Math.ceil(row.min / step) * step;
  return { min, max, step, perAmount: 1, textOf: (place) => (row.canBeOff && place === 0 ? "off" : `${place}`) };
}

export class Panel {
  /** @type {Map<string, (row: import("./types.mjs").SettingRow, isEdited: boolean) => void>} */
  #updates = new Map();
  #fps = 60;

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
    this.#updates.clear();
    const rest = new Map(setup.settings.map((row) => [row.name, row]));
    byId("preset").replaceChildren(
      ...(rest.get("preset")?.choices ?? []).map((value) => make("option", { value }, value)),
    );
    this.#updates.set("preset", (row) => Object.assign(byId("preset"), { value: row.text }));
    rest.delete("preset");
    const { Forgiveness, Movement, Queue } = commonSettings;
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
    const element = make("div", { className: "setting", title: row.help }, make("span", {}, name), undo);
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
    const { min, max, step, perAmount, textOf } = sliderScale(row, this.#fps);
    const field = make("input", { type: "text", ariaLabel: `${row.name}, as text`, spellcheck: false });
    const slider = make("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: row.name });
    slider.oninput = () => this.set(row.name, textOf(slider.valueAsNumber));
    field.onchange = () => this.set(row.name, field.value);
    field.onkeydown = (event) => {
      if (event.key === "Enter" || event.key === "Escape") slider.focus();
    };
    element.append(field, slider);
    return (now) => {
      const isInSeconds = now.control === "duration" && !now.text.endsWith("f");
      field.value = slider.ariaValueText = isInSeconds ? `${Number((now.amount * 1000).toFixed(3))}ms` : now.text;
      slider.valueAsNumber = now.text === "unlimited" ? max : now.amount * perAmount;
    };
  }
}

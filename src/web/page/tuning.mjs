// Two sets of edits to the file's settings, kept across reloads. The module judges every value.

/** @typedef {Record<string, string>} Edits By setting, in the order made. */

export class Tuning {
  isKept = true;

  /**
   * @param {import("./engine.mjs").Engine} engine
   * @param {string} storageKey
   * @param {Edits} setB
   */
  constructor(engine, storageKey, setB) {
    this.engine = engine;
    this.storageKey = storageKey;
    /** @type {Edits[]} */
    this.startingSets = [{}, setB];
    this.sets = [...this.startingSets];
    this.active = 0;
    this.entry = 0;
    try {
      const { sets, active, entry } = JSON.parse(localStorage.getItem(storageKey) ?? "{}");
      if (!Array.isArray(sets)) return;
      this.sets = [{ ...sets[0] }, { ...sets[1] }];
      this.active = active === 1 ? 1 : 0;
      this.entry = Number.isInteger(entry) ? entry : 0;
    } catch {
      this.isKept = false;
    }
  }

  get edits() {
    return this.sets[this.active];
  }

  /**
   * Each of these returns the module's warnings, or throws its `Refusal` and changes nothing.
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    const { [name]: _, ...others } = this.edits;
    return this.use({ ...others, [name]: value });
  }

  reset() {
    return this.use(this.startingSets[this.active]);
  }

  /** @param {string} name */
  unset(name) {
    const { [name]: _, ...others } = this.edits;
    return this.use(others);
  }

  /**
   * @param {Edits} edits
   * @returns {string}
   */
  use(edits, active = this.active) {
    const warnings = this.engine.ask("tune", ...Object.entries(edits).map(([name, value]) => `${name}=${value}`));
    this.active = active;
    this.sets[active] = edits;
    this.store();
    return warnings;
  }

  store() {
    try {
      localStorage.setItem(
        this.storageKey,
        JSON.stringify({ sets: this.sets, active: this.active, entry: this.entry }),
      );
    } catch {
      this.isKept = false;
    }
  }
}

// The table's limits are far too wide to drag across, so a slider covers what is near the value, in the game's units.

/** @typedef {import("./types.mjs").SettingRow} Row */
/** @typedef {{ min: number, max: number, step: number, perAmount: number, textOf: (place: number) => string }} Scale */

/** @type {[names: RegExp, whenOff: number][]} The settings that grow with the unit of length, and a value in tiles. */
const lengthsAndRates = [
  [/Speed$|wallJump(Away|Up)$/, 12],
  [/\.gravity$|celeration$|airControl$/, 60],
  [/jumpHeight$/, 4],
  [/\.(width|height|cornerCorrection)$/, 0.4],
];

/**
 * How many of the game's units stand for one of the defaults', going by its jump: about 50 for a game in pixels.
 * @param {Row[]} rows
 */
export function unitsPerTile(rows) {
  const [speed, height, time] = ["jumpSpeed", "jumpHeight", "timeToApex"].map((name) =>
    rows.find((row) => row.name === `body.${name}`),
  );
  if (!speed || !height || !time) return 1;
  return (height.amount > 0 && time.amount > 0 ? (2 * height.amount) / time.amount : speed.amount) / speed.usual || 1;
}

/**
 * @param {Row} row
 * @param {number} fps
 * @param {number} units From `unitsPerTile`.
 * @returns {Scale}
 */
export function sliderScale(row, fps, units) {
  if (row.control === "duration") {
    const seconds = Math.max(0.3, 2 * row.usual, 2 * row.amount);
    if (row.text.endsWith("f"))
      return { min: 0, max: Math.ceil(seconds * fps), step: 1, perAmount: fps, textOf: (place) => `${place}f` };
    return { min: 0, max: Math.ceil(seconds * 20) * 50, step: 5, perAmount: 1000, textOf: (place) => `${place}ms` };
  }
  // The largest value stands for "at once" or "unlimited", and says nothing of what is near.
  const amount = row.amount < row.max ? row.amount : 0;
  if (row.control === "whole") {
    const max = Math.min(row.max, Math.max(/Jumps|dashes/.test(row.name) ? 5 : 12, 2 * row.usual, 2 * amount));
    return { min: row.min, max, step: 1, perAmount: 1, textOf: String };
  }
  const whenOff = lengthsAndRates.find(([names]) => names.test(row.name))?.[1];
  const usual = whenOff ? (row.usual || whenOff) * units : row.usual || (row.canBeOff ? 12 : 0.4);
  const widest = row.max <= 1 ? row.max : Math.min(row.max, 2.5 * Math.max(usual, amount));
  const step = Number(`1e${Math.floor(Math.log10(widest / 100))}`);
  const min = row.canBeOff || row.min === 0 ? 0 : Math.ceil(row.min / step) * step;
  const max = Math.min(row.max, Number(widest.toPrecision(2)));
  return { min, max, step, perAmount: 1, textOf: (place) => (row.canBeOff && place === 0 ? "off" : `${place}`) };
}

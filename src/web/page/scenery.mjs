// The level's shapes as paths, in the level's units.
import { ink } from "./dom.mjs";

/** @typedef {{ path: Path2D, colour: string, isFilled: boolean }} Layer */

/**
 * Each kind has its own outline, so that none is told by colour alone.
 * @param {[string, import("./types.mjs").Box][]} shapes
 * @param {import("./types.mjs").Box} near Shapes are cut to this, since a floor may be endless.
 * @param {number} unit About the body's height.
 * @returns {Layer[]}
 */
export function sceneryOf(shapes, near, unit) {
  const [solid, edges, hazards, goals, fixtures] = Array.from({ length: 5 }, () => new Path2D());
  /** @type {(path: Path2D, ...points: number[]) => void} */
  const line = (path, ...points) => {
    path.moveTo(points[0], points[1]);
    for (let i = 2; i < points.length; i += 2) path.lineTo(points[i], points[i + 1]);
  };
  const undersides = new Set(
    shapes.filter(([kind]) => kind !== "hazard" && kind !== "goal").map(([, box]) => `${box.slice(0, 3)}`),
  );
  for (const [kind, box] of shapes) {
    const isSlope = kind.startsWith("slope");
    const [left, right] = isSlope ? [box[0], box[2]] : [Math.max(box[0], near[0]), Math.min(box[2], near[2])];
    const [bottom, top] = isSlope ? [box[1], box[3]] : [Math.max(box[1], near[1]), Math.min(box[3], near[3])];
    const middle = (left + right) / 2;
    if (kind === "solid" || isSlope) {
      const [topLeft, topRight] = [kind === "slopeUp" ? bottom : top, kind === "slopeDown" ? bottom : top];
      line(solid, left, bottom, right, bottom, right, topRight, left, topLeft);
      if (isSlope || !undersides.has(`${[box[0], box[3], box[2]]}`)) line(edges, left, topLeft, right, topRight);
    } else if (kind === "oneWay") {
      line(edges, left, top - unit / 5, left, top, right, top, right, top - unit / 5);
    } else if (kind === "hazard") {
      const teeth = Math.max(1, Math.round(((right - left) / unit) * 2));
      const tooth = (right - left) / teeth;
      const root = Math.max(bottom, top - 1.2 * unit);
      hazards.rect(left, bottom, right - left, root - bottom);
      for (let i = 0, x = left; i < teeth; i++, x += tooth) line(hazards, x, root, x + tooth, root, x + tooth / 2, top);
    } else if (kind === "goal") {
      goals.rect(left, bottom, right - left, top - bottom);
      const [y, half] = [(bottom + top) / 2, Math.min(right - left, top - bottom) / 3];
      line(
        goals,
        middle - half / 2,
        y - half,
        middle - half / 2,
        y + half,
        middle + half,
        y + half / 2,
        middle - half / 2,
        y,
      );
    } else if (kind === "spring") {
      const quarter = (top - bottom) / 4;
      line(fixtures, left, bottom, right, bottom + quarter, left, top - 2 * quarter, right, top - quarter, left, top);
    } else {
      const reach = (right - left) * 0.3;
      for (const x of [middle - reach, middle + reach]) line(fixtures, x, bottom, x, top);
      for (let y = bottom + unit / 4; y < top; y += unit / 2) line(fixtures, middle - reach, y, middle + reach, y);
    }
  }
  return [
    { path: hazards, colour: ink.lost, isFilled: true },
    { path: solid, colour: ink.solid, isFilled: true },
    { path: edges, colour: ink.edge, isFilled: false },
    { path: goals, colour: ink.fired, isFilled: false },
    { path: fixtures, colour: ink.dim, isFilled: false },
  ];
}

// What the page adds to the built-in level, tour.json.

export const tourSigns = [
  { x: 5.2, y: 5.2, title: "Reach the flag", lines: ["It is far to the right."] },
  { x: 10, y: 9, title: "Coyote time", lines: ["Run off the edge, then jump.", "A late press still counts."] },
  { x: 28.5, y: 9, title: "Jump buffer", lines: ["Press just before you land.", "An early press waits."] },
  { x: 42.5, y: 10, title: "Corner correction", lines: ["Jump up through the slot.", "A clipped corner lets you by."] },
  { x: 62.5, y: 7.5, title: "Wall coyote time", lines: ["Jump from wall to wall.", "Steering away first is fine."] },
  { x: 62.5, y: 11, title: "Goal \u2192", lines: [] },
];

/** The second set of values starts without forgiveness, so that one key shows the difference. */
export const tourSetB = { buffer: "0", coyote: "0", wallCoyote: "0", "body.cornerCorrection": "off" };

// Times all that the page does for a frame of the screen, at the start of a play and after an hour of it.
// Run it with: tests/browser/run.sh build bench.mjs
import { source } from "./program.mjs";
import { launch, Tab } from "./support.mjs";

/** @type {Record<string, [words: string[], keysDown: string]>} Each hour is one take, with presses lost all through. */
const plays = {
  "the built-in level": [[], "{ space: frame % 30 < 8, arrowleft: frame % 60 < 35, arrowright: frame % 60 >= 45 }"],
  "the cursor grid": [
    [`${source}/scenarios/queue/zigzag.json`],
    "{ arrowleft: frame % 30 === 0, arrowup: frame % 30 === 2, space: frame % 30 === 10, arrowright: frame % 30 === 20 }",
  ],
};

/** @param {string} keysDown */
const timing = (keysDown) => `async (frames, isDrawn) => {
  const { engine } = feelsim;
  engine.ask("takeOver");
  document.getElementById("speed").value = "1";
  const times = [];
  for (let frame = 0; frame < frames; frame++) {
    for (const [key, isDown] of Object.entries(${keysDown})) engine.ask("move", key, Number(isDown));
    const start = performance.now.real();
    if (isDrawn) feelsim.tick(1 / 60);
    else engine.ask("advance");
    times.push(performance.now.real() - start);
    if (isDrawn) await nextScreenFrame();
  }
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.floor(share * (frames - 1))].toFixed(1);
  const mean = (times.reduce((sum, time) => sum + time) / frames).toFixed(2);
  const { cursor, origin } = feelsim.view();
  return "mean " + mean + " ms, 99% " + at(0.99) + " ms, longest " + at(1) + " ms, to frame " + (cursor - origin);
}`;

const browser = await launch();
for (const [name, [words, keysDown]] of Object.entries(plays)) {
  const tab = await Tab.open(browser, words);
  /** @type {(frames: number, isDrawn: boolean) => Promise<string>} */
  const time = (frames, isDrawn) => tab.page.evaluate(`(${timing(keysDown)})(${frames}, ${isDrawn})`);
  await time(300, true);
  console.log(`${name}, at first:      ${await time(1200, true)}`);
  await time(216_000, false);
  console.log(`${name}, after an hour: ${await time(1200, true)}`);
  await tab.close();
}
await browser.close();

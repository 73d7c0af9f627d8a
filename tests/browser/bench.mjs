// Times all that the page does for a frame of the screen, in the first minute of a play and after an hour of it.
// Run it with: tests/browser/run.sh build bench.mjs
import { launch, Tab } from "./support.mjs";

// The body hops to and fro before the first gap, so the hour is one take. Every other press is lost.
const play = `(frames, isDrawn) => {
  const { engine } = feelsim;
  const times = [];
  for (let frame = 0; frame < frames; frame++) {
    engine.ask("move", "space", Number(frame % 30 < 8));
    engine.ask("move", "arrowleft", Number(frame % 60 < 35));
    engine.ask("move", "arrowright", Number(frame % 60 >= 45));
    const start = performance.now.real();
    if (isDrawn) feelsim.tick(1 / 60);
    else engine.ask("advance");
    times.push(performance.now.real() - start);
    if (isDrawn) await nextScreenFrame();
  }
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.floor(share * (frames - 1))].toFixed(1);
  const mean = (times.reduce((sum, time) => sum + time) / frames).toFixed(2);
  return "mean " + mean + " ms, 99% " + at(0.99) + " ms, longest " + at(1) + " ms, frame " + feelsim.view().frames + ", take from " + feelsim.view().origin;
}`;

const browser = await launch();
const tab = await Tab.open(browser);
/** @type {(frames: number, isDrawn: boolean) => Promise<string>} */
const time = (frames, isDrawn) => tab.page.evaluate(`(async ${play})(${frames}, ${isDrawn})`);
await time(300, true);
console.log(`at first:      ${await time(1200, true)}`);
await time(216_000, false);
console.log(`after an hour: ${await time(1200, true)}`);
await browser.close();

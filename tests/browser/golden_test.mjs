// Every run of every scenario with a golden file, frame by frame in the module, against the native program.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import test from "node:test";
import { feelsim, launch, nativeFrames, source, Tab } from "./support.mjs";

const everyFrame = `(entry) => {
  const { engine } = feelsim;
  engine.ask("open", JSON.stringify(entry));
  engine.ask("tune");
  const views = [];
  while (views.length < engine.ask("view").frames && engine.ask("advance")) {
    const { position, velocity, state, jump, action, loss } = engine.ask("view");
    views.push({ position, velocity, state, jump, action, sentence: loss?.sentence });
  }
  return { views, take: views.length > 0 ? engine.ask("take", "") : "" };
}`;

/** @param {string} name */
const stemOf = (name) => name.replace(/\..*/, "");

test("the module plays every golden scenario as the program does", async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const tab = await Tab.open(browser);
  const counts = { files: 0, runs: 0, sentences: 0 };
  for (const folder of readdirSync(`${source}/golden`)) {
    const names = readdirSync(`${source}/scenarios/${folder}`);
    for (const golden of readdirSync(`${source}/golden/${folder}`)) {
      const name = names.find((name) => stemOf(name) === stemOf(golden) && !/\.(config|grid)\./.test(name));
      const file = `${source}/scenarios/${folder}/${name}`;
      const { entries } = JSON.parse(/id="data".*?>(.*?)<\/script>/s.exec(feelsim("play", file, "-o", "-"))?.[1] ?? "");
      const native = nativeFrames(file);
      /** @type {{ run: string | null, sentence: string }[]} */
      const explained = JSON.parse(feelsim("explain", file, "--format", "json"));
      for (const { name: label, entry } of entries) {
        /** @type {{ views: any[], take: string }} */
        const { views, take } = await tab.page.evaluate(`(${everyFrame})(${JSON.stringify(entry)})`);
        const frames = native.filter((frame) => (frame.run ?? "") === label);
        assert.equal(views.length, frames.length, `${file} ${label}`);
        writeFileSync("take.json", take);
        const replayed = nativeFrames("take.json");
        for (const [index, frame] of frames.entries()) {
          const [view, where] = [views[index], `${file} ${label} frame ${index}`];
          assert.deepEqual([view.jump, view.action], [frame.kind ?? "none", frame.actions[0] ?? ""], where);
          for (const key of ["kind", "actions", "x", "y", "state"])
            assert.deepEqual(replayed[index][key], frame[key], where);
          if (frame.x === undefined) continue;
          assert.equal(view.state, frame.state, where);
          const shown = [...view.position, ...view.velocity];
          assert.ok(
            [frame.x, frame.y, frame.vx, frame.vy].every((value, i) => Math.abs(value - shown[i]) < 6e-4),
            where,
          );
        }
        // A page gets its script already shifted.
        const plain = (/** @type {string} */ text) => text.replace(/ \(shifted.*?\)/, "");
        const sentences = explained.filter(({ run }) => (run ?? "") === label).map(({ sentence }) => plain(sentence));
        for (const sentence of new Set(views.flatMap((view) => view.sentence ?? []))) {
          assert.ok(
            sentences.includes(sentence),
            `${file} ${label}: ${sentence}\nis not among\n${sentences.join("\n")}`,
          );
          counts.sentences++;
        }
        counts.runs++;
      }
      counts.files++;
    }
  }
  t.diagnostic(JSON.stringify(counts));
  assert.ok(counts.files > 50 && counts.sentences > 20);
  await tab.close();
});

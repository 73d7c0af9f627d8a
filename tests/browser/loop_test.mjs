// The loop that the page exists for: lose a jump, fix it, see it work, and save it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { feelsim, nativeFrames, source } from "./program.mjs";
import { assertTakeReplays, runCases } from "./support.mjs";

/** @typedef {import("./support.mjs").Tab} Tab */

const strict = ["--set", "coyote=0", "--set", "buffer=0"];

/**
 * Runs off the tour's first ledge, and presses jump four frames late.
 * @param {Tab} tab
 */
async function jumpLate(tab) {
  await tab.keys.down("ArrowRight");
  await tab.show(44);
  await tab.hold("Space", 25);
  await tab.keys.up("ArrowRight");
  await tab.show(30);
}

/**
 * Lets a replay run to its end, and checks that its last press was a jump.
 * @param {Tab} tab
 */
async function assertReplayJumps(tab) {
  await tab.show(40, 10);
  const { presses, path } = await tab.view();
  assert.equal(presses.at(-1)?.fate, "fired");
  assert.ok(Math.max(...path.filter((_, index) => index % 2)) > 5);
  assert.match(await tab.text("#mode"), /^Paused/);
}

/** @param {Tab} tab */
const fixesOf = (tab) => tab.page.locator("#fixes button").allTextContents();

/** @type {import("./support.mjs").Cases} */
const cases = {
  "one click on the likelier cure shows the same inputs making the jump": [
    strict,
    async (tab) => {
      await jumpLate(tab);
      const [first, second] = await fixesOf(tab);
      assert.equal(first, "Set coyote to 4f");
      assert.match(second, /^Set buffer/);
      await tab.click("#fixes button");
      assert.equal(await tab.valueOf("coyote"), "4f");
      await assertReplayJumps(tab);
      await assertTakeReplays(tab);
      assert.deepEqual(await fixesOf(tab), []);
      assert.match(feelsim("explain", await tab.save("loss")), /1 lost/);
    },
  ],
  "a rewind after a change draws the new path, and Play follows it": [
    strict,
    async (tab) => {
      await jumpLate(tab);
      await tab.type("coyote", "6f");
      await tab.show(20);
      await tab.click("#show-loss");
      /** @type {number[]} */
      const whatIf = await tab.page.evaluate('feelsim.engine.ask("whatIf")');
      assert.ok(Math.max(...whatIf.filter((_, index) => index % 2)) > 5);
      await tab.click("#pause");
      await assertReplayJumps(tab);
    },
  ],
  "advice follows the values, and never lowers one": [
    strict,
    async (tab) => {
      await jumpLate(tab);
      await tab.type("coyote", "9f");
      await tab.show(1);
      assert.deepEqual(await fixesOf(tab), []);
      assert.match(await tab.text("#sentence"), /fires with the present values/);
      await tab.type("coyote", "2f");
      await tab.show(1);
      assert.equal((await fixesOf(tab))[0], "Set coyote to 4f");
      await tab.type("coyote", "5f");
      await tab.show(1);
      await tab.click("#replay-loss");
      await assertReplayJumps(tab);
    },
  ],
  "a window that no game would have is not offered": [
    strict,
    async (tab) => {
      await tab.hold("Space", 4);
      await tab.show(1);
      await tab.hold("Space", 60);
      assert.match(await tab.text("#sentence"), /buffer of [2-9]\df would have fired it/);
      assert.deepEqual(await fixesOf(tab), []);
    },
  ],
  "a route from solve loses no press": [
    ["tower-route.json"],
    async (tab) => {
      const { frames } = await tab.view();
      await tab.show(Math.ceil(frames / 6) + 1, 10);
      assert.equal((await tab.view()).cursor, frames);
      assert.equal((await tab.view()).loss, null);
    },
  ],
  "an empty take is refused, and after a death the take before it is saved": [
    [`${source}/scenarios/rooms/gap.json`],
    async (tab) => {
      await tab.show(10);
      await tab.click("#save-take");
      assert.equal(await tab.page.getAttribute("#message", "class"), "bad");
      await tab.keys.down("ArrowRight");
      while ((await tab.view()).origin === 0) await tab.show(10);
      const { origin } = await tab.view();
      await tab.keys.up("ArrowRight");
      await tab.show(90);
      const frames = nativeFrames(await tab.save("take"));
      assert.equal(frames.length, origin);
      assert.ok(frames.some((frame) => frame.held.includes("right")));
    },
  ],
  "play after a flip on the move is saved as it was seen": [
    [],
    async (tab) => {
      await tab.keys.down("ArrowRight");
      await tab.show(20);
      await tab.keys.press("t");
      await tab.show(24);
      await tab.hold("Space", 20);
      await assertTakeReplays(tab);
      assert.doesNotMatch(await tab.text("#message"), /changed/);
    },
  ],
  "a press lost after the body was tuned on the move is saved with its sentence": [
    strict,
    async (tab) => {
      await tab.keys.down("ArrowRight");
      await tab.show(20);
      await tab.type("body.runSpeed", "6");
      await tab.show(5);
      assert.equal(nativeFrames(await tab.save("take")).length, 25);
      assert.match(await tab.text("#message"), /differs from the play from frame \d+ on/);
      while ((await tab.view()).state !== "fall") await tab.show(2);
      await tab.show(2);
      await tab.hold("Space", 20);
      await tab.keys.up("ArrowRight");
      await tab.show(60);
      const sentence = (await tab.view()).loss?.sentence ?? "none";
      for (const kind of /** @type {const} */ (["loss", "take"])) {
        assert.ok(feelsim("explain", await tab.save(kind)).includes(sentence.split("; `")[0]), sentence);
        assert.match(await tab.text("#message"), /without the level/);
      }
    },
  ],
  "saving, flipping, tuning and restarting keep the later play": [
    strict,
    async (tab) => {
      await jumpLate(tab);
      await tab.hold("ArrowLeft", 30);
      const played = await tab.view();
      await tab.save("loss");
      await tab.hold("ArrowLeft", 1);
      assert.equal((await tab.view()).frames, played.frames + 1);
      for (const keys of ["ttp", "tp", "tr"]) {
        await tab.page.evaluate("feelsim.seek(50)");
        for (const key of keys) await tab.keys.press(key);
        await tab.show(3);
        await tab.page.evaluate(`feelsim.seek(${played.cursor})`);
        assert.deepEqual((await tab.view()).position, played.position, keys);
      }
    },
  ],
  "a take from an LDtk project has its level's name": [
    [`${source}/tests/frozen/release-2/rooms/world.ldtk`],
    async (tab) => {
      await tab.hold("Space", 5);
      const name = await tab.save("take");
      assert.equal(name, "world-yard-take.json");
      assert.equal(JSON.parse(readFileSync(name, "utf8")).title, "world.ldtk: Yard");
    },
  ],
};

feelsim("solve", `${source}/scenarios/rooms/tower.json`, "-o", "tower-route.json");

test("losing, fixing and saving", (t) => runCases(t, cases));

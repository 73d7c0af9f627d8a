// The page under a player's hands.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { feelsim, source } from "./program.mjs";
import { assertTakeReplays, runCases } from "./support.mjs";

/** @type {import("./support.mjs").Cases} */
const cases = {
  "real keys make a take, a log and settings that the program reads": [
    [],
    async (tab) => {
      await tab.keys.down("ArrowRight");
      await tab.show(44);
      await tab.hold("Space", 25);
      await tab.show(40);
      assert.ok((await tab.view()).position[0] > 16);
      await assertTakeReplays(tab);
      assert.match(feelsim("tune", await tab.save("log")), /^1 jump press in 1 recording at 60 fps: 1 jumped/m);
      await tab.type("buffer", "0");
      const trace = feelsim("run", `${source}/scenarios/buffer/early-press.json`, "--config", await tab.save("config"));
      assert.doesNotMatch(trace, /\^/);
    },
  ],
  "a second is 60 frames on any screen, and a tap between two is kept": [
    [],
    async (tab) => {
      await tab.show(144, 144);
      assert.equal((await tab.view()).frames, 60);
      await tab.show(30, 30);
      await tab.keys.press("Space");
      await tab.show(1);
      const view = await tab.view();
      assert.deepEqual([view.frames, view.jump], [121, "ground"]);
    },
  ],
  "losing focus pauses and lets go of the keys": [
    [],
    async (tab) => {
      await tab.keys.down("ArrowRight");
      await tab.show(5);
      await tab.page.evaluate('dispatchEvent(new Event("blur"))');
      await tab.show(30);
      assert.equal((await tab.view()).frames, 5);
      await tab.keys.press("p");
      await tab.show(40);
      assert.equal((await tab.view()).state, "idle");
    },
  ],
  "a lost press is explained, and a new value redraws the path": [
    ["--set", "coyote=0", "--set", "buffer=0"],
    async (tab) => {
      await tab.keys.down("ArrowRight");
      await tab.show(44);
      await tab.hold("Space", 20);
      await tab.keys.press("p");
      const sentence = (await tab.view()).loss?.sentence ?? "none";
      assert.ok(feelsim("explain", await tab.save("take")).includes(sentence), sentence);
      await tab.type("coyote", "4f");
      /** @type {number[]} */
      const whatIf = await tab.page.evaluate('feelsim.engine.ask("whatIf")');
      assert.ok(Math.max(...whatIf.filter((_, index) => index % 2)) > 5);
    },
  ],
  "a press that was lost before a respawn is saved from its message": [
    [`${source}/scenarios/rooms/gap.json`],
    async (tab) => {
      await tab.keys.down("ArrowRight");
      while ((await tab.view()).state !== "fall") await tab.show(1);
      await tab.show(8);
      await tab.hold("Space", 30);
      const { origin, loss } = await tab.view();
      assert.ok(origin > 0 && loss);
      assert.ok(feelsim("explain", await tab.save("loss")).includes(loss.sentence), loss.sentence);
    },
  ],
  "a route from solve plays to the goal, with sliders in the game's units": [
    ["route.json"],
    async (tab) => {
      await tab.show((await tab.view()).frames, 20);
      assert.equal(await tab.text("#arrival"), "Goal reached!");
      /** @param {string} name */
      const endOf = async (name) => Number(await tab.page.getAttribute(`[data-name="${name}"] [type=range]`, "max"));
      assert.ok((await endOf("body.gravity")) > 4000 && (await endOf("body.maxFallSpeed")) > 1000);
      assert.ok((await endOf("body.airControl")) < 10_000);
    },
  ],
  "a focused slider leaves the arrows to the game, and has keys of its own": [
    [],
    async (tab) => {
      await tab.page.focus('[data-name="buffer"] [type=range]');
      await tab.hold("ArrowRight", 10);
      assert.equal(await tab.valueOf("buffer"), "120ms");
      assert.ok((await tab.view()).position[0] > 4);
      await tab.keys.press("=");
      assert.equal(await tab.valueOf("buffer"), "125ms");
    },
  ],
  "a bad value is refused, and good ones outlast a flip and a reload": [
    [],
    async (tab) => {
      await tab.type("coyote", "70ms");
      await tab.type("coyote", "soon");
      assert.match((await tab.page.textContent("#message")) ?? "", /^coyote: "soon"/);
      await tab.show(5);
      assert.equal((await tab.view()).frames, 5);
      await tab.keys.press("t");
      assert.equal(await tab.valueOf("coyote"), "0ms");
      await tab.page.reload();
      await tab.ready();
      await tab.keys.press("t");
      assert.equal(await tab.valueOf("coyote"), "70ms");
      await tab.click("#reset");
      assert.equal(await tab.valueOf("coyote"), "100ms");
    },
  ],
  "a script can be stepped, and taken over": [
    [`${source}/scenarios/world/gap.json`],
    async (tab) => {
      await tab.show(52);
      await tab.keys.press(",");
      await tab.keys.press(",");
      assert.equal((await tab.view()).cursor, 50);
      await tab.hold("ArrowLeft", 20);
      const view = await tab.view();
      assert.ok(!view.isWatching && view.frames < 75 && view.velocity[0] < 0);
      await assertTakeReplays(tab);
    },
  ],
  "a stick's depth is kept in the take": [
    [],
    async (tab) => {
      await tab.page.evaluate("navigator.getGamepads = () => [null, { axes: [0.5, 0], buttons: [{ pressed: true }] }]");
      await tab.show(30);
      const view = await tab.view();
      assert.deepEqual([view.velocity[0], view.presses.length], [4.25, 1]);
      await assertTakeReplays(tab);
    },
  ],
  "a touch jumps, and nothing is wider than a phone": [
    [],
    async (tab) => {
      await tab.page.tap('#pad [aria-label="jump"]', { force: true });
      await tab.show(1);
      assert.equal((await tab.view()).jump, "ground");
      await tab.show(60);
      assert.equal((await tab.view()).state, "idle");
      assert.equal(await tab.page.evaluate("document.documentElement.scrollWidth"), 390);
    },
    { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
  ],
  "the queue moves a cursor on a grid": [
    [`${source}/scenarios/queue/zigzag.json`],
    async (tab) => {
      assert.equal(await tab.page.getAttribute("body", "data-scene"), "grid");
      await tab.hold("ArrowUp", 20);
      assert.deepEqual(await tab.page.evaluate('feelsim.engine.ask("grid").path'), [
        [0, 0],
        [0, -1],
      ]);
    },
  ],
  "titles and labels stay text, and runs are picked from a list": [
    ["marked-up.json"],
    async (tab) => {
      assert.equal(await tab.page.textContent("#title"), markup);
      await tab.page.selectOption("#entry", { label: markup }, { force: true });
      assert.equal(await tab.valueOf("buffer"), "3f");
      await tab.page.focus("#entry");
      await tab.hold("ArrowUp", 1);
      assert.equal(await tab.page.inputValue("#entry"), "1", "the list took a game key");
      assert.equal(await tab.page.locator("i").count(), 0);
    },
  ],
};

const markup = "</script><i>a</i><!-- </body>";
const runs = [{ label: "plain" }, { label: markup, config: { buffer: "3f" } }];
writeFileSync("marked-up.json", JSON.stringify({ title: markup, world: {}, runs }));

const body = { width: 34, height: 44, gravity: 2100, jumpSpeed: 725, runSpeed: 300, airControl: 1e6 };
const world = { tileSize: 50, tiles: ["P....G", "##XX##"] };
writeFileSync("pixels.json", JSON.stringify({ world, config: { body } }));
feelsim("solve", "pixels.json", "-o", "route.json");

test("the page", async (t) => {
  await runCases(t, cases);
  assert.ok(readFileSync("page-0.html").length < 2_000_000);
});

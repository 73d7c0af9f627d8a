// The built-in level, its panel and its hints, by keyboard and on a narrow phone.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import test from "node:test";
import { feelsim, nativeFrames, source } from "./program.mjs";
import { assertTakeReplays, runCases } from "./support.mjs";

/** @typedef {import("./support.mjs").Tab} Tab */

const phone = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

/**
 * @param {Tab} tab
 * @param {string} selector
 */
async function boxOf(tab, selector) {
  const box = await tab.page.locator(selector).boundingBox();
  assert.ok(box, selector);
  return { ...box, right: box.x + box.width, bottom: box.y + box.height };
}

/**
 * Plays the route that `solve` finds, with real keys.
 * @param {Tab} tab
 */
async function playTour(tab) {
  feelsim("solve", `${source}/src/web/page/tour.json`, "-o", "tour-route.json");
  const keys = { left: "ArrowLeft", right: "ArrowRight", jump: "Space" };
  /** @type {string[]} */
  let before = [];
  let due = 0;
  for (const { held } of nativeFrames("tour-route.json")) {
    for (const [action, key] of Object.entries(keys)) {
      if (held.includes(action) === before.includes(action)) continue;
      await tab.page.evaluate(`for (let i = 0; i < ${due}; i++) feelsim.engine.ask("advance")`);
      due = 0;
      await (held.includes(action) ? tab.keys.down(key) : tab.keys.up(key));
    }
    before = held;
    due++;
  }
  await tab.show(due + 1);
}

/** @type {import("./support.mjs").Cases} */
const cases = {
  "the tour names its goal and marks it, and tune matches its log": [
    [],
    async (tab) => {
      await tab.page.evaluate(
        "window.drawn = []; CanvasRenderingContext2D.prototype.fillText = (text) => drawn.push(text)",
      );
      await tab.page.evaluate("nextScreenFrame().then(nextScreenFrame)");
      await tab.show(1, 1e9);
      assert.ok(await tab.page.evaluate('drawn.includes("Reach the flag")'));
      assert.ok(await tab.page.isHidden("#arrival"));
      await playTour(tab);
      assert.ok(await tab.page.isVisible("#arrival"));
      const log = await tab.save("log");
      assert.match(feelsim("tune", log, "--set", "wallJumps=0"), /match this game poorly/);
      const report = feelsim("tune", log);
      assert.match(report, /wallJumps +unlimited/);
      assert.match(report, /reproduce (\d+) of its \1 jumps, and add none/);
    },
  ],
  "Reset gives set B its values without forgiveness again": [
    [],
    async (tab) => {
      await tab.keys.press("t");
      await tab.type("coyote", "50ms");
      await tab.click("#reset");
      assert.deepEqual([await tab.valueOf("coyote"), await tab.valueOf("buffer")], ["0ms", "0ms"]);
    },
  ],
  "the jump can be given by height and time, and then by gravity again": [
    [],
    async (tab) => {
      await tab.click("text=More of the body");
      await tab.type("body.jumpHeight", "4");
      await tab.type("body.timeToApex", "500ms");
      assert.equal(await tab.text("#message"), "");
      await tab.hold("Space", 40);
      const heights = (await tab.view()).path.filter((_, index) => index % 2);
      // The floor is at 3, and the tour's own jump is under 3.3 high.
      assert.ok(Math.abs(Math.max(...heights) - 7) < 0.15);
      await assertTakeReplays(tab);
      await tab.type("body.gravity", "50");
      assert.deepEqual([await tab.valueOf("body.jumpHeight"), await tab.valueOf("body.jumpSpeed")], ["off", "15"]);
    },
  ],
  "Escape drops what was typed, and the dash is offered only while there is one": [
    [],
    async (tab) => {
      await tab.page.focus('[data-name="coyote"] [type=text]');
      await tab.keys.press("Control+a");
      await tab.keys.type("7f");
      await tab.keys.press("Escape");
      assert.equal(await tab.valueOf("coyote"), "100ms");
      assert.doesNotMatch((await tab.text("#game-keys")) + (await tab.text("#pad")), /dash/);
      await tab.type("airJumps", "1");
      assert.match(await tab.text("#game-keys"), /dash/);
    },
  ],
  "the grid's hint leaves space out where it jumps": [
    ["directions.json"],
    async (tab) => {
      assert.match(await tab.text("#game-keys"), /Space jump/);
      assert.equal(await tab.text("#about"), "Directions move the cursor");
    },
  ],
  "a thumb that slides from right to left turns the body round": [
    [],
    async (tab) => {
      const screen = await tab.page.context().newCDPSession(tab.page);
      /** @type {(type: "touchStart" | "touchMove" | "touchEnd", action?: string) => Promise<number>} */
      const speedAfter = async (type, action) => {
        const box = action ? await boxOf(tab, `#pad [aria-label="${action}"]`) : null;
        await screen.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: box ? [{ x: box.x + 20, y: box.y + 20 }] : [],
        });
        // The browser holds a move back until it next draws.
        await tab.page.evaluate("nextScreenFrame().then(nextScreenFrame)");
        await tab.show(20);
        return (await tab.view()).velocity[0];
      };
      assert.ok((await speedAfter("touchStart", "right")) > 0);
      assert.ok((await speedAfter("touchMove", "left")) < 0);
      await speedAfter("touchEnd");
      assert.equal(await tab.page.locator("#pad .held").count(), 0);
    },
    phone,
  ],
  "at 320 px each thumb has its side, the pad stays in sight, and nothing covers the level": [
    ["--set", "airJumps=1"],
    async (tab) => {
      for (const scroll of [0, 300, 10_000]) {
        await tab.page.evaluate(`scrollTo(0, ${scroll})`);
        const [left, jump] = [await boxOf(tab, '[aria-label="left"]'), await boxOf(tab, '[aria-label="jump"]')];
        assert.ok(left.right < 160 && jump.x > 160 && jump.right <= 320 && jump.bottom === left.bottom);
        assert.ok(jump.y > 284 && jump.bottom <= 568, `scrolled by ${scroll}`);
      }
      const stage = await boxOf(tab, "#stage");
      assert.ok((await boxOf(tab, ".body-facts")).y >= stage.bottom - 0.5);
      assert.ok((await boxOf(tab, ".badges")).bottom <= stage.y + 0.5);
    },
    phone,
  ],
};

writeFileSync("directions.json", JSON.stringify({ timeline: { keys: { right: "#." } } }));

test("the tour", (t) => runCases(t, cases));

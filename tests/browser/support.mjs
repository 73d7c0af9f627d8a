// Real pages from the real program, in Chromium at a file: address.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { feelsim, nativeFrames } from "./program.mjs";

export function launch() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: [...args, "--disable-sync", "--no-first-run"] });
}

let pagesWritten = 0;

export class Tab {
  /**
   * The screen's clock is the test's, so that nothing depends on how fast the machine is.
   * @param {import("playwright-core").Browser} browser
   * @param {string[]} words For `feelsim play`.
   * @param {import("playwright-core").BrowserContextOptions} options
   */
  static async open(browser, words = [], options = {}) {
    const file = resolve(`page-${pagesWritten++}.html`);
    feelsim("play", ...words, "-o", file);
    const page = await (await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options })).newPage();
    const tab = new Tab(page);
    page.on("pageerror", (error) => tab.faults.push(error.message));
    page.on("request", (request) => /^(file|blob):/.test(request.url()) || tab.faults.push(request.url()));
    await page.addInitScript(`
      window.screenTime = 0;
      performance.now = Object.assign(() => screenTime, { real: performance.now.bind(performance) });
      const requestRealFrame = requestAnimationFrame.bind(window);
      window.nextScreenFrame = () => new Promise(requestRealFrame);
      window.requestAnimationFrame = (draw) => { window.nextDrawing = draw; };`);
    await page.goto(pathToFileURL(file).href);
    await tab.ready();
    return tab;
  }

  /** @type {string[]} */
  faults = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    this.keys = page.keyboard;
  }

  async ready() {
    assert.deepEqual(this.faults, []);
    const hasSettled = () => "feelsim" in window || document.querySelector("#message.bad");
    await this.page.waitForFunction(hasSettled, null, { polling: 20 });
    if (!(await this.page.evaluate('"feelsim" in window')))
      assert.fail((await this.page.textContent("#message")) ?? "");
    await this.show(1, 1e9);
  }

  /**
   * Lets the screen draw this many times. A hair is added, so that rounding never holds a frame back.
   * @param {number} count
   */
  async show(count, hertz = 60) {
    await this.page.evaluate(`for (let i = 0; i < ${count}; i++) nextDrawing(screenTime += 1000 / ${hertz} + 1e-7)`);
  }

  /**
   * @param {string} key
   * @param {number} frames
   */
  async hold(key, frames) {
    await this.keys.down(key);
    await this.show(frames);
    await this.keys.up(key);
  }

  /** @returns {Promise<import("../../src/web/page/types.mjs").View>} */
  view() {
    return this.page.evaluate("feelsim.view()");
  }

  /** @param {string} selector */
  async click(selector) {
    await this.page.locator(selector).first().click({ force: true });
    await this.show(1, 1e9);
  }

  /**
   * @param {string} setting
   * @param {string} value
   */
  async type(setting, value) {
    await this.page.fill(`[data-name="${setting}"] [type=text]`, value, { force: true });
    await this.keys.press("Enter");
  }

  /** @param {string} setting */
  valueOf(setting) {
    return this.page.inputValue(`[data-name="${setting}"] [type=text]`);
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.page.textContent(selector)) ?? "";
  }

  /** @param {"take" | "config" | "log" | "loss"} kind */
  async save(kind) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(`#save-${kind}`)]);
    await download.saveAs(download.suggestedFilename());
    return download.suggestedFilename();
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }
}

/**
 * The take must be short enough for the page to show all of its path.
 * @param {Tab} tab
 */
export async function assertTakeReplays(tab) {
  const { path } = await tab.view();
  const replayed = nativeFrames(await tab.save("take")).flatMap((frame) => [frame.x, frame.y]);
  assert.equal(replayed.length, path.length);
  for (const [index, value] of replayed.entries()) assert.ok(Math.abs(value - path[index]) < 6e-4, `at ${index}`);
}

/** @typedef {Record<string, [words: string[], check: (tab: Tab) => Promise<void>, options?: object]>} Cases */

/**
 * Gives each case a page of its own.
 * @param {import("node:test").TestContext} t
 * @param {Cases} cases
 */
export async function runCases(t, cases) {
  const browser = await launch();
  t.after(() => browser.close());
  for (const [name, [words, check, options]] of Object.entries(cases)) {
    await t.test(name, async () => {
      const tab = await Tab.open(browser, words, options);
      await check(tab);
      await tab.close();
    });
  }
}

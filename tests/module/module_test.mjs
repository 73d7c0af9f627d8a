// Holds the committed WebAssembly module equal to the sources, so that it needs rebuilding only when they differ.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { Engine, Refusal } from "../../src/web/page/engine.mjs";
import { feelsim, nativeFrames, source } from "../browser/program.mjs";

/** @typedef {import("../../src/web/page/types.mjs").SettingRow} SettingRow */
/** @typedef {import("../../src/web/page/types.mjs").Setup} Setup */
/** @typedef {import("../../src/web/page/types.mjs").View} View */

/** The module, with a record of what it was asked, so that the same can be asked of the natively compiled sources. */
class RecordedModule {
  static async load() {
    const base64 = readFileSync(`${source}/src/web/module/feelsim.wasm.gz.base64`, "utf8");
    return new RecordedModule(await Engine.load(base64));
  }

  /** @type {{ request: string, answer: object, subject: string }[]} */
  #record = [];
  #subject = "";
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * @param {string} subject What a failure is reported under.
   * @param {object} entry
   */
  open(subject, entry) {
    this.#subject = subject;
    assert.equal(this.ask("open", JSON.stringify(entry)), null, `the module cannot open ${subject}`);
  }

  /**
   * Returns undefined for a request that the module refuses.
   * @param {string} name
   * @param {(string | number)[]} lines
   * @returns {any}
   */
  ask(name, ...lines) {
    let answer;
    try {
      answer = { value: this.#engine.ask(name, ...lines) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      answer = { error: error.message };
    }
    this.#record.push({ request: [name, ...lines].join("\n"), answer, subject: this.#subject });
    return answer.value;
  }

  assertSourcesAnswerAlike() {
    const input = this.#record.map(({ request }) => `${request}\0`).join("");
    const native = execFileSync("feelsim_answer_requests", { input, encoding: "utf8", maxBuffer: 1 << 28 }).split("\0");
    for (const [index, { request, answer, subject }] of this.#record.entries()) {
      const expected = JSON.parse(native[index]);
      // Comparing text is much faster, and deepEqual then shows the difference.
      if (JSON.stringify(answer) === JSON.stringify(expected)) continue;
      console.log(`The module (+) and the sources (-) differ in ${subject}, on: ${request.slice(0, 200)}`);
      assert.deepEqual(answer, expected);
    }
  }
}

/**
 * What the page of `feelsim play` offers for these arguments.
 * @param {string[]} words
 * @returns {{ name: string, entry: object }[]}
 */
function entriesOf(...words) {
  return JSON.parse(/id="data".*?>(.*?)<\/script>/s.exec(feelsim("play", ...words, "-o", "-"))?.[1] ?? "").entries;
}

function goldenScenarios() {
  const stemOf = (/** @type {string} */ name) => name.replace(/\..*/, "");
  return readdirSync(`${source}/golden`).flatMap((folder) => {
    const names = readdirSync(`${source}/scenarios/${folder}`).filter((name) => !/\.(config|grid)\./.test(name));
    return readdirSync(`${source}/golden/${folder}`).map(
      (golden) => `${source}/scenarios/${folder}/${names.find((name) => stemOf(name) === stemOf(golden))}`,
    );
  });
}

/**
 * @param {View} view
 * @param {any} frame A line of `feelsim run --format jsonl`.
 * @param {string} where
 */
function assertShowsFrame(view, frame, where) {
  assert.deepEqual([view.jump, view.action], [frame.kind ?? "none", frame.actions[0] ?? ""], where);
  if (frame.x === undefined) return;
  assert.equal(view.state, frame.state, where);
  const shown = [...view.position, ...view.velocity];
  // The program prints three decimals, and the module four.
  const isClose = [frame.x, frame.y, frame.vx, frame.vy].every((value, i) => Math.abs(value - shown[i]) < 6e-4);
  assert.ok(isClose, `${where}: the module has ${shown}, and the program ${JSON.stringify(frame)}`);
}

test("the module has the program's settings table", async () => {
  const module = await RecordedModule.load();
  writeFileSync("floor.json", '{"world": {}}');
  module.open("the defaults", entriesOf("floor.json")[0].entry);
  /** @type {{ name: string, default: string }[]} */
  const table = JSON.parse(feelsim("settings", "--format", "json")).settings;
  /** @type {SettingRow[]} */
  const rows = module.ask("setup").settings;
  for (const { name, text } of rows) {
    const inProgram = table.find((setting) => setting.name === name)?.default;
    assert.equal(text, inProgram, `${name} defaults to ${text} in the module, and to ${inProgram} in the program`);
  }
  // This also reaches the settings that have no slider. The refusal of a bad value says which values are allowed.
  for (const setting of table) {
    for (const value of [setting.default, "1", "-1e9", "?"]) module.ask("tune", `${setting.name}=${value}`);
  }
  for (const preset of rows.find(({ name }) => name === "preset")?.choices ?? assert.fail("there are no presets")) {
    module.ask("tune", `preset=${preset}`);
    module.ask("setup");
  }
  module.assertSourcesAnswerAlike();
  assert.ok(rows.length > 50);
});

test("the module plays every golden scenario as the program does", async (t) => {
  const module = await RecordedModule.load();
  const counts = { files: 0, runs: 0, sentences: 0 };
  for (const file of goldenScenarios()) {
    const native = nativeFrames(file);
    /** @type {{ run: string | null, sentence: string }[]} */
    const explained = JSON.parse(feelsim("explain", file, "--format", "json"));
    for (const { name: label, entry } of entriesOf(file)) {
      const subject = `${file} ${label}`;
      const frames = native.filter((frame) => (frame.run ?? "") === label);
      module.open(subject, entry);
      module.ask("tune");
      assert.equal(module.ask("view").frames, frames.length, subject);
      const shownSentences = new Set();
      for (const [index, frame] of frames.entries()) {
        module.ask("advance");
        const view = module.ask("view");
        assertShowsFrame(view, frame, `${subject} frame ${index}`);
        if (view.loss) shownSentences.add(view.loss.sentence);
      }
      module.ask("grid");

      writeFileSync("take.json", module.ask("take", "").file);
      const resultOf = (/** @type {any} */ { kind, actions, x, y, state }) => ({ kind, actions, x, y, state });
      assert.deepEqual(nativeFrames("take.json").map(resultOf), frames.map(resultOf), `the take of ${subject}`);

      // A page gets its script already shifted.
      const plain = (/** @type {string} */ text) => text.replace(/ \(shifted.*?\)/, "");
      const sentences = explained.filter(({ run }) => (run ?? "") === label).map(({ sentence }) => plain(sentence));
      for (const sentence of shownSentences)
        assert.ok(sentences.includes(sentence), `${subject}: ${sentence}\nis not among\n${sentences.join("\n")}`);
      counts.sentences += shownSentences.size;
      counts.runs++;
    }
    counts.files++;
  }
  module.assertSourcesAnswerAlike();
  t.diagnostic(JSON.stringify(counts));
  assert.ok(counts.files > 50 && counts.sentences > 20);
});

/**
 * Returns a function that picks from a list, the same way on every run.
 * @param {number} seed
 * @returns {<T>(list: T[]) => T}
 */
function seededPicker(seed) {
  return (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
}

/** @param {SettingRow} row */
function valuesToTry({ control, choices, usual, min, max }) {
  if (control === "choice") return choices;
  if (control === "flag") return ["true", "false"];
  if (control === "duration") return ["0f", "3f", "0.15s"];
  if (control === "whole") return ["0", "1", "2"];
  return [0.5, 1.5].map((factor) => `${Math.min(max, Math.max(min, factor * (usual || 4)))}`);
}

// The golden scenarios leave most settings at their defaults, and nobody plays or rewinds in them.
test("the module answers live play as the sources do, under settings drawn from the table", async (t) => {
  const module = await RecordedModule.load();
  const pick = seededPicker(1);
  const files = ["rooms/tower", "world/over-a-hill", "world/spring-and-ladder", "world/wall-jump-and-dash"];
  const levels = [...entriesOf(), ...files.map((name) => entriesOf(`${source}/scenarios/${name}.json`)[0])];
  const counts = { plays: 0, tuned: 0, jumps: 0 };
  for (; counts.plays < 200; counts.plays++) {
    module.open(`live play ${counts.plays}`, pick(levels).entry);
    /** @type {Setup} */
    const { settings, buttons } = module.ask("setup");
    // Each setting has its turn, beside some that are drawn.
    const rows = [settings[counts.plays % settings.length], ...Array.from({ length: 8 }, () => pick(settings))];
    const edits = rows.map((row) => `${row.name}=${pick(valuesToTry(row))}`);
    if (module.ask("tune", ...edits) !== undefined) counts.tuned++;
    module.ask("takeOver");
    for (let frame = 0; frame < 180; frame++) {
      if (frame % 2 === 0) module.ask("move", pick(buttons).sources[0], pick([0, 1]));
      module.ask("advance");
    }
    /** @type {View} */
    const view = module.ask("view");
    counts.jumps += view.presses.filter(({ key, fate }) => key === "jump" && fate === "fired").length;
    module.ask("take", "A take");
    module.ask("config");
    module.ask("shapes", 0, 0, 12, 8);
    module.ask("seek", 90);
    module.ask("tune", "coyote=9f");
    module.ask("whatIf");
    module.ask("advance");
    module.ask("take", "A retry");
    module.ask("replayPress", 0);
    module.ask("view");
    module.ask("restart");
    module.ask("view");
  }
  module.ask("log");
  module.assertSourcesAnswerAlike();
  t.diagnostic(JSON.stringify(counts));
  assert.ok(counts.tuned > 100 && counts.jumps > 100);
});

// Starts the page, and gives its buttons and keys their jobs.
import { byId, make, setText } from "./dom.mjs";
import { Engine } from "./engine.mjs";
import { Player } from "./player.mjs";
import { connectSaving } from "./saving.mjs";

/**
 * The arrows belong to the game, so these keys move the slider that has the focus.
 * @param {number} steps
 */
function nudgeSlider(steps) {
  const slider = document.activeElement;
  if (!(slider instanceof HTMLInputElement) || slider.type !== "range") return;
  slider.stepUp(steps);
  slider.dispatchEvent(new Event("input"));
}

/** @param {Player} player */
function connectControls(player) {
  byId("pause").onclick = () => player.togglePause();
  byId("back").onclick = () => player.step(-1);
  byId("forward").onclick = () => player.step(1);
  byId("restart").onclick = () => player.restart();
  byId("scrub").onpointerdown = () => player.setPaused(true);
  byId("scrub").oninput = () => player.seek(byId("scrub").valueAsNumber);
  byId("reset").onclick = () => player.retune(() => player.tuning.reset());
  byId("message").onclick = () => setText(byId("message"), "");
  for (const set of [0, 1]) byId(`set-${set}`).onclick = () => player.useSet(set);
  const names = player.data.entries.map(({ name }, index) =>
    make("option", { value: `${index}` }, name || `${index + 1}`),
  );
  byId("entry").append(...names);
  byId("entry").hidden = names.length < 2;
  byId("entry").onchange = () => player.open(Number(byId("entry").value));
  addEventListener("blur", () => player.loseFocus());
  document.addEventListener("visibilitychange", () => document.hidden && player.loseFocus());
}

async function start() {
  /** @type {import("./types.mjs").PageData} */
  const data = JSON.parse(byId("data").textContent);
  document.title = `${data.title} - feelsim`;
  setText(byId("title"), data.title);
  /** @type {Player} */
  const player = new Player(await Engine.load(byId("module").textContent), data, {
    p: () => player.togglePause(),
    r: () => player.restart(),
    t: () => player.useSet(1 - player.tuning.active),
    ",": () => player.step(-1),
    ".": () => player.step(1),
    "-": () => nudgeSlider(-1),
    "+": () => nudgeSlider(1),
    "=": () => nudgeSlider(1),
  });
  connectControls(player);
  connectSaving(player);
  const entry = player.tuning.entry in data.entries ? player.tuning.entry : 0;
  byId("entry").value = `${entry}`;
  player.open(entry);
  let before = performance.now();
  /** @param {number} now */
  const onScreenFrame = (now) => {
    requestAnimationFrame(onScreenFrame);
    player.tick(Math.max(0, now - before) / 1000);
    before = now;
  };
  requestAnimationFrame(onScreenFrame);
  // For the browser's console, the tests and the benchmark.
  Object.assign(window, { feelsim: player });
}

start().catch((error) => {
  byId("message").className = "bad";
  setText(byId("message"), `This page could not start: ${error.message}. It needs a browser from 2023 or later.`);
});

// The buttons that write files. None of them moves the cursor, so saving never costs any play.
import { byId, download } from "./dom.mjs";

/** @param {string} title */
function stemOf(title) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return words?.join("-") ?? "play";
}

/** @param {import("./player.mjs").Player} player */
export function connectSaving(player) {
  const { title, entries } = player.data;
  const stem = stemOf(title.replace(/\.\w+$/, ""));
  /** @param {"take" | "takeOfLoss"} request */
  const saveTake = (request) => {
    const level = entries[player.tuning.entry].name;
    /** @type {import("./types.mjs").SavedTake} */
    const { file, caveat } = player.engine.ask(request, level ? `${title}: ${level}` : title);
    const name = level ? `${stem}-${stemOf(level)}-take.json` : `${stem}-take.json`;
    download(name, file);
    return `Saved ${name}, for feelsim run. ${caveat}`.trim();
  };
  /** @type {(request: string, name: string, advice: string) => string} */
  const save = (request, name, advice) => {
    download(name, player.engine.ask(request));
    return `Saved ${name}, for ${advice}.`;
  };
  const jobs = {
    take: () => saveTake("take"),
    loss: () => saveTake("takeOfLoss"),
    config: () => save("config", `${stem}.config.json`, "--config"),
    log: () => save("log", `${stem}-log.csv`, "feelsim tune"),
  };
  for (const [kind, job] of Object.entries(jobs)) byId(`save-${kind}`).onclick = () => player.attempt(job);
}

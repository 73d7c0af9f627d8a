// Runs the real program, which must be on the PATH. It needs no npm package, so tests/module uses it too.
import { execFileSync } from "node:child_process";

export const source = process.env.FEELSIM_SOURCE ?? ".";

/** @param {string[]} words */
export function feelsim(...words) {
  return execFileSync("feelsim", words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/**
 * @param {string} file
 * @returns {any[]}
 */
export function nativeFrames(file) {
  const lines = feelsim("run", file, "--format", "jsonl").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

// Starts a driver that speaks TCP, gives it the request on standard input, and prints its reply.
// Usage: node tcp-to-pipe.mjs COMMAND ARGUMENT...
import { spawn } from "node:child_process";
import { createServer } from "node:net";

const [command, ...rest] = process.argv.slice(2);
const server = createServer((driver) => {
  process.stdin.pipe(driver, { end: false });
  driver.on("data", (bytes) => {
    process.stdout.write(bytes);
    if (bytes.includes("\n")) driver.end();
  });
});
server.listen(0, "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const env = { ...process.env, FEELSIM_PORT: String(port) };
  spawn(command, rest, { env, stdio: ["ignore", process.stderr, process.stderr] }).on("exit", () => server.close());
});

// The native programs and the web servers that the browser meets, all on loopback.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

/** @typedef {{ after(cleanup: () => unknown): void }} Scope */

const target = resolve(import.meta.dirname, "../../..", process.env.CARGO_TARGET_DIR ?? "target");
const programs = process.env.KARAKALE_PROGRAMS ?? join(target, "debug");
const site = join(target, "web");

export const scratch = mkdtempSync(join(tmpdir(), "karakale-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/**
 * Runs a subcommand of karakale, and gives what it prints.
 * @param {string[]} words
 */
export async function native(...words) {
  const { stdout } = await promisify(execFile)(join(programs, "karakale"), [...words, "--json"]);
  return JSON.parse(stdout);
}

/**
 * @param {Scope} scope
 * @param {string} program
 * @param {string[]} words
 * @param {Record<string, string>} [variables]
 */
function start(scope, program, words, variables) {
  const env = { ...process.env, TILECAST_HOME: scratch, WAYLAND_DISPLAY: undefined, ...variables };
  const child = spawn(program, words, { env });
  scope.after(() => child.kill("SIGINT"));
  return child;
}

/** @param {import("node:stream").Readable} stream */
async function firstLine(stream) {
  const lines = createInterface(stream);
  const [line] = await Promise.race([once(lines, "line"), once(lines, "close")]);
  return String(line);
}

/**
 * Gives its address.
 * @param {Scope} scope
 * @param {string[]} words
 */
export async function startServer(scope, ...words) {
  const flags = ["--bind", "127.0.0.1", "--port", "0", "--web", site, ...words];
  const line = await firstLine(start(scope, join(programs, "karakale-server"), flags).stderr);
  const address = /127\.0\.0\.1:\d+/.exec(line);
  if (!address) throw new Error(`the server says: ${line}`);
  return `http://${address[0]}/`;
}

/**
 * Gives the display's name.
 * @param {Scope} scope
 * @param {string} size
 */
async function startDisplay(scope, size) {
  const flags = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", `${size}x24`];
  return `:${await firstLine(start(scope, "Xvfb", flags).stdout)}`;
}

/**
 * A display with a window manager. Gives a way to run xdotool on it.
 * @param {Scope} scope
 */
export async function startDesktop(scope) {
  const display = await startDisplay(scope, "640x480");
  await firstLine(start(scope, "openbox", ["--startup", "echo ready"], { DISPLAY: display }).stdout);
  const env = { ...process.env, DISPLAY: display };
  /** @param {string[]} words */
  const xdotool = (...words) => promisify(execFile)("xdotool", words, { env });
  return Object.assign(xdotool, { display });
}

/**
 * The native game in a window of its own display. Gives a way to read its newest trace line.
 * @param {Scope} scope
 * @param {string[]} words
 */
export async function startGame(scope, ...words) {
  const display = await startDisplay(scope, "320x180");
  const flags = ["--trace", "--size", "320x180", "--threads", "1", ...words];
  const game = start(scope, join(programs, "karakale"), flags, { DISPLAY: display });
  let newest = "{}";
  game.stderr.resume();
  createInterface(game.stdout).on("line", (line) => (newest = line));
  return async () => JSON.parse(newest);
}

/**
 * The plainest static host: the site is under a sub-path, and nothing is compressed.
 * @param {Scope} scope
 * @param {(path: string) => Promise<Buffer | null | void>} [answer] Bytes to send instead, or
 *   null for "not found". It may take its time.
 */
export async function startStaticHost(scope, answer = async () => {}) {
  const FOLDER = "/games/karakale/";
  /** @type {Record<string, string>} */
  const kinds = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const path = pathname.slice(FOLDER.length) || "index.html";
    let bytes = pathname.startsWith(FOLDER) ? await answer(path) : null;
    if (bytes === undefined) bytes = await readFile(join(site, path)).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { "content-type": kinds[extname(path)] ?? "text/plain" });
    response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  scope.after(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}${FOLDER}`;
}

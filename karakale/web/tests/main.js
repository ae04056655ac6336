// The web build in real Chromium. `.ci/web` builds what these need.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { Tab, launch, until } from "./browser.js";
import { native, scratch, startGame, startServer, startStaticHost } from "./programs.js";

const MOST_BYTES_TO_MENU = 3_000_000;
const MOST_BYTES_TO_LEVEL = 8_500_000;
const IDLE_SECONDS = 4;

const browser = await launch();
after(() => browser.close());

function listenToSpeaker() {
  globalThis.loudest = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...timing) {
    loudest = Math.max(loudest, ...(this.buffer?.getChannelData(0) ?? []));
    start.apply(this, timing);
  };
}

test("from a static host: the menu comes first, a level is played, and a reload continues it", async (t) => {
  let release = () => {};
  const held = new Promise((done) => (release = () => done(undefined)));
  const url = await startStaticHost(t, async (path) => (path.includes("pictures.pack") ? held : undefined));
  const tab = await Tab.open(t, browser);
  const { page } = tab;
  await page.evaluateOnNewDocument(listenToSpeaker);
  await page.goto(url);
  await tab.shows("title");
  assert.equal(await page.evaluate(() => loudest), 0);
  /** @param {string} mark @param {number} most */
  const assertSentBefore = async (mark, most) => {
    const sent = await page.evaluate((name) => {
      const entries = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"));
      const [{ startTime }] = performance.getEntriesByName(name);
      return entries.reduce((sum, it) => sum + (it.responseEnd <= startTime ? it.transferSize : 0), 0);
    }, mark);
    t.diagnostic(`${sent} bytes to the ${mark}`);
    assert.ok(sent > 1e6 && sent < most, `${sent} bytes to the ${mark}`);
  };
  await assertSentBefore("menu", MOST_BYTES_TO_MENU);

  await tab.press("Enter", "Enter");
  await tab.until("the loading bar", (status) => status.cover.includes("Loading"));
  release();
  await tab.hasLoaded("music");
  await assertSentBefore("pictures", MOST_BYTES_TO_LEVEL);
  await until("music", () => page.evaluate(() => loudest > 0.01));
  await until("the story's end", () => tab.press("Enter").then(tab.status), (it) => it.screen === null);
  const start = await tab.until("the pointer", (status) => status.locked);

  await page.keyboard.down("KeyW");
  await tab.until("a step", (it) => Math.hypot(it.row - start.row, it.column - start.column) > 0.3);
  await page.keyboard.up("KeyW");
  await page.mouse.move(300, 100, { steps: 4 });
  await tab.until("a turn", (status) => status.theta !== start.theta);
  await page.mouse.down();
  await tab.until("a shot", (status) => status.rounds < start.rounds);
  await page.mouse.up();
  const colours = await page.$eval("canvas", (canvas) => {
    const picture = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(picture?.data.buffer ?? new ArrayBuffer(0))).size;
  });
  assert.ok(colours > 2000, `the picture has only ${colours} colours`);

  // As Escape does in a browser with a window.
  await page.evaluate(() => document.exitPointerLock());
  const left = await tab.shows("pause");
  await page.reload();
  await tab.hasLoaded("pictures");
  await tab.press("Enter");
  const resumed = await tab.shows(null);
  assert.deepEqual([resumed.level, resumed.rounds], [left.level, left.rounds]);
  assert.ok(resumed.tick >= left.tick && Math.hypot(resumed.row - left.row, resumed.column - left.column) < 0.2);
});

test("fullscreen follows its key, and is remembered until a gesture allows it", async (t) => {
  const tab = await Tab.open(t, browser);
  const isFullscreen = () => tab.page.evaluate(() => Boolean(document.fullscreenElement));
  await tab.page.goto(await startStaticHost(t));
  await tab.shows("title");
  await tab.press("F11");
  await until("fullscreen", isFullscreen);
  await tab.page.reload();
  await tab.shows("title");
  await tab.press("ArrowDown");
  await until("fullscreen again", isFullscreen);
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.frames();
  await tab.press("ArrowDown");
  assert.equal(await isFullscreen(), false);
});

function plugInGamepad() {
  globalThis.padButtons = [];
  const button = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const pressed = padButtons.includes(index);
    return { pressed, value: Number(pressed) };
  };
  const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0] };
  Object.assign(navigator, { getGamepads: () => [{ ...pad, buttons: Array.from({ length: 17 }, button) }] });
}

test("a gamepad works the menu", async (t) => {
  const tab = await Tab.open(t, browser);
  await tab.page.evaluateOnNewDocument(plugInGamepad);
  await tab.page.goto(await startStaticHost(t));
  await tab.shows("title");
  await tab.frames();
  await tab.page.evaluate(() => padButtons.push(0));
  await tab.shows("difficulty");
});

test("a link makes a room, a native game joins it, and a hidden tab keeps its seat", async (t) => {
  const config = join(scratch, "server.toml");
  writeFileSync(config, `[limits]\nidle_seconds = ${IDLE_SECONDS}`);
  const server = await startServer(t, "--bots", "0", "--config", config);
  const tab = await Tab.open(t, browser);
  await tab.page.goto(`${server}create?name=Ada`);
  const { invitation } = (await tab.shows("match_menu")).match;
  assert.match(invitation, /\/room\/\w{5}$/);
  assert.equal(await tab.page.evaluate(() => location.href), invitation);

  const bo = await startGame(t, "--connect", invitation, "--name", "Bo");
  /** @param {any} status */
  const seesBoth = (status) => status.match?.scores.map((/** @type {any} */ it) => it.name).sort().join() === "Ada,Bo";
  await until("both in the native game", bo, seesBoth);
  await tab.hasLoaded("music");
  await tab.page.goto(invitation);
  await tab.shows(null);
  await tab.press("KeyT");
  await tab.page.keyboard.type("Hello\n", { delay: 20 });
  await until("the chat", bo, (status) => /^Ada.*: Hello$/.test(status.match.chat));

  await tab.hasLoaded("music");
  let drops = 0;
  const network = await tab.page.createCDPSession();
  await network.on("Network.webSocketClosed", () => drops++).send("Network.enable");
  await tab.page.browserContext().newPage();
  await until("the tab to be hidden", () => tab.page.evaluate(() => document.hidden));
  const { tick } = await bo();
  await until("the server's patience to pass", bo, (status) => status.tick > tick + 60 * (IDLE_SECONDS + 2));
  const hidden = await tab.status();
  assert.ok(hidden.tick > tick + 60 * IDLE_SECONDS && !hidden.match.spectating, JSON.stringify(hidden));
  assert.equal(drops, 0);
});

test("a replay recorded natively plays to the same state hash, and opens in the player", async (t) => {
  const file = join(scratch, "native.replay");
  const recorded = await native("autoplay", "--level", "gatehouse", "--record", file);
  const { ticks } = await native("replay", file, "--verify");
  const url = await startStaticHost(t, async (path) => (path === "native.replay" ? readFileSync(file) : undefined));
  const tab = await Tab.open(t, browser);
  await tab.page.goto(`${url}?replay=native.replay`);
  await tab.until("the player", (status) => status.replay?.tick > 30 && !status.replay.caveat);
  const verdict = await tab.page.evaluate(async () => {
    const replay = await (await fetch("native.replay")).arrayBuffer();
    return JSON.parse(karakale.verify(new Uint8Array(replay)));
  });
  t.diagnostic(JSON.stringify(verdict));
  const sound = { first_difference: null, resynchronisations: 0, seek_differences: 0 };
  assert.deepEqual(verdict, { ticks, state_hash: recorded.state_hash, ...sound });
});

test("vector, scalar and native kernels paint the same pictures", async (t) => {
  const tab = await Tab.open(t, browser);
  await tab.page.goto(await startStaticHost(t));
  await tab.hasLoaded("pictures");
  await until("every picture", () => tab.page.evaluate(() => karakale.wantAllPictures()));
  // One size is painted by whole blocks and one is not.
  for (const [width, height, frames] of [[640, 360, 150], [333, 187, 500]]) {
    const expected = await native("bench", "--size", `${width}x${height}`, "--frames", `${frames}`);
    for (const simd of ["simd128", "scalar"]) {
      const { walk_hash, state_hash } = await tab.page.evaluate(
        (walk) => JSON.parse(karakale.bench(null, walk.width, walk.height, walk.frames, walk.simd)),
        { width, height, frames, simd },
      );
      assert.deepEqual([simd, walk_hash, state_hash], [simd, expected.walk_hash, expected.state_hash]);
    }
  }
});

test("a missing file, an old browser and a wrong link are each explained", async (t) => {
  const tab = await Tab.open(t, browser);
  await tab.page.goto(await startStaticHost(t, async (path) => (path.includes(".wasm") ? null : undefined)));
  await tab.until("the cause", (status) => /could not be downloaded.*wasm.*404/s.test(status.cover));

  const server = await startServer(t);
  await tab.page.goto(`${server}room/22222?name=Ada`);
  assert.match((await tab.shows("disconnected")).problem, /no room with that code/);
  await tab.page.goto(`${server}room/222`);
  await tab.until("the cause", (status) => status.note.includes("cut short or mistyped"));

  await tab.page.evaluateOnNewDocument(() => (WebAssembly.validate = () => false));
  await tab.page.goto(server);
  await tab.until("the cause", (status) => status.cover.includes("needs WebAssembly with SIMD"));
});

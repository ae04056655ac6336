// Saves, settings and replays in real Chromium: reloads, two tabs, and storage that fails.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { Tab, launch, until } from "./browser.js";
import { native, scratch, startStaticHost } from "./programs.js";

const LEVEL = "?level=toll_road";
/** A shorter game leaves no replay. */
const RECORDED_TICKS = 130;

const browser = await launch();
after(() => browser.close());

/**
 * What IndexedDB holds: each file's bytes, by its name.
 * @param {Tab} tab
 * @returns {Promise<Record<string, number[]>>}
 */
function stored(tab) {
  return tab.page.evaluate(async () => {
    /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
    const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await outcome(indexedDB.open("karakale"));
    const files = database.transaction("files").objectStore("files");
    const [names, contents] = await Promise.all([outcome(files.getAllKeys()), outcome(files.getAll())]);
    database.close();
    return Object.fromEntries(names.map((name, index) => [name, [...contents[index]]]));
  });
}

/** @param {Tab} tab */
const storedNames = async (tab) => Object.keys(await stored(tab));

/**
 * @param {Tab} tab
 * @param {string} url
 */
async function visit(tab, url) {
  await tab.page.goto(url);
  await tab.hasLoaded("pictures");
  await tab.frames();
  return tab;
}

/**
 * Another tab with the same storage.
 * @param {Tab} tab
 * @param {string} url
 */
async function beside(tab, url) {
  return visit(new Tab(await tab.page.browserContext().newPage()), url);
}

/**
 * Plays until the level is this old, and opens the menu.
 * @param {Tab} tab
 * @param {number} ticks
 */
async function playUntil(tab, ticks) {
  await tab.until("play", (status) => status.screen === null && status.tick > ticks);
  await tab.page.evaluate(() => karakale.pause());
  await tab.frames();
  return tab.shows("pause");
}

/**
 * @param {Tab} tab
 * @param {RegExp} words
 */
const hears = (tab, words) => tab.until(String(words), (status) => words.test(status.notice));

/** As a browser now and then does when a tab closes. */
function dropLastTransactions() {
  addEventListener("beforeunload", () => (IDBTransaction.prototype.commit = IDBTransaction.prototype.abort));
}

test("a link to a level goes on after a reload, and closing the tab leaves a whole replay", async (t) => {
  const url = await startStaticHost(t);
  const tab = await visit(await Tab.open(t, browser), url + LEVEL);
  const left = await playUntil(tab, 2 * RECORDED_TICKS);
  await tab.page.evaluate(dropLastTransactions);
  await visit(tab, url + LEVEL);
  assert.ok((await storedNames(tab)).some((name) => name.endsWith(".sav")));
  assert.ok((await tab.shows(null)).tick >= left.tick);
  await playUntil(tab, left.tick + RECORDED_TICKS);

  await tab.page.evaluate(dropLastTransactions);
  const other = await beside(tab, url);
  await tab.page.close({ runBeforeUnload: true });
  const verdicts = async () => {
    const replays = Object.entries(await stored(other)).filter(([name]) => name.endsWith(".replay"));
    const check = async (/** @type {[string, number[]]} */ [, bytes], /** @type {number} */ index) => {
      const file = join(scratch, `closed-${index}.replay`);
      writeFileSync(file, Buffer.from(bytes));
      return (await native("replay", file, "--verify")).complete;
    };
    return String(await Promise.all(replays.map(check)));
  };
  await until("two whole replays", verdicts, (it) => it === "true,true");
  const saves = (await storedNames(other)).filter((name) => name.endsWith(".sav"));
  assert.deepEqual(saves, ["levels/toll_road/saves/auto-1.sav"]);
});

test("two tabs keep each other's settings and games, and the newer save is continued", async (t) => {
  const url = await startStaticHost(t);
  const first = await visit(await Tab.open(t, browser), url + LEVEL);
  await playUntil(first, 0);
  const second = await beside(first, url + LEVEL);
  const { tick } = await playUntil(second, (await first.status()).tick + 60);
  // Inverts the mouse.
  await second.press("ArrowDown", "ArrowDown", "ArrowDown", "Enter", "ArrowDown", "Enter", "Escape");

  await first.page.bringToFront();
  // Forward is now I.
  await first.press("ArrowUp", "ArrowUp", "ArrowUp", "Enter", "Enter", "KeyI", "Escape", "Escape");
  const overtaken = await playUntil(first, tick + 60);
  const third = await beside(first, url + LEVEL);
  const resumed = await third.shows(null);
  assert.ok(resumed.tick >= overtaken.tick);
  assert.match(resumed.moves_with, /^I /);
  const files = await stored(third);
  assert.equal(JSON.parse(Buffer.from(files["settings.json"]).toString()).invert_look, true);
  assert.equal(Object.keys(files).filter((name) => name.endsWith(".sav")).length, 2);
});

/** With a database of its own, until the browser takes no more. */
async function fillStorage() {
  const request = indexedDB.open("ballast");
  request.onupgradeneeded = () => request.result.createObjectStore("ballast", { autoIncrement: true });
  await new Promise((resolve) => (request.onsuccess = resolve));
  for (let end = "complete"; end === "complete"; ) {
    const transaction = request.result.transaction("ballast", "readwrite");
    transaction.objectStore("ballast").add(crypto.getRandomValues(new Uint8Array(20_000)));
    end = await new Promise((resolve) => (transaction.oncomplete = transaction.onabort = ({ type }) => resolve(type)));
  }
}

test("full storage is told of, claims no save and loses no replay", async (t) => {
  const url = await startStaticHost(t);
  const tab = await Tab.open(t, browser);
  const devTools = await tab.page.createCDPSession();
  await devTools.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize: 1_000_000 });
  await visit(tab, url + LEVEL);
  await playUntil(tab, RECORDED_TICKS);
  await tab.press("ArrowUp", "Enter");
  await tab.shows("title");
  await tab.frames();
  const before = await until("the replay", () => storedNames(tab), (names) => /\.replay/.test(String(names)));
  await tab.page.evaluate(fillStorage);

  await tab.press("ArrowUp", "ArrowUp", "ArrowUp", "Enter", "Enter", "ArrowDown", "Enter");
  await hears(tab, /kept-.*storage is full/);
  assert.deepEqual(await storedNames(tab), before);
  await visit(tab, url + LEVEL);
  await tab.press("F5");
  await hears(tab, /quick\.sav: the browser's storage is full/);
  await tab.press("F9");
  await hears(tab, /no quick save/);
});

function holdStorageBack() {
  const { open } = IDBFactory.prototype;
  IDBFactory.prototype.open = function (...wishes) {
    const request = open.apply(this, wishes);
    const hold = (/** @type {Event} */ event) => {
      event.stopImmediatePropagation();
      addEventListener("answer", () => request.dispatchEvent(new Event("success")));
    };
    request.addEventListener("success", hold, { once: true });
    return request;
  };
}

test("storage that does not answer holds up nothing, and is used once it does", async (t) => {
  const tab = await Tab.open(t, browser);
  await tab.page.evaluateOnNewDocument(holdStorageBack);
  await tab.page.evaluateOnNewDocument(() => {
    navigator.storage.persist = async () => Boolean(performance.mark("asked to persist"));
  });
  await visit(tab, (await startStaticHost(t)) + LEVEL);
  await tab.shows(null);
  await tab.press("F5");
  await hears(tab, /quick\.sav: the browser's storage does not answer/);
  await tab.page.evaluate(() => dispatchEvent(new Event("answer")));
  await until("a save", () => tab.press("F5").then(tab.status), (it) => it.notice === "Quick save made.");
  await playUntil(tab, 0);
  await tab.hasLoaded("asked to persist");
});

test("a save and a replay are downloaded by the menus, and opened in another browser", async (t) => {
  const [url, downloadPath] = [await startStaticHost(t), mkdtempSync(join(scratch, "downloads-"))];
  const tab = await visit(await Tab.open(t, browser), url + LEVEL);
  const browserContextId = tab.page.browserContext().id;
  const devTools = await browser.target().createCDPSession();
  await devTools.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath, browserContextId });
  const { tick } = await playUntil(tab, RECORDED_TICKS);
  await tab.press("F5", "ArrowDown", "ArrowDown", "Enter", "ArrowDown", "ArrowDown", "Enter", "Enter");
  await tab.press("Escape", "Escape", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await tab.shows("title");
  await tab.frames();
  await tab.press("ArrowUp", "ArrowUp", "ArrowUp", "Enter", "Enter", "ArrowDown", "ArrowDown", "Enter");
  const downloaded = async () => readdirSync(downloadPath).filter((name) => /\.(sav|replay)$/.test(name));
  const [replay, save] = (await until("two files", downloaded, (names) => names.length === 2)).sort();

  const other = await visit(await Tab.open(t, browser), url);
  /** @type {(name: string, ...keys: import("puppeteer-core").KeyInput[]) => Promise<void>} */
  const pick = async (name, ...keys) => {
    const [chooser] = await Promise.all([other.page.waitForFileChooser(), other.press(...keys)]);
    await chooser.accept([join(downloadPath, name)]);
  };
  await pick(replay, "ArrowUp", "ArrowUp", "ArrowUp", "Enter", "Enter");
  await hears(other, /now in your list/);
  await other.press("Escape");
  await pick(save, "ArrowDown", "Enter");
  assert.ok((await other.shows(null)).tick >= tick);
  assert.match(String(await storedNames(other)), /replays\/kept-.*saves\/auto-1\.sav/);
});

// Keeps the game's files in IndexedDB, one record for each under its name, and in step between tabs.
// The game works on a copy in memory, and is told how each change to it has fared.

import { describe } from "./cover.js";
import { handOver, takeOver } from "./handover.js";

const [DATABASE, VERSION, FILES] = ["karakale", 1, "files"];
/** The game starts without its files after this long. They are still taken if they come. */
const START_MILLISECONDS = 5000;
/** A change that has had no answer for this long counts as refused. */
const CHANGE_MILLISECONDS = 10_000;
const SILENT = "the browser's storage does not answer";

/**
 * The game, or before it has started, what it is started with.
 * @typedef {{ restore(name: string, bytes?: Uint8Array): void }} Copy
 */

/** Set only once all of it has been read, so that no file is replaced unseen. @type {IDBDatabase | undefined} */
let database;
/** @type {Promise<void> | undefined} */
let opening;
/** Why there is no database. */
let trouble = SILENT;
/** @type {Copy | undefined} */
let copy;
/** @type {import("./karakale.js").Program | undefined} */
let game;
/** Of every file that the copy may hold. @type {Set<string>} */
const known = new Set();
/** The newest bytes of each file whose transaction is not over. @type {Map<string, Uint8Array>} */
const unanswered = new Map();
/** The game has started without its files, and still lacks them. */
let isMissed = false;
let isClosing = false;
let hasAskedToPersist = false;

/** Carries the names of the files that a tab has changed. */
const otherTabs = new BroadcastChannel(DATABASE);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {unknown} error */
function inWords(error) {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") return "the browser's storage is full";
  if (name === "SecurityError" || name === "InvalidStateError") return "the browser has closed its storage to this page";
  return `the browser's storage has failed (${describe(error).replace(/\.$/, "")})`;
}

/**
 * @param {IDBDatabase} from
 * @param {string[]} [names] All, if left out.
 */
async function read(from, names) {
  // Transactions run in order, so these are stored before the reading begins.
  if (!names) for (const [name, bytes] of takeOver()) change(from, name, bytes).catch(() => {});
  const files = from.transaction(FILES).objectStore(FILES);
  const wanted = names ?? [...new Set([...(await outcome(files.getAllKeys())).map(String), ...known])];
  const contents = await Promise.all(wanted.map((name) => outcome(files.get(name))));
  wanted.forEach((name, index) => {
    known.add(name);
    copy?.restore(name, contents[index]);
  });
}

async function connect() {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  const opened = await outcome(request);
  // The player may clear the site's data at any moment.
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
    trouble = "the browser has closed its storage to this page";
  };
  /** @type {string[]} */
  const changedMeanwhile = [];
  otherTabs.onmessage = ({ data }) => changedMeanwhile.push(...data);
  await read(opened);
  database = opened;
  otherTabs.onmessage = ({ data }) => refresh(data);
  refresh(changedMeanwhile);
  if (isMissed) game?.gainStorage();
  isMissed = false;
}

/** Never fails: without a database, each change is refused with the reason. */
function open() {
  opening ??= connect()
    .catch((error) => void (trouble = inWords(error)))
    .finally(() => (opening = undefined));
  return opening;
}

/** @param {string[]} [names] All, if left out. */
function refresh(names) {
  // If this fails, the copy stays as it was, and the next change says why.
  if (database) read(database, names).catch(() => {});
  else void open();
}

/**
 * Gives the game its files, unless they cannot be had or take too long.
 * @param {Copy} supplies
 */
export async function readFiles(supplies) {
  copy = supplies;
  await Promise.race([open(), new Promise((resolve) => setTimeout(resolve, START_MILLISECONDS))]);
}

/** @param {import("./karakale.js").Program} program */
export function keepFilesOf(program) {
  copy = game = program;
  isMissed = !database;
  if (isMissed) program.lackStorage(trouble);
  // A tab that was closing or frozen may have told nobody of its last change, or heard of none.
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("storage", ({ newValue }) => newValue && refresh());
  addEventListener("pagehide", () => {
    isClosing = true;
    handOver(unanswered);
  });
  addEventListener("pageshow", () => (isClosing = false));
}

/**
 * Resolves once the transaction is over: to nothing, or to why it failed.
 * @param {IDBTransaction} transaction
 * @returns {Promise<string | undefined>}
 */
function end(transaction) {
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      resolve(SILENT);
      // If it gets through after all, the game has to learn of it.
      transaction.addEventListener("complete", () => refresh());
    }, CHANGE_MILLISECONDS);
    transaction.oncomplete = transaction.onabort = ({ type }) => {
      clearTimeout(timer);
      resolve(type === "abort" ? inWords(transaction.error) : undefined);
    };
  });
}

/**
 * Makes one change, whole or not at all. Resolves to nothing, or to why it failed.
 * @param {IDBDatabase} within
 * @param {string} name
 * @param {Uint8Array | undefined} bytes Without any, the file is removed.
 * @param {string} [movedFrom] Is removed.
 */
async function change(within, name, bytes, movedFrom) {
  const names = movedFrom ? [name, movedFrom] : [name];
  const transaction = within.transaction(FILES, "readwrite", { durability: "strict" });
  const files = transaction.objectStore(FILES);
  known.add(name);
  if (bytes) files.put(bytes, name);
  else files.delete(name);
  if (movedFrom) files.delete(movedFrom);
  // Both at once, since the page may be closing.
  transaction.commit();
  otherTabs.postMessage(names);
  names.forEach((each) => unanswered.delete(each));
  if (bytes && !movedFrom) unanswered.set(name, bytes);
  if (isClosing) handOver(unanswered);
  const failure = await end(transaction);
  if (unanswered.get(name) === bytes) unanswered.delete(name);
  if (!failure) otherTabs.postMessage(names);
  return failure;
}

/**
 * Asks the browser not to clear the storage when the disk runs low. Some browsers put that question
 * to the player, so it waits until there is something to lose, and a pointer to answer with.
 * @param {string} name Of a file that has been stored.
 */
function askToPersist(name) {
  if (hasAskedToPersist || name === "settings.json" || name.startsWith("replays/auto-")) return;
  hasAskedToPersist = true;
  const ask = () => navigator.storage?.persist?.().catch(() => {});
  if (document.pointerLockElement) document.addEventListener("pointerlockchange", ask, { once: true });
  else void ask();
}

/**
 * The game calls this, and gets its answer later.
 * @param {number} id
 * @param {string} name
 * @param {Uint8Array | undefined} bytes
 * @param {string | undefined} movedFrom
 */
export function keepChange(id, name, bytes, movedFrom) {
  if (!database) void open();
  const answer = database ? change(database, name, bytes, movedFrom).catch(inWords) : Promise.resolve(trouble);
  void answer.then((failure) => {
    game?.settle(id, failure);
    if (!failure) askToPersist(name);
  });
}

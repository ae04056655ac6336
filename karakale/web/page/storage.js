// Keeps the game's files in IndexedDB: one record for each, under its name.

import { describe, showNote } from "./cover.js";

const [DATABASE, VERSION, FILES] = ["karakale", 1, "files"];

/** @type {IDBDatabase | undefined} */
let database;
/**
 * Each writing of a save leaves a new stamp in localStorage, which can be asked without waiting.
 * These are the stamps of the files as this tab knows them.
 * @type {Record<string, string | undefined>}
 */
let stamps = {};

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

/**
 * Nothing is written unless all was read, so no file is replaced unseen.
 * @returns {Promise<[string, Uint8Array][]>}
 */
export async function readFiles() {
  stamps = { ...localStorage };
  const opening = indexedDB.open(DATABASE, VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  const opened = await outcome(opening);
  const files = opened.transaction(FILES).objectStore(FILES);
  const [names, contents] = await Promise.all([outcome(files.getAllKeys()), outcome(files.getAll())]);
  database = opened;
  return names.map((name, index) => [String(name), contents[index]]);
}

/**
 * Whether no other tab has written the file since this one read it. If so, it is now stamped.
 * @param {string} name
 */
function claim(name) {
  const key = `${DATABASE}/${name}`;
  if ((localStorage.getItem(key) ?? undefined) !== stamps[key]) return false;
  localStorage.setItem(key, (stamps[key] = String(Math.random())));
  return true;
}

/**
 * @param {string} name
 * @param {Uint8Array | undefined} bytes Without any, the file is removed.
 */
export function keepFile(name, bytes) {
  /** @param {unknown} error */
  const warn = (error) => showNote(`The browser could not keep ${name}: ${describe(error)}`);
  if (!database) return showNote("This browser keeps no saves or settings here: they last until the page is closed.");
  try {
    const isProgress = name !== "settings.json" && !name.startsWith("replays/");
    if (isProgress && !claim(name)) {
      return showNote("Not saved: another tab has saved there since. Reload this page to go on from that save.");
    }
    const transaction = database.transaction(FILES, "readwrite");
    transaction.onabort = () => warn(transaction.error);
    if (bytes) transaction.objectStore(FILES).put(bytes, name);
    else transaction.objectStore(FILES).delete(name);
    // At once, since the page may be closing.
    transaction.commit();
  } catch (error) {
    warn(error);
  }
}

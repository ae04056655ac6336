// Fetches the program and the packs of pictures and sounds that `cargo xtask web` lists in the page.

import { Failure, describe, element, showProgress } from "./cover.js";

/** @typedef {{ url: string, bytes: number, gz: boolean }} Download */
/** @typedef {Record<"program" | "title" | "pictures" | "sounds" | "music", Download[]>} Stages */

const GZIP_FIRST_BYTE = 0x1f;
const TRIES = 3;
const RETRY_MILLISECONDS = 1000;
const STALL_MILLISECONDS = 30_000;

/** @type {Stages} */
export const stages = JSON.parse(element("downloads").textContent);

/** Where the page's files are. The address bar may later name a room instead. */
export const home = new URL("./", document.baseURI);

/** karakale-server marks the pages that it serves. */
export const server = document.querySelector("base[data-server]") ? home.href : undefined;

/** One bar for several downloads. */
export class Progress {
  #got = 0;
  #total;

  /** @param {Download[]} downloads */
  constructor(downloads) {
    this.#total = downloads.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** @param {number} bytes */
  add(bytes) {
    this.#got += bytes;
    showProgress(this.#got, this.#total);
  }
}

/**
 * A static host may not compress, so there the page takes the `.gz` twin and unpacks it.
 * @param {Download} download
 * @param {AbortSignal} signal
 */
async function open({ url, gz }, signal) {
  const takesTwin = gz && !server && Boolean(globalThis.DecompressionStream);
  const response = await fetch(new URL(takesTwin ? `${url}.gz` : url, home), { signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  if (!takesTwin) return response.body;
  // Some hosts label the twin so that the browser has unpacked it already.
  const [start, whole] = response.body.tee();
  const reader = start.getReader();
  const { value } = await reader.read();
  reader.cancel().catch(() => {});
  return value?.[0] === GZIP_FIRST_BYTE ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
}

/**
 * @param {Download} download
 * @param {Progress} [progress]
 */
async function fetchOnce(download, progress) {
  const size = download.bytes;
  const [bytes, stop] = [new Uint8Array(size), new AbortController()];
  const watch = () => setTimeout(() => stop.abort(new Error("nothing arrives")), STALL_MILLISECONDS);
  let [got, watchdog] = [0, watch()];
  try {
    const reader = (await open(download, stop.signal)).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      if (got + part.value.length > size) throw new Error("it is longer than it should be");
      bytes.set(part.value, got);
      got += part.value.length;
      progress?.add(part.value.length);
      clearTimeout(watchdog);
      watchdog = watch();
    }
    if (got < size) throw new Error("it was cut short");
    return bytes;
  } catch (error) {
    progress?.add(-got);
    throw error;
  } finally {
    clearTimeout(watchdog);
  }
}

/**
 * @param {Download} download
 * @param {Progress} [progress]
 */
export async function fetchBytes(download, progress) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await fetchOnce(download, progress);
    } catch (error) {
      const cause = `${download.url}: ${describe(error)}`;
      if (attempt === TRIES) throw new Failure("A part of the game could not be downloaded.", { cause });
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    }
  }
}

/**
 * A pack is a line of JSON that gives each file's path and size, and then the files.
 * @param {Download[]} packs
 * @param {{ supply(path: string, bytes: Uint8Array): void }} taker
 * @param {Progress} [progress]
 */
export async function fetchPacks(packs, taker, progress) {
  for (const pack of packs) {
    const bytes = await fetchBytes(pack, progress);
    let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
    /** @type {[string, number][]} */
    const files = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
    for (const [path, size] of files) {
      taker.supply(path, bytes.subarray(start, start + size));
      start += size;
    }
  }
}

// Fetches the program and the packs of pictures and sounds that `cargo xtask web` lists in the page.

import { Failure, describe, element, showProgress } from "./cover.js";

/** @typedef {{ url: string, bytes: number, gz: boolean, holds?: string }} Download */
/** @typedef {Record<"program" | "title" | "pictures" | "sounds" | "music", Download[]>} Stages */

const GZIP_FIRST_BYTE = 0x1f;
const PARTIAL_CONTENT = 206;
const RANGE_NOT_SATISFIABLE = 416;
const TRIES = 4;
/** It doubles with each try that gets no further. */
const RETRY_MILLISECONDS = 500;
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

/** One file on its way. What has arrived is kept when the line breaks, and the rest is asked for. */
class Transfer {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #parts = [];
  /** In bytes as they are sent, which may be compressed. */
  got = 0;
  /** The whole, counted likewise. */
  #length;
  #canResume = true;
  #url;
  #size;
  #progress;

  /**
   * The page takes the `.gz` twin and unpacks it, since a file that the browser unpacks cannot be resumed.
   * @param {Download} download
   * @param {Progress} [progress]
   */
  constructor({ url, bytes, gz }, progress) {
    this.#url = new URL(gz && "DecompressionStream" in globalThis ? `${url}.gz` : url, home);
    this.#size = this.#length = bytes;
    this.#progress = progress;
  }

  /** @param {number} got */
  #advanceTo(got) {
    const shown = (/** @type {number} */ bytes) => Math.round((bytes * this.#size) / this.#length);
    this.#progress?.add(shown(got) - shown(this.got));
    this.got = got;
  }

  #startOver() {
    this.#advanceTo(0);
    this.#parts = [];
  }

  /** @param {AbortSignal} signal */
  async #requestRest(signal) {
    const headers = this.got > 0 && this.#canResume ? { range: `bytes=${this.got}-` } : undefined;
    const response = await fetch(this.#url, { signal, headers });
    const refusal = response.headers.get("karakale-refusal");
    if (refusal) throw new Failure(refusal);
    if (response.status === RANGE_NOT_SATISFIABLE) this.#startOver();
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    if (response.status !== PARTIAL_CONTENT) {
      this.#startOver();
      // Some hosts label the twin so that the browser unpacks it after all.
      this.#canResume = !response.headers.has("content-encoding");
      this.#length = (this.#canResume && Number(response.headers.get("content-length"))) || this.#size;
    }
    return response.body.getReader();
  }

  async #unpack() {
    const isPacked = this.#url.pathname.endsWith(".gz") && this.#parts[0]?.[0] === GZIP_FIRST_BYTE;
    const sent = new Blob(this.#parts).stream();
    const plain = isPacked ? sent.pipeThrough(new DecompressionStream("gzip")) : sent;
    try {
      const bytes = new Uint8Array(await new Response(plain).arrayBuffer());
      if (bytes.length !== this.#size) throw new Error("it is not the length that it should be");
      return bytes;
    } catch (error) {
      this.#startOver();
      throw error;
    }
  }

  /** Gives the file. After a failure, it may be called again. */
  async finish() {
    const stop = new AbortController();
    const watch = () => setTimeout(() => stop.abort(new Error("nothing arrives")), STALL_MILLISECONDS);
    let watchdog = watch();
    try {
      const reader = await this.#requestRest(stop.signal);
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        if (this.got + part.value.length > this.#size) throw new Error("it is longer than it should be");
        this.#parts.push(part.value);
        this.#advanceTo(this.got + part.value.length);
        clearTimeout(watchdog);
        watchdog = watch();
      }
    } finally {
      clearTimeout(watchdog);
      stop.abort();
    }
    return this.#unpack();
  }
}

/**
 * Gives up only after several tries in a row that got no further.
 * @param {Download} download
 * @param {Progress} [progress]
 */
export async function fetchBytes(download, progress) {
  const transfer = new Transfer(download, progress);
  for (let fruitless = 0, furthest = 0; ; ) {
    try {
      return await transfer.finish();
    } catch (error) {
      fruitless = transfer.got > furthest ? 0 : fruitless + 1;
      furthest = Math.max(furthest, transfer.got);
      if (fruitless === TRIES) {
        const cause = `${download.url}: ${describe(error)}`;
        throw error instanceof Failure ? error : new Failure("A part of the game could not be downloaded.", { cause });
      }
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS << fruitless));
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

// Downloads the pictures that the game asks for: a pack for each texture, sky and sprite.

import { showError } from "./cover.js";
import { Progress, fetchPacks, stages } from "./downloads.js";

/** @typedef {import("./downloads.js").Download} Download */
/** @typedef {{ supply(path: string, bytes: Uint8Array): void }} Taker */

/** A browser opens six connections to a host. This leaves one for sounds and one for a match. */
const AT_ONCE = 4;

/** By the path of a picture, or of a sprite's folder. */
const packs = new Map(stages.pictures.map((pack) => [pack.holds, pack]));
/** @type {Set<Download>} What the game waits for. */
let wanted = new Set();
/** @type {Set<Download>} What it will probably need later. */
const prefetched = new Set();
/** @type {Map<Download, Promise<void>>} */
const underWay = new Map();
let progress = new Progress([]);
/** @type {Taker | undefined} */
let taker;

/** @param {Taker} program */
export function supplyPicturesTo(program) {
  taker = program;
}

/** @param {string} paths One on each line. */
function packsFor(paths) {
  const holder = (/** @type {string} */ path) => packs.get(path) ?? packs.get(path.replace(/\/[^/]*$/, ""));
  return new Set(paths.split("\n").flatMap((path) => holder(path) ?? []));
}

/**
 * A failure is shown only if the game waits. Otherwise it asks again when it needs that pack.
 * @param {Download} pack
 * @param {Taker} program
 */
async function download(pack, program) {
  try {
    await fetchPacks([pack], program);
    if (wanted.has(pack)) progress.add(pack.bytes);
  } catch (error) {
    if (wanted.has(pack)) showError(error);
  }
  [wanted, prefetched, underWay].forEach((list) => list.delete(pack));
  startDownloads();
}

function startDownloads() {
  for (const pack of [...wanted, ...prefetched]) {
    if (taker && underWay.size < AT_ONCE && !underWay.has(pack)) underWay.set(pack, download(pack, taker));
  }
}

/** @param {string} paths All that the game now waits for. */
export function wantPictures(paths) {
  const needed = packsFor(paths);
  if ([...needed].some((pack) => !wanted.has(pack))) {
    progress = new Progress([...needed]);
    progress.add(0);
  }
  wanted = needed;
  startDownloads();
}

/** @param {string} paths */
export function prefetchPictures(paths) {
  packsFor(paths).forEach((pack) => prefetched.add(pack));
  startDownloads();
}

/** Resolves when the game waits for no more. */
export async function wantedPictures() {
  while (wanted.size > 0) await Promise.race(underWay.values());
}

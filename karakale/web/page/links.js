// What the page's address asks for, and the address that the page shows during a match.

import { Failure, describe } from "./cover.js";
import { home, server } from "./downloads.js";

/** @typedef {import("./karakale.js").Program} Program */

/** The same as the game's own limit. */
const MOST_REPLAY_MIB = 64;
const ROUTE_TO_ROOM = /^(room|create)\b/i;

export const query = new URLSearchParams(location.search);

/** This page's address, with no match in it. */
const page = server ?? location.origin + location.pathname;

/**
 * Puts in the address bar what a reload needs in order to come back to the same match.
 * @param {string} invitation Empty once the player has left.
 * @param {boolean} spectate
 */
export function showMatch(invitation, spectate) {
  const isHere = server && invitation.startsWith(server) && ROUTE_TO_ROOM.test(invitation.slice(server.length));
  const wishes = [];
  if (invitation && !isHere) wishes.push(`connect=${encodeURI(invitation)}`);
  if (invitation && spectate) wishes.push("spectate");
  const url = new URL(isHere ? invitation : page);
  url.search = wishes.join("&");
  history.replaceState(null, "", url);
}

/** @param {ReadableStream<Uint8Array>} stream */
export async function readReplay(stream) {
  const reader = stream.getReader();
  const parts = [];
  for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MOST_REPLAY_MIB << 20) {
      await reader.cancel();
      throw new Failure(`That is no replay: it is larger than ${MOST_REPLAY_MIB} MiB.`);
    }
    parts.push(part.value.slice());
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** @param {string} url */
async function fetchReplay(url) {
  try {
    const response = await fetch(new URL(url, home));
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    return await readReplay(response.body);
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(`The replay could not be downloaded: ${describe(error)}.`);
  }
}

/**
 * What to do in place of showing the title, if anything.
 * @returns {((program: Program) => void | Promise<void>) | undefined}
 */
export function errand() {
  const namesRoom = server && ROUTE_TO_ROOM.test(location.pathname.slice(home.pathname.length));
  const match = query.get("connect") ?? (namesRoom ? location.origin + location.pathname : null);
  const [replay, level] = [query.get("replay"), query.get("level")];
  if (match) return (program) => program.join(match, query.has("spectate"));
  if (replay) return async (program) => program.watch(await fetchReplay(replay));
  if (level) return (program) => program.playLevel(level, query.get("difficulty") ?? "normal");
  return undefined;
}

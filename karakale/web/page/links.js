// What the page's address asks for, and the address that the page shows during a match.

import { Failure, describe } from "./cover.js";
import { home, server } from "./downloads.js";

/** @typedef {import("./karakale.js").Program} Program */

export const query = new URLSearchParams(location.search);

/** @param {string} invitation Empty once the match is over. */
export function showInvitation(invitation) {
  if (server) history.replaceState(null, "", invitation.startsWith(server) ? invitation : server);
}

/** @param {string} url */
async function fetchReplay(url) {
  try {
    const response = await fetch(new URL(url, home));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new Failure(`The replay could not be downloaded: ${describe(error)}.`);
  }
}

/**
 * What to do in place of showing the title, if anything.
 * @returns {((program: Program) => void | Promise<void>) | undefined}
 */
export function errand() {
  const namesRoom = server && /^(room|create)\b/i.test(location.pathname.slice(home.pathname.length));
  const match = query.get("connect") ?? (namesRoom ? location.origin + location.pathname : null);
  const [replay, level] = [query.get("replay"), query.get("level")];
  if (match) return (program) => program.join(match, query.has("spectate"));
  if (replay) return async (program) => program.watch(await fetchReplay(replay));
  if (level) return (program) => program.playLevel(level, query.get("difficulty") ?? "normal");
  return undefined;
}

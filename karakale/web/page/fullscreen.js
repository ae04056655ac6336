// Fullscreen, which a browser allows only at a key or a click.
//
// Where it can, the page keeps Escape for the game, and the player holds it to leave. Elsewhere the
// Escape that opens the menu ends fullscreen too, and it comes back when play goes on.

import { wantsPointer } from "./pointer.js";

/** One Escape ends fullscreen and the pointer lock within this of each other. */
const SAME_ESCAPE_MILLISECONDS = 700;

/** @type {Navigator & { keyboard?: { lock?(keys: string[]): Promise<void> } }} */
const { keyboard } = navigator;

let isWanted = false;
/** It was ended by a pause, and stays off in the menu. */
let isSuspended = false;
let pausedAt = -Infinity;

const isFullscreen = () => Boolean(document.fullscreenElement);

/** @param {boolean} wanted */
export function wantFullscreen(wanted) {
  isWanted = wanted;
  isSuspended = false;
  followFullscreen();
}

/** Call when the browser has taken the pointer from a game in play. */
export function notePause() {
  pausedAt = performance.now();
}

/** What is refused now is asked for again at the next key or click. */
export function followFullscreen() {
  if (isWanted === isFullscreen() || (isSuspended && !wantsPointer())) return;
  // Firefox and Safari keep Escape for the page by this option, and Chromium by `keyboard.lock`.
  const options = /** @type {FullscreenOptions} */ ({ keyboardLock: "browser" });
  const change = isWanted ? document.documentElement.requestFullscreen?.(options) : document.exitFullscreen();
  change?.catch(() => {});
}

/** @param {(isOn: boolean) => void} onChoice Called when the player has entered or left it. */
export function watchFullscreen(onChoice) {
  keyboard?.lock?.(["Escape"]).catch(() => {});
  addEventListener("keydown", (event) => event.key !== "Escape" && followFullscreen(), true);
  addEventListener("pointerdown", followFullscreen, true);
  document.addEventListener("fullscreenchange", () => {
    const isPause = wantsPointer() || performance.now() < pausedAt + SAME_ESCAPE_MILLISECONDS;
    isSuspended = isWanted && !isFullscreen() && isPause;
    if (isSuspended) return;
    isWanted = isFullscreen();
    onChoice(isWanted);
  });
}

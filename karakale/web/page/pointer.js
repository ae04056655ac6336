// Pointer lock. A browser ends it at Escape, and gives it back only on its own terms: not while
// Escape is down, not for a moment after, and perhaps only at another key or a click.

import { element } from "./cover.js";

/** Chromium refuses the lock for 1.25 s after the player has ended it. */
const COOL_DOWN_MILLISECONDS = 1300;
/** Some browsers also send the Escape that ended the lock, which would close the menu again. */
const ECHO_MILLISECONDS = 30;

/** @type {HTMLCanvasElement | undefined} */
let target;
let isWanted = false;
/** The lock was granted, and the page has not let go of it since. */
let isHeld = false;
let hasWorked = false;
/** A click was refused, so the lock does not work here and the game is played without it. */
let isUnavailable = false;
let wasAskedByClick = false;
let escapeIsDown = false;
let lostAt = -Infinity;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

export const hasPointer = () => Boolean(document.pointerLockElement);
export const wantsPointer = () => isWanted;
const lacksPointer = () => isWanted && !hasPointer();

/** Whether the player has been aiming with the mouse, and cannot at the moment. */
export const awaitsPointer = () => lacksPointer() && hasWorked && !isUnavailable;

/** @param {boolean} wanted */
export function wantPointer(wanted) {
  isWanted = wanted;
  if (wanted) return askForLock();
  isHeld = false;
  element("click").hidden = true;
  document.exitPointerLock?.();
}

function askForLock(byClick = false) {
  if (!lacksPointer() || escapeIsDown) return;
  wasAskedByClick = byClick;
  if (!target?.requestPointerLock) return takeRefusal();
  // Every browser also reports a refusal by an event.
  target.requestPointerLock()?.catch(() => {});
}

function takeRefusal() {
  const coolsFor = lostAt + COOL_DOWN_MILLISECONDS - performance.now();
  clearTimeout(retry);
  if (coolsFor > 0) retry = setTimeout(askForLock, coolsFor);
  else isUnavailable ||= wasAskedByClick;
  element("click").hidden = !lacksPointer() || isUnavailable;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} onLoss Called when the browser takes the pointer from a game that wants it.
 */
export function watchPointer(canvas, onLoss) {
  target = canvas;

  /** @param {KeyboardEvent} event */
  const keyDown = (event) => {
    if (event.key !== "Escape") return void (event.repeat || askForLock());
    escapeIsDown = true;
    if (event.repeat || event.timeStamp < lostAt + ECHO_MILLISECONDS) event.stopPropagation();
  };
  /** @param {KeyboardEvent} event */
  const keyUp = (event) => {
    if (event.key !== "Escape") return;
    escapeIsDown = false;
    askForLock();
  };
  /** @param {PointerEvent} event */
  const pointerDown = (event) => {
    // The click that takes the mouse fires no shot.
    if (lacksPointer() && !isUnavailable) event.stopPropagation();
    escapeIsDown = false;
    askForLock(true);
  };
  addEventListener("keydown", keyDown, true);
  addEventListener("keyup", keyUp, true);
  addEventListener("pointerdown", pointerDown, true);
  addEventListener("blur", () => (escapeIsDown = false));
  document.addEventListener("pointerlockerror", takeRefusal);
  document.addEventListener("pointerlockchange", (event) => {
    if (hasPointer()) {
      isHeld = isWanted;
      hasWorked = true;
      isUnavailable = false;
      element("click").hidden = true;
      if (!isWanted) document.exitPointerLock();
    } else if (isHeld) {
      isHeld = false;
      lostAt = event.timeStamp;
      onLoss();
    } else {
      // The page's own release can be reported after play has resumed. The player did not pause.
      askForLock();
    }
  });
  askForLock();
}

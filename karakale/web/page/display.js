// The canvas, and what a browser allows only after a click or a key: pointer lock and fullscreen.

import { hideNote, showNote } from "./cover.js";

/** One thread cannot keep up with more. A larger window is filled by stretching. */
const MOST_PIXELS = 1920 * 1200;
/** Some browsers also send the Escape that ended the lock, which would close the menu again. */
const ESCAPE_MILLISECONDS = 250;
const CLICK_NOTE = "Click to aim with the mouse";

/** @type {CanvasRenderingContext2D | null} */
let context = null;
let wantsPointer = false;
let wantsFullscreen = false;
let pointerLostAt = -Infinity;
let lockIsRefused = false;

/** The game's pixels for each of the screen's. */
export function frameScale() {
  return Math.min(1, Math.sqrt(MOST_PIXELS / (innerWidth * innerHeight)) / devicePixelRatio);
}

export const frameWidth = () => Math.round(innerWidth * devicePixelRatio * frameScale());
export const frameHeight = () => Math.round(innerHeight * devicePixelRatio * frameScale());
export const pixelRatio = () => devicePixelRatio;
export const hasPointer = () => Boolean(document.pointerLockElement);

/**
 * @param {Uint8Array<ArrayBuffer>} rgba
 * @param {number} width
 * @param {number} height
 */
export function present(rgba, width, height) {
  if (!context) return;
  const { canvas } = context;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length);
  context.putImageData(new ImageData(pixels, width, height), 0, 0);
}

/** Resolves to false if the browser says no. */
async function lockPointer() {
  try {
    await context?.canvas.requestPointerLock();
    return true;
  } catch {
    return false;
  }
}

/** @param {boolean} wanted */
export function wantPointer(wanted) {
  wantsPointer = wanted;
  if (wanted) {
    void lockPointer().then((locked) => locked || (wantsPointer && showNote(CLICK_NOTE)));
  } else {
    hideNote(CLICK_NOTE);
    document.exitPointerLock?.();
  }
}

/** @param {boolean} wanted */
export function wantFullscreen(wanted) {
  wantsFullscreen = wanted;
  followFullscreen();
}

function followFullscreen() {
  if (wantsFullscreen === Boolean(document.fullscreenElement)) return;
  const change = wantsFullscreen ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
  // It is asked for again at the next gesture.
  change?.catch(() => {});
}

/**
 * By the old way, which also works on a page that came by plain http.
 * @param {string} text
 */
export function copyText(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

/**
 * Outside play the browser keeps its shortcuts, pasting among them. In play Ctrl fires.
 * @param {KeyboardEvent} event
 */
function isForBrowser({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const isShortcut = key.length === 1 && key !== "a" && (metaKey || (ctrlKey && !altKey));
  return key === "F12" || (!wantsPointer && (isShortcut || (shiftKey && key === "Insert")));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./karakale.js").Program} program
 */
export function attach(canvas, program) {
  context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("The browser gives the page no canvas to draw on.");
  canvas.setAttribute("aria-label", "The game");
  canvas.focus();
  let holdsControl = false;
  // Where the browser does not tell the layout, the game learns it key by key.
  /** @type {Navigator & { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */ (navigator).keyboard
    ?.getLayoutMap()
    .then((layout) => layout.forEach((label, code) => program.labelKey(code, label)))
    .catch(() => {});

  /** @param {KeyboardEvent} event */
  const keyDown = (event) => {
    holdsControl = event.ctrlKey;
    const endedLock = event.key === "Escape" && event.timeStamp - pointerLostAt < ESCAPE_MILLISECONDS;
    if (endedLock || isForBrowser(event)) event.stopPropagation();
    if (event.key !== "Escape") followFullscreen();
  };
  /** @param {PointerEvent} event */
  const pointerDown = (event) => {
    followFullscreen();
    if (!wantsPointer || hasPointer()) return;
    // The click that takes the mouse fires no shot, unless taking it does not work here.
    if (!lockIsRefused) event.stopPropagation();
    void lockPointer().then((locked) => (lockIsRefused = !locked));
  };
  addEventListener("keydown", keyDown, true);
  addEventListener("keyup", (event) => (holdsControl = event.ctrlKey), true);
  addEventListener("pointerdown", pointerDown, true);
  addEventListener("paste", (event) => program.paste(event.clipboardData?.getData("text") ?? ""));
  // Firing while walking is Ctrl+W, which no page may keep for itself.
  addEventListener("beforeunload", (event) => {
    if (wantsPointer && holdsControl) event.preventDefault();
  });
  document.addEventListener("pointerlockchange", (event) => {
    if (hasPointer()) {
      hideNote(CLICK_NOTE);
      if (!wantsPointer) document.exitPointerLock();
    } else if (wantsPointer) {
      pointerLostAt = event.timeStamp;
      program.pause();
    }
  });
  document.addEventListener("fullscreenchange", () => {
    wantsFullscreen = Boolean(document.fullscreenElement);
    program.noteFullscreen(wantsFullscreen);
  });
}

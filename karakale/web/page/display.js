// The canvas, the clipboard, and the keys that the game shares with the browser.

import { followFullscreen, notePause, watchFullscreen } from "./fullscreen.js";
import { wantPointer, wantsPointer, watchPointer } from "./pointer.js";

/** One thread cannot keep up with more. A larger window is filled by stretching. */
const MOST_PIXELS = 1920 * 1200;

/** @type {CanvasRenderingContext2D | null} */
let context = null;

/** The game's pixels for each of the screen's. */
export function frameScale() {
  return Math.min(1, Math.sqrt(MOST_PIXELS / (innerWidth * innerHeight)) / devicePixelRatio);
}

export const frameWidth = () => Math.round(innerWidth * devicePixelRatio * frameScale());
export const frameHeight = () => Math.round(innerHeight * devicePixelRatio * frameScale());
export const pixelRatio = () => devicePixelRatio;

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

/**
 * Play begins or ends. The pointer is asked for first, since fullscreen uses the player's gesture up.
 * @param {boolean} playing
 */
export function setPlaying(playing) {
  wantPointer(playing);
  if (playing) followFullscreen();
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
  return key === "F12" || (!wantsPointer() && (isShortcut || (shiftKey && key === "Insert")));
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
    if (isForBrowser(event)) event.stopPropagation();
  };
  addEventListener("keydown", keyDown, true);
  addEventListener("keyup", (event) => (holdsControl = event.ctrlKey), true);
  addEventListener("paste", (event) => program.paste(event.clipboardData?.getData("text") ?? ""));
  // Firing while walking is Ctrl+W, which no page may keep for itself.
  addEventListener("beforeunload", (event) => {
    if (wantsPointer() && holdsControl) event.preventDefault();
  });
  watchPointer(canvas, () => {
    notePause();
    program.pause();
  });
  watchFullscreen((isOn) => program.noteFullscreen(isOn));
}

// A browser may drop the transactions of a tab that closes. So the tab also leaves what they were
// writing in localStorage, which takes it at once, for the next tab to store.

const PREFIX = "karakale/handover/";
/** Bytes at a time, well within what a call can take as arguments. */
const CHUNK = 8192;

/** @param {Uint8Array} bytes */
function encode(bytes) {
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    text += String.fromCharCode(...bytes.subarray(start, start + CHUNK));
  }
  return btoa(text);
}

/** @param {Map<string, Uint8Array>} files By name. */
export function handOver(files) {
  // There are only a few megabytes of room, and a save matters more than a long replay.
  for (const [name, bytes] of [...files].sort(([, one], [, other]) => one.length - other.length)) {
    try {
      localStorage.setItem(PREFIX + name, encode(bytes));
    } catch {
      // Its transaction is all that this file has.
    }
  }
}

/** @returns {[string, Uint8Array][]} Each file that was handed over and has not been taken yet. */
export function takeOver() {
  try {
    const items = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return items.map(([key, text]) => {
      localStorage.removeItem(key);
      return [key.slice(PREFIX.length), Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))];
    });
  } catch {
    // Where there is no localStorage, nothing can have been left in it.
    return [];
  }
}

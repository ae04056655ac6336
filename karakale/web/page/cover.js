// What the page itself shows: the loading bar, a failure, and short notes over the game.

const NOTE_MILLISECONDS = 6000;

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element "${id}".`);
  return found;
}

let hasFailed = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let noteTimer;

/** An error whose message is written for the player. */
export class Failure extends Error {}

/**
 * @param {number} got
 * @param {number} total
 */
export function showProgress(got, total) {
  if (hasFailed) return;
  element("bar").setAttribute("value", String(got / total));
  element("words").textContent = `Loading: ${Math.floor((100 * got) / total)}%`;
}

/** @param {boolean} covered */
export function coverGame(covered) {
  const lifts = !element("cover").hidden && !covered && !hasFailed;
  element("cover").hidden = !covered && !hasFailed;
  // A click on the cover takes the keys from the game.
  if (lifts) document.querySelector("canvas")?.focus();
}

/**
 * Only the first failure is shown, since the others follow from it.
 * @param {string} words
 * @param {string} detail
 */
export function showFailure(words, detail) {
  if (hasFailed) return;
  hasFailed = true;
  document.exitPointerLock?.();
  element("words").textContent = words;
  element("detail").textContent = detail;
  element("bar").hidden = element("note").hidden = true;
  element("again").hidden = element("cover").hidden = false;
}

/** @param {string} cause */
export function showCrash(cause) {
  showFailure("The game has stopped because of a fault. What it last saved is kept.", cause);
}

/** @param {unknown} error */
export function showError(error) {
  if (error instanceof Failure) showFailure(error.message, describe(error.cause ?? ""));
  else showCrash(describe(error));
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}

/** @param {string} text */
export function showNote(text) {
  element("note").textContent = text;
  element("note").hidden = hasFailed;
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => hideNote(text), NOTE_MILLISECONDS);
}

/** @param {string} text */
export function hideNote(text) {
  if (element("note").textContent === text) element("note").hidden = true;
}

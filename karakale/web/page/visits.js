// Keeps the game's way back into a match, as a text that only the game reads.
//
// While the tab is open it is in sessionStorage, which a reload keeps and no other tab sees. When
// the page goes away it is also left in localStorage, for whichever tab opens the link next.

const OWN = "karakale-visit";
/** In localStorage, the text follows this in the key, and the value is when it was last touched. */
const LEFT = "karakale-visit/";

/** @type {{ text: string, touched: number } | undefined} */
let own;

/**
 * With storage blocked or full, a reload joins as a new player. The saves' storage says so already.
 * @param {() => void} work
 */
function ifAllowed(work) {
  try {
    work();
  } catch (error) {
    console.warn(error);
  }
}

/** @param {string | undefined} text */
export function keepVisit(text) {
  own = text === undefined ? undefined : { text, touched: Date.now() };
  ifAllowed(() => {
    if (!own) return sessionStorage.removeItem(OWN);
    sessionStorage.setItem(OWN, JSON.stringify(own));
    localStorage.removeItem(LEFT + own.text);
  });
}

export function touchVisit() {
  keepVisit(own?.text);
}

/**
 * This tab's visit from before a reload, and then those that closed tabs left, newest first.
 * @param {number} lifetime In milliseconds. Older ones are removed.
 */
export function freeVisits(lifetime) {
  /** @type {string[]} */
  const texts = [];
  const isRecent = (/** @type {number} */ touched) => Date.now() - touched < lifetime;
  ifAllowed(() => {
    const earlier = own ? null : JSON.parse(sessionStorage.getItem(OWN) ?? "null");
    if (earlier && isRecent(earlier.touched)) texts.push(earlier.text);
    const left = Object.entries(localStorage).filter(([key]) => key.startsWith(LEFT));
    for (const [key, touched] of left.sort(([, one], [, other]) => other - one)) {
      if (isRecent(Number(touched))) texts.push(key.slice(LEFT.length));
      else localStorage.removeItem(key);
    }
  });
  return texts;
}

addEventListener("pagehide", () => ifAllowed(() => own && localStorage.setItem(LEFT + own.text, String(own.touched))));
// A page that the Back button brings out of the browser's cache goes on where it was.
addEventListener("pageshow", ({ persisted }) => persisted && touchVisit());

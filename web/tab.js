// Tells this tab from others, so that after a reload it takes back its own unsaved work.

const KEY = "ghostwood/tab";
const MOST_REMEMBERED = 50;

const [id] = crypto.getRandomValues(new Uint32Array(1));
let ids = [id];

// They are stored only while the page is away, so that a duplicate of the tab does not inherit them.
try {
  ids = [id, ...(sessionStorage.getItem(KEY)?.split(" ").map(Number) ?? [])].slice(0, MOST_REMEMBERED);
  sessionStorage.removeItem(KEY);
  addEventListener("pagehide", () => sessionStorage.setItem(KEY, ids.join(" ")));
  addEventListener("pageshow", () => sessionStorage.removeItem(KEY));
} catch {
  // Storage is blocked, so there is no earlier work either.
}

/** @returns {number} a new one for each load of the page */
export function tabId() {
  return id;
}

/**
 * @param {number} other
 * @returns {boolean} whether it is this tab's, now or before a reload
 */
export function isThisTab(other) {
  return ids.includes(other >>> 0);
}

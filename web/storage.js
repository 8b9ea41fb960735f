// The game's files, each under its path in localStorage, with a character for each byte.

import { wake } from "./wake.js";

const PREFIX = "ghostwood/";
/** Under this and its path is the time at which a level was written. */
const WRITTEN = "ghostwood-written/";
const BYTES_AT_ONCE = 8192;

let revision = 0;

/** @param {string | null} path nothing if all have changed */
function changed(path) {
  if (path?.endsWith(".json")) return;
  revision += 1;
  wake();
}

// Another tab has written.
addEventListener("storage", (event) => changed(event.key));

/** @returns {Storage | undefined} nothing where the user has blocked it */
function lasting() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/** @returns {Storage} one that lasts until the page is left */
function passing() {
  /** @type {Map<string, string>} */
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (at) => [...items.keys()][at] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => void items.set(key, text),
    removeItem: (key) => void items.delete(key),
    clear: () => items.clear(),
  };
}

const store = lasting() ?? passing();
let hasAskedToKeep = false;

/** @returns {boolean} whether what is written outlasts the page */
export function keepsFiles() {
  return lasting() !== undefined;
}

/** A browser may clear a site that has not asked. Firefox asks the user, so this waits for something to lose. */
function askToKeep() {
  if (!hasAskedToKeep && keepsFiles()) navigator.storage?.persist?.().catch(() => {});
  hasAskedToKeep = true;
}

/** @returns {number} a number that changes whenever a level file does */
export function levelsRevision() {
  return revision;
}

/**
 * @param {string} path
 * @returns {Uint8Array | undefined}
 */
export function readFile(path) {
  const text = store.getItem(PREFIX + path);
  return text == null ? undefined : Uint8Array.from(text, (byte) => byte.charCodeAt(0));
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 * @throws {Error} with words for the player, leaving the file as it was
 */
export function writeFile(path, bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE) {
    text += String.fromCharCode(...bytes.subarray(at, at + BYTES_AT_ONCE));
  }
  try {
    store.setItem(PREFIX + path, text);
  } catch {
    throw new Error("the browser's storage for this site is full");
  }
  try {
    if (path.endsWith(".ron")) store.setItem(WRITTEN + path, String(Date.now()));
  } catch {
    // The level itself is kept, and its card can do without a date.
  }
  if (path.endsWith(".ron") || path.startsWith("progress/")) askToKeep();
  changed(path);
}

/**
 * @param {string} path
 * @returns {number | undefined} in milliseconds since 1970
 */
export function writtenAt(path) {
  return Number(store.getItem(WRITTEN + path)) || undefined;
}

/**
 * It needs no room for a second copy, so that a level can be deleted when storage is nearly full.
 * @param {string} from
 * @param {string} to
 * @throws {Error} with words for the player, leaving the file as it was
 */
export function renameFile(from, to) {
  const bytes = readFile(from);
  if (!bytes) throw new Error("it is no longer there");
  removeFile(from);
  try {
    writeFile(to, bytes);
  } catch (error) {
    writeFile(from, bytes);
    throw error;
  }
}

/** @param {string} path */
export function removeFile(path) {
  if (store.getItem(PREFIX + path) == null) return;
  store.removeItem(PREFIX + path);
  store.removeItem(WRITTEN + path);
  changed(path);
}

/** @returns {string[]} */
export function listFiles() {
  const keys = Array.from({ length: store.length }, (_, at) => store.key(at) ?? "").filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => key.slice(PREFIX.length));
}

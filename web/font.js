// A Korean typeface is a quarter of the game's size again, so it is fetched only once a name needs it.

import { wake } from "./wake.js";

/** @type {Promise<void> | undefined} */
let fetching;
/** @type {Uint8Array | undefined} */
let font;

async function fetchFont() {
  const response = await fetch(new URL("korean.ttf", import.meta.url));
  if (response.ok) font = new Uint8Array(await response.arrayBuffer());
  wake();
}

/** @returns {Uint8Array | undefined} nothing until it has come. If it cannot, letters stay boxes. */
export function koreanFont() {
  fetching ??= fetchFont().catch(() => {});
  return font;
}

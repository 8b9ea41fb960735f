// Levels in, by link, paste, upload or drop, and out, by link or download.

import * as page from "./elements.js";
import { wake } from "./wake.js";

/** @typedef {{ bytes: Uint8Array, name?: string }} Delivery What has no name was pasted. */

/** One byte more than the game reads, so that it is the one to refuse a larger file. */
const MOST_BYTES = (64 << 20) + 1;

/** @type {Delivery[]} */
const deliveries = [];

/**
 * A link's code stays in the address bar until the game has it, in case the page has to be
 * reloaded. Then it goes, or a reload would lead back to it from any later level.
 * @returns {Delivery | undefined}
 */
export function takeDelivery() {
  if (!location.hash.startsWith("#gw")) return deliveries.shift();
  const bytes = new TextEncoder().encode(location.hash);
  history.replaceState(null, "", location.pathname + location.search);
  return { bytes, name: "link" };
}

/** @param {string} text */
function deliverText(text) {
  deliveries.push({ bytes: new TextEncoder().encode(text) });
  wake();
}

/** @param {File | undefined} file */
async function deliverFile(file) {
  if (!file) return;
  try {
    const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
    deliveries.push({ bytes, name: file.name });
    page.opening.close();
    wake();
  } catch {
    alert(`${file.name} could not be read. Is it a folder?`);
  }
}

/** The last text is still there, to be mended if it was refused, or else typed over. */
export function askForLevel() {
  page.upload.value = "";
  page.opening.showModal();
  page.pasted.select();
}

/** Some browsers allow this only straight after a click, and none does over plain HTTP. */
async function copy() {
  try {
    await navigator.clipboard.writeText(page.link.value);
    page.copied.textContent = "The link is copied";
  } catch {
    page.link.select();
  }
}

/** @param {string} code */
export function copyLink(code) {
  page.link.value = `${location.origin}${location.pathname}#${code}`;
  page.copied.textContent = "Copy this link";
  page.sharing.showModal();
  copy();
}

/**
 * Where that is refused, the editor's Paste button still has what was copied.
 * @param {string} text
 */
export function copyText(text) {
  navigator.clipboard?.writeText(text).catch(() => {});
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

page.open.onclick = () => page.pasted.value.trim() && deliverText(page.pasted.value);
page.choose.onclick = () => page.upload.click();
page.upload.onchange = () => deliverFile(page.upload.files?.[0]);
page.copy.onclick = copy;
page.opening.onclose = page.sharing.onclose = () => page.canvas.focus();

addEventListener("hashchange", wake);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  deliverFile(event.dataTransfer.files[0]);
});
addEventListener("paste", (event) => {
  if (page.opening.open || page.sharing.open) return;
  const file = event.clipboardData?.files[0];
  if (file) deliverFile(file);
  else deliverText(event.clipboardData?.getData("text") ?? "");
});

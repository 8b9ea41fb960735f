// The whole page fills the screen, and not just the canvas, so that the page's dialogs still show.

import { wake } from "./wake.js";

/** @returns {boolean | undefined} nothing where the browser cannot do it, as on an iPhone */
export function isFullscreen() {
  const can = document.fullscreenEnabled && "requestFullscreen" in document.documentElement;
  return can ? document.fullscreenElement !== null : undefined;
}

export function toggleFullscreen() {
  const change = isFullscreen() ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
  // If the browser refuses, the setting goes on saying Off.
  change?.catch(() => {});
}

document.addEventListener("fullscreenchange", wake);

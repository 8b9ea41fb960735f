// A gamepad sends no events for its buttons, so it is polled, and wakes the game when it changes.

import { wake } from "./wake.js";

const POLL_MILLISECONDS = 30;
/** A stick that is nearer to its middle is only drifting. */
const STICK_RESTING = 0.3;

let [timer, last] = [0, ""];

function poll() {
  const pads = navigator.getGamepads().filter((pad) => pad !== null);
  const tilt = (/** @type {number} */ axis) => Math.trunc(axis / STICK_RESTING);
  const now = String(pads.map((pad) => [pad.index, pad.buttons.map((it) => it.pressed), pad.axes.map(tilt)]));
  if (now !== last) wake();
  last = now;
  clearTimeout(timer);
  if (pads.length > 0) timer = window.setTimeout(poll, POLL_MILLISECONDS);
}

addEventListener("gamepadconnected", poll);

// The game sleeps while nothing moves, so whatever the page has for it must wake it.

/** @type {() => void} */
let listener = () => {};

/** @param {() => void} wakeGame */
export function onWake(wakeGame) {
  listener = wakeGame;
}

/** Waits for the stack to empty, as the game cannot be woken from within one of its own calls. */
export function wake() {
  queueMicrotask(() => listener());
}

// A browser lets sound begin only on a key or a tap, and the game opens its output before either.
// `game.js` takes hold of `AudioContext` as it is imported, so this must be imported before it.

const Native = globalThis.AudioContext;

if (Native) {
  globalThis.AudioContext = class extends Native {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      // After a call or a locked screen, iOS leaves it "interrupted" rather than "suspended".
      const resume = () => this.state === "running" || this.resume().catch(() => {});
      for (const input of ["keydown", "pointerup", "touchend"]) addEventListener(input, resume, { capture: true });
    }
  };
}

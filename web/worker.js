// Runs searches off the page. Its first message is the compiled solver, and the rest are questions.

import { initSync, serve } from "./solver.js";

const MILLISECONDS_PER_REPORT = 100;
/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const MOST_KEPT_BYTES = 64 << 20;

/** @type {WebAssembly.Memory} */
let memory;
let reported = 0;

/** @param {number} states */
function report(states) {
  if (performance.now() - reported < MILLISECONDS_PER_REPORT) return;
  reported = performance.now();
  postMessage({ states });
}

onmessage = (/** @type {MessageEvent<WebAssembly.Module | Uint8Array>} */ { data }) => {
  if (data instanceof Uint8Array) {
    const answer = serve(data, report);
    const reusable = memory.buffer.byteLength <= MOST_KEPT_BYTES;
    postMessage({ answer, reusable }, { transfer: [answer.buffer] });
  } else {
    memory = initSync({ module: data }).memory;
  }
};

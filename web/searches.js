// Each running search has a worker to itself, and is cancelled by ending it.

/** @typedef {{ worker?: Worker, states: number, result?: Uint8Array }} Search */
/** @typedef {{ states: number } | { answer: Uint8Array, reusable: boolean }} Report */

const MOST_IDLE = 2;
const FAILED = new Uint8Array();

/** @type {WebAssembly.Module} */
let solver;
/** @type {Worker[]} */
let idle = [];
/** @type {Map<number, Search>} */
const searches = new Map();
let latest = 0;

/** @returns {Worker} */
function hire() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  // One whose script did not load would never answer.
  worker.onerror = () => {
    idle = idle.filter((other) => other !== worker);
    for (const search of searches.values()) if (search.worker === worker) search.result = FAILED;
  };
  worker.postMessage(solver);
  return worker;
}

/**
 * The compiled solver goes to every worker, so that starting one takes no download.
 * @param {WebAssembly.Module} module
 */
export function useSolver(module) {
  solver = module;
  idle.push(hire());
}

/**
 * @param {Uint8Array} question a view of the game's memory
 * @returns {number} what the search is known by
 */
export function startSearch(question) {
  const worker = idle.pop() ?? hire();
  /** @type {Search} */
  const search = { worker, states: 0 };
  worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
    if ("states" in data) {
      search.states = data.states;
      return;
    }
    search.result = data.answer;
    if (search.worker && data.reusable && idle.length < MOST_IDLE) {
      search.worker = undefined;
      idle.push(worker);
    }
  };
  const copy = question.slice();
  worker.postMessage(copy, [copy.buffer]);
  searches.set(++latest, search);
  return latest;
}

/**
 * @param {number} id
 * @returns {number}
 */
export function statesSearched(id) {
  return searches.get(id)?.states ?? 0;
}

/**
 * @param {number} id
 * @returns {Uint8Array | undefined} nothing while it runs, and no bytes if it failed
 */
export function searchResult(id) {
  return searches.get(id)?.result;
}

/** @param {number} id */
export function endSearch(id) {
  const search = searches.get(id);
  searches.delete(id);
  if (!search) return;
  search.worker?.terminate();
  search.worker = undefined;
}

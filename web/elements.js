// The parts of index.html that scripts use.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function find(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${id}`);
}

export const canvas = find("game", HTMLCanvasElement);
export const curtain = find("curtain", HTMLDivElement);
export const loaded = find("loaded", HTMLProgressElement);
export const state = find("state", HTMLParagraphElement);
export const opening = find("opening", HTMLDialogElement);
export const pasted = find("pasted", HTMLTextAreaElement);
export const upload = find("upload", HTMLInputElement);
export const open = find("open", HTMLButtonElement);
export const choose = find("choose", HTMLButtonElement);
export const sharing = find("sharing", HTMLDialogElement);
export const copied = find("copied", HTMLHeadingElement);
export const link = find("link", HTMLTextAreaElement);
export const copy = find("copy", HTMLButtonElement);

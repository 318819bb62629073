// Where the writer is. It is in the address, so Back and a reload both work.

import { sheet } from "../common/parts.js";

/** @import { Child, Draft, Path } from "./types" */

/** @type {(() => Child) | null} */
let asking = null;

/** @param {Path} path */
export function addressOf(path) {
  return `#${path.map((step) => encodeURIComponent(step)).join("/")}`;
}

export function whereAmI() {
  try {
    return location.hash.slice(1).split("/").filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}

/** @param {Path} path */
export function go(path) {
  location.hash = addressOf(path);
}

/**
 * Move within one thing's page, which Back should not have to retrace.
 * @param {Draft} draft
 * @param {Path} path
 */
export function turnTo(draft, path) {
  history.replaceState(history.state, "", addressOf(path));
  draft.redraw();
}

/**
 * @param {Draft} draft
 * @param {string} title
 * @param {(close: () => void) => Child} body
 * @param {() => void} [closed]
 */
export function ask(draft, title, body, closed) {
  const close = () => ((asking = null), closed?.(), draft.redraw());
  asking = () => sheet(title, close, body(close));
  draft.redraw();
}

export function openSheet() {
  return asking?.();
}

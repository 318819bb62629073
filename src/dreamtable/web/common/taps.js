// One gesture, one move. After a tap, a clear patch lies under the finger for a moment and takes
// any second tap, whatever has been drawn there since. A control marked `data-repeats` has none.

import { afterShow } from "./dom.js";

const DOUBLE_TAP_MS = 450;
/** On a slow network the answer to a tap comes late, just as the finger tries again. */
const IMPATIENCE_MS = 3000;
const CONTROLS = "button, a, summary, label, .backdrop";

const patch = document.createElement("div");
patch.className = "tap-guard";
patch.onmousedown = (event) => event.preventDefault();
let timer = 0;
/** @type {{ x: number, y: number, at: number, took: string } | null} */
let tap = null;

/** @param {{ x: number, y: number }} spot */
function guard({ x, y }) {
  patch.style.left = `${x}px`;
  patch.style.top = `${y}px`;
  document.body.append(patch);
  clearTimeout(timer);
  timer = setTimeout(() => patch.remove(), DOUBLE_TAP_MS);
}

/**
 * What a tap here would press, by its words.
 * @param {{ x: number, y: number }} spot
 */
function under({ x, y }) {
  const top = document.elementsFromPoint(x, y).find((element) => element !== patch);
  return top?.closest(CONTROLS)?.textContent ?? "";
}

/** @param {MouseEvent} event */
function tapped({ target, detail, clientX: x, clientY: y }) {
  const control = /** @type {Element} */ (target).closest(CONTROLS);
  // A key press has no `detail`, and a second tap on a box or a choice does no harm.
  if (!detail || !control || control.matches("label, [data-repeats]")) return;
  if (control.matches(".backdrop") && control !== target) return;
  tap = { x, y, at: Date.now(), took: control.textContent ?? "" };
  guard(tap);
}

document.addEventListener("click", tapped, true);
document.addEventListener("pointerdown", ({ target }) => target === patch || (tap = null), true);

afterShow(() => {
  if (!tap || Date.now() - tap.at > IMPATIENCE_MS) return;
  const took = under(tap);
  if (took && took !== tap.took) guard(tap);
  tap.took = took;
});

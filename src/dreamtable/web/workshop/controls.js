// Boxes that always show what the draft holds, also after a roll or an undo.

import { afterShow, h } from "../common/dom.js";
import { msg, msgAs } from "../common/messages.js";
import { button } from "../common/parts.js";
import { within } from "./draft.js";

/** @import { Child, Draft, Path } from "./types" */

/** @type {Set<string>} */
const rolling = new Set();
/** @type {WeakMap<Element, string>} What each box held when it was last fitted to its text. */
const fitted = new WeakMap();
/** @type {Path | null} */
let wanted = null;

/** @param {Path} path */
export function idOf(path) {
  return `at-${path.map((step) => encodeURIComponent(step)).join("/")}`;
}

/**
 * Put the cursor in the first box at this path, once it has been drawn.
 * @param {Path} path
 */
export function focusOn(path) {
  wanted = path;
}

afterShow(() => {
  for (const box of /** @type {NodeListOf<any>} */ (document.querySelectorAll("[data-value]"))) {
    const { value } = box.dataset;
    if (box.type === "checkbox") box.checked = value === "true";
    else if (box.value !== value && !(box.type === "number" && box === document.activeElement))
      box.value = value;
    if (box.type === "textarea") fit(box);
  }
  const part = wanted && document.querySelector(`[data-at="${idOf(wanted)}"]`);
  if (!part) return;
  wanted = null;
  for (
    let fold = part.closest("details");
    fold;
    fold = fold.parentElement?.closest("details") ?? null
  )
    fold.open = true;
  /** @type {HTMLElement | null} */ (part.querySelector("input, textarea, select"))?.focus();
  part.scrollIntoView({ block: "nearest" });
});
addEventListener("resize", refit);
addEventListener("toggle", refit, true);

function refit() {
  document.querySelectorAll("textarea").forEach(fit);
}

/** @param {HTMLTextAreaElement} box */
function fit(box) {
  const now = `${box.clientWidth} ${box.value}`;
  if (fitted.get(box) === now) return;
  fitted.set(box, now);
  // The page must not get shorter meanwhile, or it would jump.
  const outer = /** @type {HTMLElement} */ (box.parentElement);
  outer.style.minHeight = `${outer.offsetHeight}px`;
  box.style.height = "";
  if (box.scrollHeight) box.style.height = `${box.scrollHeight + 2}px`;
  outer.style.minHeight = "";
}

/**
 * @param {string} tag
 * @param {unknown} value
 * @param {(box: HTMLInputElement) => void} change
 * @param {Record<string, any>} props
 * @param {Child[]} children
 */
export function box(tag, value, change, props, ...children) {
  const oninput = (/** @type {any} */ { target }) => change(target);
  const own = { "data-value": String(value ?? ""), autocomplete: "off", oninput };
  return h(tag, { ...own, ...props }, children);
}

/**
 * @param {[string | number, string][]} choices
 * @param {unknown} value
 * @param {(value: any) => void} change
 * @param {Record<string, any>} props
 * @param {string} [none] the label of choosing nothing
 */
export function picker(choices, value, change, props, none) {
  const all = [...(none ? [["", none]] : []), ...choices];
  // What a file names may not exist, and is shown as it is until it is mended.
  if (value != null && !all.some(([each]) => each === value)) all.push([`${value}`, `${value}`]);
  return box(
    "select",
    value,
    (select) => change(choices.find(([each]) => String(each) === select.value)?.[0]),
    props,
    all.map(([each, label]) => h("option", { key: each, value: String(each) }, label)),
  );
}

/**
 * What play needs at a path, and advice.
 * @param {Draft} draft
 * @param {Path} path
 * @param {boolean} [deep] also for all that is inside it
 */
export function notes(draft, path, deep) {
  const here = (/** @type {{ path: Path }} */ note) =>
    within(note.path, path) && (deep || note.path.length === path.length);
  const { needs, advice } = draft.verdict;
  return h(
    "div.notes",
    { id: `${idOf(path)}:notes` },
    needs.filter(here).map(({ text }) => h("p.need", null, text)),
    advice.filter(here).map(({ text }) => h("p.advice", null, text)),
  );
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {string} what is rolled, for whoever cannot see where the button is
 * @param {string} [label]
 */
export function rollButton(draft, path, what, label = msgAs("a button: roll the dice", "Roll")) {
  const id = idOf(path);
  const roll = async () => {
    rolling.add(id);
    draft.redraw();
    await draft.attempt(() =>
      draft
        .rolled(path)
        .then((value) => draft.replace(path, value))
        .finally(() => rolling.delete(id)),
    );
  };
  return button([die(), label], roll, {
    class: "roll",
    busy: rolling.has(id),
    "aria-label": msg("{action}: {what}", { action: label, what }),
  });
}

/**
 * @param {() => void} remove
 * @param {string} what
 */
export function removeButton(remove, what) {
  const label = msg("Remove");
  return button(label, remove, {
    class: "quiet small",
    "aria-label": msg("{action}: {what}", { action: label, what }),
  });
}

export function die() {
  const pips = [5.5, 9, 12.5].map((at) => h("circle", { cx: at, cy: at, r: 1.4 }));
  const face = h("rect", { x: 1, y: 1, width: 16, height: 16, rx: 3.5 });
  return h("svg.die", { viewBox: "0 0 18 18", "aria-hidden": true }, face, pips);
}

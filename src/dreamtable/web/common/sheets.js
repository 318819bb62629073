// Modal sheets. Close, Escape, a tap outside and the browser's Back each close the top one.
// They are not <dialog>s, which iOS has only from 15.4.

import { afterShow, h } from "./dom.js";
import { msg } from "./messages.js";

/** @import { Child } from "./types" */

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex='0']";

/**
 * Draw it to open it, and leave it out once `onclose` is called.
 * @param {string} title
 * @param {() => void} onclose
 * @param {Child} body
 * @param {Child} [beside] next to the close button
 * @param {Record<string, any>} [props]
 */
export function sheet(title, onclose, body, beside, props) {
  /** @param {Event} event */
  const outside = (event) => void (event.target === event.currentTarget && onclose());
  return h(
    "div.backdrop",
    { key: `${props?.role} ${title}`, onclick: outside },
    h("span", { tabindex: 0, onfocus: () => focusAt(-1) }),
    h(
      "div.sheet",
      { role: "dialog", "aria-modal": true, "aria-label": title, ...props },
      h(
        "div.sheet-head",
        null,
        h("h2", { tabindex: -1 }, title),
        beside,
        h("button.quiet.sheet-close", { type: "button", onclick: () => onclose() }, msg("Close")),
      ),
      h("div.sheet-body", null, body),
    ),
    h("span", { tabindex: 0, onfocus: () => focusAt(0) }),
  );
}

function topSheet() {
  return [...document.querySelectorAll(".sheet")].pop();
}

/**
 * Tab goes round within the sheet.
 * @param {0 | -1} end
 */
function focusAt(end) {
  const controls = /** @type {HTMLElement[]} */ ([
    ...(topSheet()?.querySelectorAll(FOCUSABLE) ?? []),
  ]);
  for (const control of end ? controls.reverse() : controls) {
    control.focus();
    if (document.activeElement === control) return;
  }
}

/** Gives whether there was one to close. */
function closeTop() {
  const close = /** @type {HTMLElement | undefined} */ (topSheet()?.querySelector(".sheet-close"));
  close?.click();
  return Boolean(close);
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) closeTop();
});

// The first sheet adds one step to the history, for Back to take. It is left there when the sheet
// closes, since going back by script could cancel a link that is being followed.
let stepAt = history.state?.sheet ? location.href : "";

addEventListener("popstate", () => {
  const cameBack = stepAt === location.href && !history.state?.sheet;
  stepAt = history.state?.sheet ? location.href : "";
  if (cameBack && !closeTop()) history.back();
});

/** @type {(HTMLElement | null)[]} What had the focus as each open sheet opened. */
const openers = [];

afterShow(() => {
  const open = document.querySelectorAll(".sheet").length;
  while (openers.length < open) openers.push(/** @type {HTMLElement} */ (document.activeElement));
  openers.splice(open)[0]?.focus({ preventScroll: true });
  const top = topSheet();
  if (!top) return;
  if (!top.contains(document.activeElement))
    top.querySelector("h2")?.focus({ preventScroll: true });
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  stepAt = location.href;
});

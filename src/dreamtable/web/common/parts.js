// Small pieces that every page uses.

import { recall, url } from "./api.js";
import { h } from "./dom.js";
import { sendForm } from "./drafts.js";
import { msg } from "./messages.js";
import "./taps.js";
import "./viewport.js";

export { sheet } from "./sheets.js";

/** @import { Child } from "./types" */

/**
 * A button. While `busy` it ignores taps but keeps its focus, which `disabled` would lose.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Record<string, any>} [props]
 */
export function button(label, action, { busy, ...props } = {}) {
  const onclick = () => void (busy || action());
  return h("button", { type: "button", "aria-disabled": busy || null, onclick, ...props }, label);
}

/**
 * A form that the browser checks, and that shows why it was refused if `submit` throws. What is
 * typed in it is kept as a draft, named by its `key` up to any full stop.
 * @param {Record<string, any>} props
 * @param {(data: FormData, form: HTMLFormElement) => Promise<unknown>} submit
 * @param {Child[]} children
 */
export function form(props, submit, ...children) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    if (element.hasAttribute("aria-busy")) return;
    const problem = /** @type {Element} */ (element.lastElementChild);
    const data = new FormData(element);
    // Older browsers ignore FormData's second argument, and before 15.4 iOS names no submitter.
    const by = /** @type {HTMLButtonElement | null} */ (event.submitter) ?? pressed;
    if (by?.form === element && by.name) data.append(by.name, by.value);
    element.setAttribute("aria-busy", "true");
    problem.textContent = "";
    try {
      await sendForm(element, () => submit(data, element));
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
      if (problem.textContent) problem.scrollIntoView({ block: "nearest" });
    } finally {
      element.removeAttribute("aria-busy");
    }
  }
  const draft = String(props.key ?? "").split(".")[0];
  const own = { onsubmit, autocomplete: "off", "data-draft": draft };
  return h("form", { ...own, ...props }, children, PROBLEM);
}

/** @type {HTMLButtonElement | null} The last button pressed. Enter in a box presses one too. */
let pressed = null;
document.addEventListener(
  "click",
  ({ target }) => (pressed = /** @type {Element} */ (target).closest("button")),
  true,
);

/**
 * Whether this key press belongs to an input method. Safari ends the composition first, and
 * leaves only the key code to tell by.
 * @param {KeyboardEvent} event
 */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

// One node, never redrawn, so that the text put into it stays.
const PROBLEM = h("p.problem", { role: "alert" });

/** @param {Record<string, any>} [props] */
export function nameField(props) {
  const input = { name: "name", required: true, maxlength: 40, value: recall("name"), ...props };
  return h("label.field", null, h("span", null, msg("Your name")), h("input", input));
}

/** @param {string} note */
export function contentNote(note) {
  const promise = msg(
    "Anyone can pause, or rule a subject out, at any time. Nobody is told who did.",
  );
  return h(
    "section.note",
    null,
    h("h2", null, msg("Before you sit down")),
    h("p", null, note),
    h("p", null, promise),
  );
}

/**
 * A whole page that says what has gone wrong and what to do.
 * @param {string} title
 * @param {string} message
 * @param {Child} [more]
 */
export function deadEnd(title, message, more) {
  const home = h("a.button", { href: url("") }, msg("Go to the front page"));
  return h(
    "main.leaf",
    null,
    h("h1", null, title),
    h("p", null, message),
    h("div.row", null, more, home),
  );
}

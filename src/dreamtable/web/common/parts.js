// Small pieces that every page uses.

import { recall, url } from "./api.js";
import { h } from "./dom.js";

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
 * A form that the browser checks, and that shows why it was refused if `submit` throws.
 * @param {Record<string, any>} props
 * @param {(data: FormData, form: HTMLFormElement) => Promise<unknown>} submit
 * @param {Child[]} children
 */
export function form(props, submit, ...children) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    if (element.ariaBusy) return;
    const problem = /** @type {Element} */ (element.lastElementChild);
    element.ariaBusy = "true";
    problem.textContent = "";
    try {
      await submit(new FormData(element, event.submitter), element);
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
      problem.scrollIntoView({ block: "nearest" });
    } finally {
      element.ariaBusy = null;
    }
  }
  return h("form", { onsubmit, autocomplete: "off", ...props }, children, PROBLEM);
}

// One node, never redrawn, so that the text put into it stays.
const PROBLEM = h("p.problem", { role: "alert" });

/** @param {Record<string, any>} [props] */
export function nameField(props) {
  const input = { name: "name", required: true, maxlength: 40, value: recall("name"), ...props };
  return h("label.field", null, h("span", null, "Your name"), h("input", input));
}

/** @param {string} note */
export function contentNote(note) {
  const promise = "Anyone can pause, or rule a subject out, at any time. Nobody is told who did.";
  return h(
    "section.note",
    null,
    h("h2", null, "Before you sit down"),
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
  const home = h("a.button", { href: url("") }, "Go to the front page");
  return h(
    "main.leaf",
    null,
    h("h1", null, title),
    h("p", null, message),
    h("div.row", null, more, home),
  );
}

/**
 * A modal sheet. Draw it to open it, and leave it out once `onclose` is called.
 * @param {string} title
 * @param {() => void} onclose
 * @param {Child} body
 * @param {Child} [beside] next to the close button
 */
export function sheet(title, onclose, body, beside) {
  /** @param {Event} event */
  const close = (event) => /** @type {Element} */ (event.target).closest("dialog")?.close();
  return h(
    "dialog.sheet",
    {
      key: title,
      "aria-label": title,
      made: (/** @type {HTMLDialogElement} */ dialog) => dialog.showModal(),
      onclick: (/** @type {Event} */ event) =>
        void (event.target === event.currentTarget && close(event)),
      onclose,
    },
    h(
      "div.sheet-head",
      null,
      h("h2", { tabindex: -1, autofocus: true }, title),
      beside,
      h("button.quiet", { type: "button", onclick: close }, "Close"),
    ),
    h("div.sheet-body", null, body),
  );
}

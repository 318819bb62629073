// What has been typed or picked in a form stays on this device until it is sent or cleared.
// A form takes part by having `data-draft`, and a control by having a name.

import { recall, remember } from "./api.js";
import { afterShow } from "./dom.js";

/**
 * @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control
 * @typedef {{ form: string, slots: Record<string, string> }} Draft
 */

const NEVER_KEPT = "[type=hidden], [type=password], [type=file], [readonly]";
const TEXT = "text ";

/** @type {WeakSet<Control>} The controls that have been given their draft. */
let filled = new WeakSet();

/** The drafts of one seat, or of a page that has none. */
export class Drafts {
  #key;

  /** @param {string} owner */
  constructor(owner) {
    this.#key = `drafts ${owner}`;
  }

  /**
   * @param {string} form
   * @returns {Draft}
   */
  get(form) {
    return { form, slots: recall(this.#key)?.[form] ?? {} };
  }

  /** @param {Draft} draft */
  set({ form, slots }) {
    const all = { ...recall(this.#key), [form]: slots };
    if (!Object.keys(slots).length) delete all[form];
    remember(this.#key, Object.keys(all).length ? all : null);
  }

  /**
   * Drop a draft that has been sent, unless it has been added to since.
   * @param {Draft} draft
   */
  drop({ form, slots }) {
    if (JSON.stringify(this.get(form).slots) === JSON.stringify(slots))
      this.set({ form, slots: {} });
  }

  /**
   * Return a draft to its form, ahead of anything typed there since.
   * @param {Draft} draft
   */
  putBack({ form, slots }) {
    const since = this.get(form).slots;
    const both = { ...slots, ...since };
    for (const [slot, text] of Object.entries(slots))
      if (slot.startsWith(TEXT) && !both[slot].includes(text))
        both[slot] = `${text}\n${both[slot]}`;
    this.set({ form, slots: both });
    filled = new WeakSet();
  }

  erase() {
    remember(this.#key, null);
    for (const form of document.forms) form.reset();
  }
}

let drafts = new Drafts(location.pathname);
/** @type {Draft | null} */
let sending = null;

/**
 * Say whose forms are about to be drawn.
 * @param {Drafts} theirs
 */
export function useDrafts(theirs) {
  drafts = theirs;
}

/**
 * Send a form. A move that `send` makes at once takes the draft with it: see `draftBeingSent`.
 * @template T
 * @param {HTMLFormElement} form
 * @param {() => Promise<T>} send
 */
export async function sendForm(form, send) {
  const owner = drafts;
  const draft = owner.get(nameOf(form));
  let sent;
  try {
    sending = draft;
    sent = send();
  } finally {
    // Still here, so no move has taken it.
    if (sending) sent = sent?.then((result) => (owner.drop(draft), result));
    sending = null;
  }
  return sent;
}

/** Take over the draft of the form that is being sent, if one is. */
export function draftBeingSent() {
  const draft = sending;
  sending = null;
  return draft;
}

/** @param {HTMLFormElement} form */
export function hasDraft(form) {
  return Object.keys(drafts.get(nameOf(form)).slots).length > 0;
}

/** @param {Draft | null} draft */
export function wordsIn(draft) {
  const texts = Object.entries(draft?.slots ?? {}).filter(([slot]) => slot.startsWith(TEXT));
  return texts.map(([, text]) => text).join("\n");
}

/**
 * Hidden values say what a form is about, such as which foe, so each has its own draft.
 * @param {HTMLFormElement} form
 */
function nameOf(form) {
  const about = [...form.querySelectorAll("input")].filter(({ type }) => type === "hidden");
  const name = form.dataset.draft || controlsOf(form).map(({ name }) => name);
  return [name, ...about.map(({ value }) => value)].join(" ");
}

/** @param {HTMLFormElement} form */
function controlsOf(form) {
  const named = form.querySelectorAll(`:is(input, textarea, select)[name]:not(${NEVER_KEPT})`);
  return /** @type {Control[]} */ ([...named]);
}

/**
 * @param {Control} control
 * @param {Control[]} controls all of its form's
 */
function slotOf(control, controls) {
  const { name, type } = control;
  if (type === "radio" || control instanceof HTMLSelectElement) return `pick ${name}`;
  if (type === "checkbox") return `tick ${name} ${control.value}`;
  const place = controls.filter((other) => other.name === name).indexOf(control);
  // A change to a figure is dropped once the figure itself has moved on.
  if (type === "number" || type === "range")
    return `figure ${name} ${place} ${control.defaultValue}`;
  return `${TEXT}${name} ${place}`;
}

/** @param {Event} event */
function keep(event) {
  const control = /** @type {HTMLInputElement} */ (event.target);
  const { form } = control;
  if (!form?.matches("[data-draft]")) return;
  const controls = controlsOf(form);
  if (!controls.includes(control)) return;
  const draft = drafts.get(nameOf(form));
  const slot = slotOf(control, controls);
  draft.slots[slot] = control.type === "checkbox" ? String(control.checked) : control.value;
  if (slot.startsWith(TEXT) && control.value === control.defaultValue) delete draft.slots[slot];
  drafts.set(draft);
}

/**
 * @param {Control} control
 * @param {string} kept
 */
function fill(control, kept) {
  if (control instanceof HTMLInputElement && ["radio", "checkbox"].includes(control.type)) {
    const wanted = kept === (control.type === "radio" ? control.value : "true");
    if (control.checked === wanted || (control.type === "radio" && !wanted)) return;
    control.checked = wanted;
  } else {
    const gone =
      control instanceof HTMLSelectElement &&
      ![...control.options].some(({ value }) => value === kept);
    if (gone || control.value === kept) return;
    control.value = control instanceof HTMLInputElement ? kept.replaceAll("\n", " ") : kept;
  }
  control.closest("details")?.setAttribute("open", "");
  // A screen that follows what is picked hears of this as it would of a tap.
  control.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("input", keep, true);

afterShow(() => {
  for (const form of document.forms) {
    const controls = form.matches("[data-draft]") ? controlsOf(form) : [];
    const fresh = controls.filter((control) => !filled.has(control));
    if (!fresh.length) continue;
    const { slots } = drafts.get(nameOf(form));
    for (const control of fresh) {
      filled.add(control);
      const kept = slots[slotOf(control, controls)];
      if (kept !== undefined) fill(control, kept);
    }
  }
});

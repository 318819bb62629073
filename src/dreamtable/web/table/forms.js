// Plain controls for any offer. A game's screen draws its own for the moves that matter most.

import { keyOf } from "../common/api.js";
import { h } from "../common/dom.js";
import { recalled } from "../common/memory.js";
import { hasDraft } from "../common/drafts.js";
import { msg } from "../common/messages.js";
import { button, form } from "../common/parts.js";
import { finalWarning } from "./confirming.js";

/** @import { Child, Field, Offer, Table, Values } from "../common/types" */

/**
 * One tap: it answers the offer or, if that has blanks to fill and no `values`, opens its form.
 * @param {Table} table
 * @param {Offer | undefined} offer nothing is drawn without one
 * @param {{ label?: Child, values?: Values } & Record<string, any>} [props]
 */
export function offerButton(table, offer, { label, values, ...props } = {}) {
  if (!offer) return null;
  const action = () =>
    offer.fields.length && !values ? openOffer(table, offer) : table.act(offer, values);
  const key = keyOf(offer) + JSON.stringify(values ?? "");
  return button(label ?? offer.label, action, { key, busy: table.busy(offer), ...props });
}

/**
 * Show an offer's form in a sheet, which closes once the move is made. It is itself the
 * deliberate act that a final offer needs.
 * @param {Table} table
 * @param {Offer} offer
 * @param {() => void} [done]
 */
export function openOffer(table, offer, done = () => table.close()) {
  openWith(table, offer, (now) => offerForm(table, now, { done, confirmed: true }));
}

/**
 * Open a sheet that follows an offer from one moment to the next.
 * @param {Table} table
 * @param {Offer} offer
 * @param {(offer: Offer) => Child} body
 */
export function openWith(table, offer, body, title = offer.label) {
  table.open(title, () => {
    const now = table.seen.offers[keyOf(offer)];
    return now
      ? body(now)
      : h(
          "p",
          null,
          table.busy(offer)
            ? msg("Sending…")
            : table.view.paused
              ? msg("This waits until play goes on.")
              : msg("The moment for this has passed."),
        );
  });
}

/**
 * @param {Table} table
 * @param {Offer} offer
 * @param {{ label?: string, done?: () => void } & Record<string, any>} [props]
 */
export function offerForm(table, offer, { label, done, ...props } = {}) {
  return answerForm(
    table,
    offer,
    { done, ...props },
    offer.hint && h("p", null, offer.hint),
    offer.fields.map((field) => control(field)),
    offer.final && props.confirmed && finalWarning(),
    h("button.primary", null, label ?? offer.label),
  );
}

/**
 * A form of your own design, whose controls are named after the offer's fields.
 * @param {Table} table
 * @param {Offer} offer
 * @param {{ done?: () => void, confirmed?: boolean } & Record<string, any>} props
 * @param {Child[]} children
 */
export function answerForm(table, offer, { done, confirmed, ...props }, ...children) {
  /** @type {(data: FormData, element: HTMLFormElement) => Promise<void>} */
  const submit = async (data, element) => {
    await table.submit(offer, valuesOf(offer, data), confirmed);
    if (!hasDraft(element)) element.reset();
    done?.();
  };
  return form({ key: keyOf(offer), ...props }, submit, children);
}

/**
 * @param {Offer} offer
 * @param {FormData} data
 */
export function valuesOf(offer, data) {
  /** @type {Values} */
  const values = {};
  for (const { name, type, remembered } of offer.fields) {
    const given = remembered ? recalled(name) : String(data.get(name) ?? "");
    if (type === "boolean") values[name] = data.has(name);
    else if (given) values[name] = type === "integer" ? Number(given) : given;
  }
  return values;
}

/**
 * A labelled control for a field.
 * @param {Field} field
 * @param {Record<string, any>} [props]
 * @param {"list"} [style] for a drop-down list however few the choices
 */
export function control(field, props, style) {
  const { name, required, choices = [] } = field;
  if (field.remembered) return null;
  const common = { name, required, ...props };
  const hint = field.hint && h("span.hint", null, field.hint);
  if (field.type === "boolean") {
    const box = h("input", { ...common, type: "checkbox", checked: field.default === true });
    return h("label.option", { key: name }, box, h("span", null, field.label, hint));
  }
  if (
    field.type === "choice" &&
    !style &&
    choices.length <= 4 &&
    (required || field.default != null)
  ) {
    return h(
      "fieldset.field",
      { key: name },
      h("legend", null, field.label),
      radios(field, common),
      hint,
    );
  }
  return h("label.field", { key: name }, h("span", null, field.label), input(field, common), hint);
}

/**
 * @param {Field} field
 * @param {Record<string, any>} common
 */
function radios({ choices = [], default: usual }, common) {
  return choices.map(({ value, label, hint }) => {
    const checked = value === usual || choices.length === 1;
    const words = h("span", null, label, hint && h("span.hint", null, hint));
    return h(
      "label.option",
      { key: value },
      h("input", { ...common, type: "radio", value, checked }),
      words,
    );
  });
}

/**
 * @param {Field} field
 * @param {Record<string, any>} common
 */
function input(field, common) {
  if (field.type === "choice") {
    const blank =
      field.default == null && h("option", { value: "" }, field.required ? msg("Choose…") : "—");
    const options = field.choices?.map(({ value, label }) =>
      h("option", { key: value, value, selected: value === field.default }, label),
    );
    return h("select", common, blank, options);
  }
  if (field.type === "integer") {
    return h("input", {
      type: "number",
      min: field.min,
      max: field.max,
      value: field.default,
      ...common,
    });
  }
  const text = { maxlength: field.max_length, ...common };
  return field.multiline ? h("textarea", { rows: 3, ...text }) : h("input", text);
}

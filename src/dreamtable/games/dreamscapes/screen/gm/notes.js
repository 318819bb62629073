// The GM's private notes, and the pack's advice.

import { h } from "../../../../web/common/dom.js";
import { msg } from "../../../../web/common/messages.js";
import { button } from "../../../../web/common/parts.js";
import { answerForm, control, offerButton, openWith } from "../../../../web/table/forms.js";
import { part } from "../parts.js";
import { secrets } from "./tools.js";

/** @import { Dream } from "../types" */

/** @param {Dream} table */
export function advice(table) {
  return h(
    "ul.kit",
    null,
    secrets(table).binder.advice.map((tip) => h("li", null, tip)),
  );
}

/** @param {Dream} table */
export function notesPage(table) {
  return [
    h("h1", null, msg("Your notes")),
    notes(table),
    part(msg("Running the game"), advice(table)),
    part(msg("The programme"), h("p.prose", null, table.view.handbook.setting)),
  ];
}

/** @param {Dream} table */
export function notes(table) {
  const offer = table.offer("note");
  const { notes: texts, note_numbers: numbers } = secrets(table);
  return [
    texts.map((text, at) => note(table, numbers[at], text)),
    offer &&
      answerForm(
        table,
        offer,
        {},
        control({ ...offer.fields[0], label: msg("Only you will see this") }),
        h("div.row", null, h("button", null, msg("Keep the note"))),
      ),
  ];
}

/**
 * @param {Dream} table
 * @param {number} number
 * @param {string} text
 */
function note(table, number, text) {
  const change = table.offer("change_note");
  const edit = () =>
    change &&
    openWith(table, change, (now) =>
      answerForm(
        table,
        now,
        { key: `change_note ${number}`, done: () => table.close() },
        h("input", { type: "hidden", name: "note", value: number }),
        control(now.fields[1], { rows: 6, made: (/** @type {any} */ box) => (box.value ||= text) }),
        h("button.primary", null, msg("Keep the change")),
      ),
    );
  return h(
    "div.jotting",
    { key: number },
    h("p.pencil.prose", null, text),
    h(
      "div.row",
      null,
      change && button(msg("Change"), edit, { class: "quiet" }),
      offerButton(table, table.offer("delete_note"), {
        label: msg("Delete"),
        values: { note: number },
        class: "quiet",
      }),
    ),
  );
}

// What people write down for themselves: private notes, and an agent's own gear.

import { h } from "../../../web/common/dom.js";
import { msg } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { answerForm, control, offerButton, openWith } from "../../../web/table/forms.js";
import { part } from "./parts.js";

/**
 * @import { Offer } from "../../../web/common/types"
 * @import { Agent, Dream } from "./types"
 */

/**
 * A player's notes, for their sheet.
 * @param {Dream} table
 */
export function ownNotes(table) {
  return table.view.private && part(msg("Your notes"), notes(table));
}

/** @param {Dream} table */
export function notes(table) {
  const offer = table.offer("note");
  const own = table.view.private;
  const { notes: texts = [], note_numbers: numbers = [] } = own?.screen ?? own ?? {};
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
  const hidden = h("input", { type: "hidden", name: "note", value: number });
  return h(
    "div.jotting",
    { key: number },
    h("p.pencil.prose", null, text),
    h(
      "div.row",
      null,
      change &&
        button(msg("Change"), () => rewrite(table, change, `change_note ${number}`, text, hidden), {
          class: "quiet",
        }),
      offerButton(table, table.offer("delete_note"), {
        label: msg("Delete"),
        values: { note: number },
        class: "quiet",
      }),
    ),
  );
}

/**
 * What an agent carries besides their equipment, which their player can rewrite.
 * @param {Dream} table
 * @param {Agent} agent
 */
export function belongings(table, { id, file: { belongings: text } }) {
  const offer = table.offer("write_gear", id);
  const label = text ? msg("Change your own gear") : msg("Add gear of your own");
  return [
    text && h("p.pencil.prose", null, text),
    offer &&
      h(
        "div.row",
        null,
        button(label, () => rewrite(table, offer, `write_gear ${id}`, text)),
      ),
  ];
}

/**
 * A form for an offer's last field, which begins as `text`.
 * @param {Dream} table
 * @param {Offer} offer
 * @param {string} key
 * @param {string} text
 * @param {import("../../../web/common/types").Child} [hidden]
 */
function rewrite(table, offer, key, text, hidden) {
  const made = (/** @type {any} */ box) => (box.value ||= text);
  openWith(table, offer, (now) =>
    answerForm(
      table,
      now,
      { key, done: () => table.close() },
      hidden,
      control(now.fields[now.fields.length - 1], { rows: 6, made }),
      h("button.primary", null, msg("Keep the change")),
    ),
  );
}

// The index cards: a player's secret one, and the one that the table shares.

import { h } from "../../../web/common/dom.js";
import { msg } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { answerForm, offerButton, openOffer } from "../../../web/table/forms.js";

/**
 * @import { Offer } from "../../../web/common/types"
 * @import { Tears } from "./types"
 */

/**
 * @param {Tears} table
 * @param {Offer} offer
 */
export function cardPicker(table, offer) {
  const choices = offer.fields[0].choices ?? [];
  const entries = choices.map(({ value, label }) => entry("apparition", value, label));
  return answerForm(
    table,
    offer,
    { class: "card-picker" },
    h(
      "div.scene",
      null,
      h(
        "fieldset.oracle.cast",
        null,
        h(
          "legend",
          null,
          h("h2", null, msg("Who will you haunt the dream as?")),
          h(
            "span.hint",
            null,
            msg("Only you will know. “You” is the {dreamer}.", { dreamer: table.view.dreamer }),
          ),
        ),
        entry("apparition", "", msg("let chance pick"), true),
        entries,
      ),
    ),
    h("div.dock", null, h("button.primary", null, msg("Write it on my card"))),
  );
}

/**
 * One line of an oracle that can be picked.
 * @param {string} name
 * @param {string} value
 * @param {string} text
 */
export function entry(name, value, text, checked = false) {
  return h(
    "label.entry",
    { key: value, class: !value && "chance" },
    h("input", { type: "radio", name, value, checked }),
    h("span", null, text),
  );
}

/**
 * The card's words are in the page only while it is held, or has been turned up.
 * @param {Tears} table
 */
export function ownCard(table) {
  const card = table.view.private?.card;
  if (!card) return null;
  const { held, turned } = table.local;
  const hold = (/** @type {boolean} */ down) => () => table.set({ held: down });
  const key = (/** @type {boolean} */ down) => (/** @type {KeyboardEvent} */ event) =>
    void ([" ", "Enter"].includes(event.key) && hold(down)());
  const change = table.offer("change_apparition");
  const face = held || turned;
  return h(
    "section.own-card",
    { "aria-label": msg("Your card") },
    h(
      "button.index-card",
      {
        type: "button",
        class: face ? "face" : "back",
        onpointerdown: hold(true),
        onpointerup: hold(false),
        onpointerleave: hold(false),
        onpointercancel: hold(false),
        onblur: hold(false),
        onkeydown: key(true),
        onkeyup: key(false),
        oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
      },
      h("span", { "aria-live": "polite" }, face ? card : msg("Your card. Hold to peek.")),
    ),
    h(
      "div.row",
      null,
      button(
        turned ? msg("Turn it face down") : msg("Leave it face up"),
        () => table.set({ turned: !turned }),
        { class: "quiet" },
      ),
      change && button(msg("Change it"), () => openOffer(table, change), { class: "quiet" }),
    ),
  );
}

/**
 * For the holder of a card that the table has taken out.
 * @param {Tears} table
 */
export function takenOut(table) {
  const change = table.offer("change_apparition");
  if (!change || !table.view.private?.card_taken_out) return null;
  return h("p.hint", { role: "status" }, change.hint, " ", offerButton(table, change));
}

/** @param {Tears} table */
export function sharedCard(table) {
  const { facts, dreamer } = table.view;
  const note = table.offer("note_fact");
  const strike = table.offer("strike_fact");
  if (!note && !facts.length) return null;
  const line = h("input", {
    name: "text",
    required: true,
    maxlength: note?.fields[0].max_length,
    "aria-label": msg("Add to the shared card"),
    placeholder: msg("A name, a place, a regret"),
  });
  return h(
    "section.shared-card",
    null,
    h("h2", null, msg("What we know of the {dreamer}", { dreamer })),
    facts.length > 0 &&
      h(
        "ul",
        null,
        facts.map(({ number, text }) =>
          h(
            "li",
            { key: number },
            h("span", null, text),
            offerButton(table, strike, {
              label: "×",
              "aria-label": msg("Strike out: {text}", { text }),
              class: "quiet",
              values: { fact: number },
            }),
          ),
        ),
      ),
    note && answerForm(table, note, { class: "inline" }, line, h("button", null, msg("Add"))),
  );
}

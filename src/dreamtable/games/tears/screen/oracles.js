// The oracles, as lists that are scratched out.

import { h } from "../../../web/common/dom.js";
import { msg } from "../../../web/common/messages.js";
import { answerForm, control, valuesOf } from "../../../web/table/forms.js";
import { byPost, showWriting } from "../../../web/table/post.js";
import { entry } from "./cards.js";

/**
 * @import { Field, Offer } from "../../../web/common/types"
 * @import { Entry, Tears } from "./types"
 */

const PHRASE_LISTS = {
  alpha: ["α", msg("alpha")],
  beta: ["β", msg("beta")],
  gamma: ["γ", msg("gamma")],
  delta: ["δ", msg("delta")],
};

/**
 * @param {Tears} table
 * @param {Offer} offer
 */
export function framing(table, offer) {
  const [trigger, phrase, opening] = offer.fields;
  const picks = table.local.picks?.offer === offer.id ? table.local.picks : {};
  const onchange = (/** @type {any} */ event) =>
    table.set({
      picks: { offer: offer.id, ...valuesOf(offer, new FormData(event.currentTarget)) },
    });
  const picked = (/** @type {Field} */ field) =>
    field.choices?.find(({ value }) => value === picks[field.name])?.label;
  const summary = [
    picked(trigger) ?? msg("a trigger by chance"),
    picked(phrase)
      ? msg("“{phrase}”", { phrase: picked(phrase) ?? "" })
      : msg("a phrase by chance"),
  ];
  return answerForm(
    table,
    offer,
    { class: "framing", onchange },
    h(
      "div.scene",
      null,
      h(
        "fieldset.oracle",
        null,
        h("legend", null, h("h2", null, msg("A trigger"))),
        entry(trigger.name, "", msg("let chance pick"), true),
        list(table.view.oracles.triggers, trigger),
      ),
      h(
        "fieldset.oracle",
        null,
        h("legend", null, h("h2", null, msg("A key phrase"))),
        entry(phrase.name, "", msg("let chance pick"), true),
        phrases(table, phrase),
      ),
      byPost(table)
        ? control(opening, { rows: 5, oninput: showWriting(table) })
        : h(
            "details",
            null,
            h("summary", null, msg("Not talking? Write how the scene opens")),
            control(opening),
          ),
    ),
    h(
      "div.dock",
      null,
      h("p.picks", null, summary.join(" · ")),
      h("button.primary", null, offer.label),
    ),
  );
}

/**
 * The lists for anyone to read.
 * @param {Tears} table
 */
export function oracles(table) {
  return h(
    "details.oracles",
    null,
    h("summary", null, msg("The oracles")),
    h(
      "div.oracle",
      null,
      h("h2", null, msg("Triggers")),
      list(table.view.oracles.triggers),
      h("h2", null, msg("Key phrases")),
      phrases(table),
    ),
  );
}

/**
 * @param {Tears} table
 * @param {Field} [field] if they are to be picked from
 */
function phrases(table, field) {
  const lists = Object.entries(PHRASE_LISTS).map(([name, [letter, called]]) => {
    const entries = table.view.oracles[name];
    const offered =
      !field ||
      entries.some(({ value }) => field.choices?.some((choice) => choice.value === value));
    return (
      offered &&
      h(
        "div.phrase-list",
        { key: name },
        h("h3", null, letter, " ", h("span.tag", null, called)),
        list(entries, field),
      )
    );
  });
  return h("div.phrase-lists", null, lists);
}

/**
 * @param {Entry[]} entries
 * @param {Field} [field]
 */
function list(entries, field) {
  return entries.map(({ value, text, struck }) => {
    if (struck)
      return h(
        "span.entry",
        { key: value },
        h("s", null, text),
        h("span.unseen", null, " ", msg("(used)")),
      );
    return field
      ? entry(field.name, value, text)
      : h("span.entry", { key: value }, h("span", null, text));
  });
}

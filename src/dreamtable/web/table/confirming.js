// The question before a move that cannot be taken back.

import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { button, sheet } from "../common/parts.js";

/**
 * @import { Child, Offer, Values } from "../common/types"
 * @typedef {{ offer: Offer, values: Values, answer: (yes: boolean) => void }} Confirming
 */

export function finalWarning() {
  return h("p.final", null, msg("This cannot be taken back."));
}

/**
 * It opens with the focus on its title, so that a second Enter agrees to nothing.
 * @param {Confirming} confirming
 * @param {Child} beside
 */
export function confirmation({ offer, values, answer }, beside) {
  const chosen = offer.fields.flatMap(({ name, label: asked, choices = [] }) =>
    choices.filter(({ value }) => value === values[name]).map((choice) => ({ ...choice, asked })),
  );
  const body = [
    h(
      "div.stack",
      { id: "to-confirm" },
      chosen.map(({ asked, label, hint }) => [
        h("p.hint", null, asked),
        h("p.chosen", null, label, hint && h("span.hint", null, hint)),
      ]),
      offer.hint && h("p", null, offer.hint),
      finalWarning(),
    ),
    h(
      "div.row.either",
      null,
      button(msg("Not now"), () => answer(false)),
      button(msg("Yes, go ahead"), () => answer(true), { class: "primary" }),
    ),
  ];
  const props = { role: "alertdialog", "aria-describedby": "to-confirm" };
  return sheet(offer.label, () => answer(false), body, beside, props);
}

// The step that the mission suggests. The server chooses it; this only draws it.

import { h } from "../../../../web/common/dom.js";
import { button } from "../../../../web/common/parts.js";
import { offerButton, openOffer } from "../../../../web/table/forms.js";
import { ownSheet } from "../choosing.js";
import { prompt } from "../moves.js";
import { openChoices } from "../parts.js";
import { secrets } from "./tools.js";

/**
 * @import { Offer } from "../../../../web/common/types"
 * @import { Dream, Prompt } from "../types"
 */

/** @param {Dream} table */
export function nextStep(table) {
  const step = secrets(table).prompt;
  if (!step) return null;
  const offer = table.seen.offers[step.offer];
  const bright =
    offer &&
    button(step.label || offer.label, () => take(table, offer, step), {
      key: step.offer + JSON.stringify(step.values),
      class: "primary",
      busy: table.busy(offer),
    });
  const besides = step.besides.map((key) => offerButton(table, table.seen.offers[key]));
  return h("div.next", null, prompt(step.text), h("div.moves", null, bright, besides));
}

/**
 * @param {Dream} table
 * @param {Offer} offer
 * @param {Prompt} step
 */
async function take(table, offer, { ask, values, mark, warn }) {
  if (offer.kind === "answer_request")
    return /** @type {HTMLElement | null} */ (document.querySelector(".ringing textarea"))?.focus();
  if (ask) return (ownSheet(table, offer) ?? (() => openChoices(table, offer, { by: ask })))();
  if (warn) return openOffer(table, offer);
  if ((await table.act(offer, values)) && mark) turnTo(table, mark);
}

/**
 * Bring a part of the script into view, to be read aloud.
 * @param {Dream} table
 * @param {string} mark
 */
function turnTo(table, mark) {
  table.set({ tab: null });
  requestAnimationFrame(() =>
    document
      .querySelector(`[data-mark="${CSS.escape(mark)}"]`)
      ?.scrollIntoView({ block: "nearest" }),
  );
}

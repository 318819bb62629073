// The GM's private notes, and the pack's advice.

import { h } from "../../../../web/common/dom.js";
import { msg } from "../../../../web/common/messages.js";
import { campaignButton } from "../campaign.js";
import { notes } from "../notes.js";
import { part } from "../parts.js";
import { planButton } from "./plan.js";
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
    h("div.row", null, campaignButton(table), planButton(table)),
    notes(table),
    part(msg("Running the game"), advice(table)),
    part(msg("The programme"), h("p.prose", null, table.view.handbook.setting)),
  ];
}

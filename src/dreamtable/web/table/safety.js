// The pause, lines and veils. Nothing here says, or stores, who asked.

import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { offerButton, offerForm } from "./forms.js";

/** @import { Table } from "../common/types" */

/** @param {Table} table */
export function pauseButton(table) {
  return offerButton(table, table.offer("pause"), { class: "pause" });
}

/**
 * @param {Table} table
 * @param {boolean} [covered] whether a shared phone is between players
 */
export function pauseScreen(table, covered) {
  const advice = msg(
    "Someone has asked for a pause. Nobody needs to say who, or why. Take a breath, change what needs changing, and go on when everyone is ready.",
  );
  return h(
    "section.paused.column",
    null,
    h("h1", null, msg("Paused")),
    h("p", null, advice),
    offerButton(table, table.offer("resume"), { class: "primary" }),
    !table.display && !covered && safetyTools(table, "h2"),
  );
}

/** @param {Table} table */
export function openSafety(table) {
  table.open(msg("Lines and veils"), () => safetyTools(table, "h3"));
}

/** @param {Table} table */
export function boundaries(table) {
  const drawn = table.view.boundaries.map(({ kind, text }) =>
    h("li", null, h("span.tag", null, kind === "line" ? msg("line") : msg("veil")), " ", text),
  );
  return drawn.length > 0 && h("ul.boundaries", null, drawn);
}

/**
 * Not on a shared phone, where the next player would read it and know who had asked.
 * @param {Table} table
 */
export function reassure(table) {
  if (table.seen.held.length < 2) table.tell(msg("Done. Nobody is told who asked."));
}

/**
 * @param {Table} table
 * @param {string} heading
 */
function safetyTools(table, heading) {
  const tools = table.offers.filter(({ group, fields }) => group === "safety" && fields.length);
  tools.sort((a, b) => b.kind.localeCompare(a.kind));
  return [
    tools.length > 0 && h("p.hint", null, msg("The server keeps no record of who uses these.")),
    boundaries(table),
    tools.map((offer) =>
      h(
        "section.stack",
        { key: offer.kind },
        h(heading, null, offer.label),
        offerForm(table, offer, {
          label: msg("Send anonymously"),
          done: () => reassure(table),
        }),
      ),
    ),
  ];
}

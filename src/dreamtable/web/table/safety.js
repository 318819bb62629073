// The pause, lines and veils. Nothing here says, or stores, who asked.

import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { answerForm, offerButton, offerForm } from "./forms.js";

/** @import { Offer, Table } from "../common/types" */

const TABLE_TOOLS = ["rule_out", "set_boundary"];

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
  const { boundaries, safety } = table.view;
  const drawn = boundaries.map(({ kind, text, note }) =>
    h(
      "li",
      null,
      h("span.tag", null, kind === "line" ? msg("line") : msg("veil")),
      " ",
      text,
      h("span.hint", null, note),
    ),
  );
  const topics = safety.ruled_out.map(({ label }) => label).join(" · ");
  if (topics) drawn.unshift(h("li", null, h("span.tag", null, msg("ruled out")), " ", topics));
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
  const all = table.offers.filter(({ group, fields }) => group === "safety" && fields.length);
  const tools = [
    ...TABLE_TOOLS.flatMap((wanted) => all.filter(({ kind }) => kind === wanted)),
    ...all.filter(({ kind }) => !TABLE_TOOLS.includes(kind)),
  ];
  const { note } = table.view.safety;
  /** @param {Offer} offer */
  const section = (offer) =>
    h(
      "section.stack",
      { key: offer.kind },
      h(heading, null, offer.label),
      offer.kind === "set_boundary" && boundaries(table),
      offer.kind === "rule_out"
        ? checklist(table, offer)
        : offerForm(table, offer, { label: msg("Send anonymously"), done: () => reassure(table) }),
    );
  return [
    tools.length > 0 && h("p.hint", null, msg("The server keeps no record of who uses these.")),
    note && h("p", null, note),
    !tools.length && boundaries(table),
    tools.map(section),
  ];
}

/**
 * @param {Table} table
 * @param {Offer} offer a box for each topic, which is ticked for good if its default is true
 */
function checklist(table, offer) {
  const boxes = offer.fields.map(({ name, label, default: settled }) =>
    h(
      "label.option",
      { key: `${name} ${settled}` },
      h("input", { type: "checkbox", ...(settled ? { checked: true, disabled: true } : { name }) }),
      h("span", null, label),
    ),
  );
  // Once a topic is ticked the button comes into view, so that nobody leaves without sending it.
  const onchange = (/** @type {any} */ { currentTarget }) =>
    table.set({ ticked: Boolean(currentTarget.querySelector(":checked:enabled")) });
  const done = () => (table.set({ ticked: false }), reassure(table));
  return answerForm(
    table,
    offer,
    { class: table.local.ticked && "tall-form", onchange, done },
    h("p", null, offer.hint),
    h("div.checklist", { role: "group", "aria-label": offer.label }, boxes),
    h("button.primary", null, msg("Rule these out")),
  );
}

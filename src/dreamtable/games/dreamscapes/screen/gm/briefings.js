// The briefings: who has each, and the buttons to release and recall it.

import { h } from "../../../../web/common/dom.js";
import { listed, msg, rich } from "../../../../web/common/messages.js";
import { button } from "../../../../web/common/parts.js";
import { offerButton } from "../../../../web/table/forms.js";
import { memo } from "../casefile.js";
import { choicesOf, fieldOf, stamp } from "../parts.js";
import { secrets, tool } from "./tools.js";

/** @import { Dream } from "../types" */

/** @param {Dream} table */
export function briefingsPage(table) {
  const all = Object.entries(secrets(table).binder.briefings)
    .sort(([, a], [, b]) => a.stage - b.stage)
    .map(([id, { title }]) => card(table, id, title));
  const about = all.length
    ? msg(
        "These make the programme stranger, a little at a time. Two or three a mission is plenty.",
      )
    : msg("This pack has no briefings.");
  return [h("p.hint", null, about), all];
}

/** @param {Dream} table */
export function dueBriefing(table) {
  const { due_briefing: id, binder } = secrets(table);
  return (
    id && card(table, id, msg("Next briefing: {title}", { title: binder.briefings[id].title }))
  );
}

/**
 * @param {Dream} table
 * @param {string} id
 * @param {string} heading
 */
function card(table, id, heading) {
  const { binder, briefed } = secrets(table);
  const briefing = binder.briefings[id];
  const [release, recall] = [table.offer("release_briefing"), table.offer("recall_briefing")];
  /** @param {typeof release} offer */
  const has = (offer) => choicesOf(offer, "briefing").some(({ value }) => value === id);
  const holders = choicesOf(recall, "reader").filter(({ value }) => briefed[value]?.includes(id));
  const onPaper = holders.some(({ value }) => table.view.private?.agents.includes(value));
  const given = { briefing: id };
  const released = rich("{stamp} Held by {names}.", {
    stamp: stamp(msg("Released"), "small"),
    names: listed(holders.map(({ label }) => label)),
  });
  return h(
    "section.card",
    { key: id, "aria-label": briefing.title },
    h("h2", null, heading),
    briefing.when && h("p.pencil", null, briefing.when),
    holders.length > 0 && h("p", null, released),
    h(
      "div.row",
      null,
      button(onPaper ? msg("Show it to a paper player") : msg("Read it"), () =>
        table.open(msg("Briefing"), () =>
          memo(table, { ...briefing, picture: briefing.picture ?? null }),
        ),
      ),
      has(release) && [
        offerButton(table, release, {
          label: msg("Release to all"),
          values: { ...given, to: String(fieldOf(release, "to")?.default) },
        }),
        choicesOf(release, "to").length > 2 &&
          tool(table, "release_briefing", {
            label: msg("To one"),
            title: msg("Who gets {title}?", { title: briefing.title }),
            by: "to",
            given,
          }),
      ],
      has(recall) &&
        tool(table, "recall_briefing", {
          label: msg("Recall"),
          title: msg("Recall {title}", { title: briefing.title }),
          given,
        }),
    ),
  );
}

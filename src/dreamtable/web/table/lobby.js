// Before play: who is here, the invitation, the options, and the start.

import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { button } from "../common/parts.js";
import { answerForm, control, offerButton } from "./forms.js";
import { openRules, workshopLink } from "./menu.js";
import { wayToPlay } from "./post.js";
import { boundaries, openSafety } from "./safety.js";
import { seatList } from "./seats.js";
import { invitation, openInvitation, openSharingDevice } from "./sharing.js";

/** @import { Screen, Table } from "../common/types" */

/**
 * @param {Table} table
 * @param {Screen} screen
 */
export function lobby(table, screen) {
  const { view } = table;
  const seated = Boolean(view.you);
  const hosting = view.you === view.host;
  const inviting =
    seated && h("section.stack", null, h("h2", null, msg("Invite the others")), invitation(table));
  const seats = h(
    "section.stack",
    null,
    h("h2", null, msg("At the table")),
    seatList(table),
    h(
      "div.row",
      null,
      offerButton(table, table.offer("add_stand_in")),
      seated &&
        !view.locked &&
        button(msg("Add a player on this device"), () => openSharingDevice(table)),
    ),
  );
  return h(
    "div.lobby",
    null,
    table.seen.untranslated && h("p.note", null, table.seen.untranslated),
    screen.lobby(table),
    h(
      "div.lobby-columns",
      null,
      hosting ? [inviting, seats] : [seats, inviting],
      options(table),
      safety(table),
    ),
    start(table),
  );
}

/** @param {Table} table */
function options(table) {
  const settings = Object.entries(table.view.settings);
  return h(
    "section.stack",
    null,
    h("h2", null, msg("Table options")),
    wayToPlay(table),
    h(
      "dl.settings",
      null,
      settings.map(([label, value]) => h("div", null, h("dt", null, label), h("dd", null, value))),
    ),
    h(
      "div.row",
      null,
      offerButton(table, table.offer("set_options"), { label: msg("Change options") }),
      button(msg("Read the rules"), () => openRules(table)),
      workshopLink(table),
    ),
  );
}

/** @param {Table} table */
function safety(table) {
  return h(
    "section.stack",
    null,
    h("h2", null, msg("Lines and veils")),
    boundaries(table) ||
      h(
        "p.hint",
        null,
        msg(
          "Is there a subject that you want left out, or kept off stage? Say so here, with no name attached.",
        ),
      ),
    table.view.you &&
      h(
        "div.row",
        null,
        button(msg("Rule something out"), () => openSafety(table)),
      ),
  );
}

/** @param {Table} table */
function waiting(table) {
  const { view } = table;
  // The game's own part of the lobby is asking for something, and may need the dock.
  if (table.offers.some(({ group }) => group === "turn")) return null;
  if (view.you !== view.host)
    return h(
      "p.dock.hint",
      null,
      msg("{name} will start the game.", { name: table.name(view.host) }),
    );
  if (view.seats.length > 1)
    return h("p.dock.hint", null, msg("You can start once the others are ready."));
  return h(
    "div.dock",
    null,
    button(msg("Invite the others"), () => openInvitation(table), { class: "primary" }),
  );
}

/** @param {Table} table */
function start(table) {
  const offer = table.offer("start");
  if (!offer) return waiting(table);
  const go = h("button.primary", null, offer.label);
  // Lists, not rows of radio buttons, so that the start stays small enough to keep in view.
  const fields = offer.fields.map((field) => control(field, {}, "list"));
  return answerForm(table, offer, { class: "dock start" }, fields, go);
}

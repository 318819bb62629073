// Who is at the table.

import { h } from "../common/dom.js";
import { msg, plural } from "../common/messages.js";
import { offerButton } from "./forms.js";

/** @import { Table } from "../common/types" */

/** @param {Table} table */
export function seatList(table) {
  const { view } = table;
  const move = table.offer("move_seat");
  const remove = view.stage === "lobby" ? table.offer("remove_seat") : undefined;
  return h(
    "ol.seats",
    { "aria-label": msg("Seats, in order") },
    view.seats.map(({ id, name, stand_in, vacant }, at) => {
      const here = table.seen.present.includes(id);
      const marks = [
        id === view.you && msg("you"),
        id === view.gm ? msg("GM") : id === view.host && msg("host"),
        vacant ? msg("seat open") : stand_in ? msg("stand-in") : !here && msg("away"),
      ];
      const earlier = {
        label: "↑",
        "aria-label": msg("Move {name} up", { name }),
        class: "quiet",
        values: { seat: id, place: at },
      };
      const gone = {
        label: "×",
        "aria-label": msg("Remove {name}", { name }),
        class: "quiet",
        values: { seat: id },
      };
      return h(
        "li",
        { key: id, class: (here || stand_in) && "here" },
        h("span.who", null, name, " ", h("span.hint", null, marks.filter(Boolean).join(" · "))),
        stand_in && offerButton(table, remove, gone),
        at > 0 && offerButton(table, move, earlier),
      );
    }),
  );
}

/**
 * Whose agreement is still wanted.
 * @param {string} names
 * @param {number} needed
 * @param {number} asked how many the names are
 */
export function waitingFor(names, needed, asked) {
  return needed < asked
    ? plural("Waiting for one of {names}.", "Waiting for {n} of {names}.", needed, { names })
    : msg("Waiting for {names}.", { names });
}

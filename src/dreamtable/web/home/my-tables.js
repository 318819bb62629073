// The tables that this browser sits at, each with enough to tell it from the others.

import { url } from "../common/api.js";
import { h } from "../common/dom.js";
import { ago, listed, msg } from "../common/messages.js";

/** @import { Summary } from "../common/types" */

/** @param {Summary[]} tables */
export function myTables(tables) {
  return (
    tables.length > 0 &&
    h("section.mine", null, h("h2", null, msg("Your tables")), h("ul", null, tables.map(myTable)))
  );
}

/** @param {Summary} table */
function myTable(table) {
  const playing = table.stage === "playing";
  const yours = playing && table.your_turn;
  const game = [...new Set([table.title, table.pack])];
  const [heading, ...rest] = table.name ? [table.name, ...game] : game;
  const waiting = playing && !yours && table.waiting_on.length > 0;
  const lines = [
    [...rest, listed(table.players)],
    [
      msg("Last played {when}", { when: ago(table.last_played) }),
      waiting && msg("Waiting for {names}", { names: listed(table.waiting_on) }),
    ],
  ];
  return h(
    "li",
    null,
    h(
      "a",
      { href: url(`t/${table.table}`) },
      h(
        "span",
        null,
        heading,
        lines.map((parts) => h("span.hint", null, parts.filter(Boolean).join(" · "))),
      ),
      h("span.tag", { class: yours && "yours" }, yours ? msg("Your turn") : table.status),
    ),
  );
}

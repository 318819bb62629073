// Letting go of a seat on this device, or of the whole table.

import { forgetTable, request, url } from "../common/api.js";
import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { button } from "../common/parts.js";

/** @import { Table } from "../common/types" */

/**
 * Any other seats that this device holds stay.
 * @param {Table} table
 */
export function openForgetting(table) {
  const seat = String(table.view.you);
  const shared = table.seen.held.length > 1;
  const warning = msg(
    "{name} keeps the seat, but this device will no longer open it. Its return words still will, so be sure that you have them.",
    { name: table.name(seat) },
  );
  confirming(table, msg("Forget this seat"), warning, async () => {
    await request(table.route("keys"), undefined, "DELETE");
    forgetTable(table.id, shared ? seat : undefined);
    if (shared) table.switchTo("");
    else location.assign(url(""));
  });
}

/** @param {Table} table */
export function openDeleting(table) {
  const warning = msg(
    "The game and its journal are deleted for everyone, for good. Save a keepsake first if you want one.",
  );
  confirming(table, msg("Delete the table"), warning, async () => {
    await request(table.path, undefined, "DELETE");
    forgetTable(table.id);
    location.assign(url(""));
  });
}

/**
 * @param {Table} table
 * @param {string} title
 * @param {string} warning
 * @param {() => Promise<void>} action
 */
function confirming(table, title, warning, action) {
  const go = () => table.attempt(action);
  table.open(title, () => [h("p", null, warning), button(title, go, { class: "grave" })]);
}

// One device, several players: a cover goes up between them.

import { h } from "../common/dom.js";
import { button } from "../common/parts.js";

/** @import { Table } from "../common/types" */

/** @type {string | null} Who play was last waiting on; null until the page has loaded. */
let waitedOn = null;
let covered = false;

/**
 * Whether the page is covered: after loading, and when the move passes to another player here.
 * @param {Table} table
 */
export function isCovered(table) {
  const { waiting_on, you, stage } = table.view;
  const { held } = table.seen;
  if (held.length < 2 || !you) {
    waitedOn = "";
    return (covered = false);
  }
  const passed = !waiting_on.includes(you) && waiting_on.some((seat) => held.includes(seat));
  if (stage !== "lobby" && (waitedOn === null || (passed && waitedOn !== waiting_on.join())))
    covered = true;
  waitedOn = waiting_on.join();
  return covered;
}

/** @param {Table} table */
export function passButton(table) {
  const pass = () => ((covered = true), table.redraw());
  const { you } = table.view;
  return (
    you &&
    table.seen.held.length > 1 &&
    button(`${table.name(you)} ⇄`, pass, {
      class: "quiet pass",
      "aria-label": `${table.name(you)}: pass the device`,
    })
  );
}

/** @param {Table} table */
export function cover(table) {
  const { held } = table.seen;
  const next = table.view.waiting_on.find((seat) => held.includes(seat));
  /** @param {string} seat */
  function take(seat) {
    covered = false;
    table.switchTo(seat);
  }
  const order = [...held].sort((a, b) => Number(b === next) - Number(a === next));
  return h(
    "section.cover.column",
    null,
    h("h1", null, next ? `Pass the device to ${table.name(next)}` : "Pass the device"),
    h("p.hint", null, "The next screen can show secrets. Everyone else, look away."),
    order.map((seat) =>
      button(`I am ${table.name(seat)}`, () => take(seat), {
        key: seat,
        class: seat === next && "primary",
      }),
    ),
  );
}

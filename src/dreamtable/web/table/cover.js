// One device, several players: a cover goes up between them.

import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { button } from "../common/parts.js";

/** @import { Screen, Table } from "../common/types" */

/** @type {string | null} Who play was last waiting on; null until the page has loaded. */
let waitedOn = null;
let stageWas = "";
let covered = false;

/**
 * Whether the page is covered: after loading, when the move passes to another player here, and at
 * the ending. It waits for as long as the screen is one that everybody may see.
 * @param {Table} table
 * @param {Screen} screen
 */
export function isCovered(table, screen) {
  const { waiting_on, you, stage } = table.view;
  const { held } = table.seen;
  if (held.length < 2 || !you) {
    waitedOn = "";
    stageWas = stage;
    return (covered = false);
  }
  if (!covered && screen.forEveryone?.(table)) return false;
  const passed = !waiting_on.includes(you) && waiting_on.some((seat) => held.includes(seat));
  if (stage !== "lobby" && (waitedOn === null || (passed && waitedOn !== waiting_on.join())))
    putUp(table);
  if (stage === "ended" && stageWas !== stage) putUp(table);
  waitedOn = waiting_on.join();
  stageWas = stage;
  return covered;
}

/**
 * A notice would tell the next player what the last one did.
 * @param {Table} table
 */
function putUp(table) {
  covered = true;
  table.notice = "";
  table.close();
}

/** @param {Table} table */
export function passButton(table) {
  const pass = () => putUp(table);
  const { you } = table.view;
  return (
    you &&
    table.seen.held.length > 1 &&
    button(`${table.name(you)} ⇄`, pass, {
      class: "quiet pass",
      "aria-label": msg("{name}: pass the device", { name: table.name(you) }),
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
    h(
      "h1",
      null,
      next ? msg("Pass the device to {name}", { name: table.name(next) }) : msg("Pass the device"),
    ),
    h("p.hint", null, msg("The next screen can show secrets. Everyone else, look away.")),
    order.map((seat) =>
      button(msg("I am {name}", { name: table.name(seat) }), () => take(seat), {
        key: seat,
        class: seat === next && "primary",
      }),
    ),
  );
}

// Control's telephone. It rings on the phone of the one player whom she wants.

import { recall, remember } from "../../../web/common/api.js";
import { h } from "../../../web/common/dom.js";
import { msg } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { tone } from "../../../web/table/sound.js";

/** @import { Dream } from "./types" */

const HANDSET = "M3 13q0-9 21-9t21 9v3h-11v-5q-10-3-20 0v5h-11z";
const CRADLE = "M17 14h3v4h8v-4h3v5q9 6 10 19h-34q1-13 10-19z";
/** She lets it ring this many times, and then holds the line. */
const RINGS = 4;

/** @type {{ call: string, timer: number } | null} */
let bell = null;

/** @param {Dream} table */
function answeredKey(table) {
  return `telephone ${table.id} ${table.view.you}`;
}

/**
 * The calls of this mission that this player has not picked up.
 * @param {Dream} table
 */
function calls(table) {
  const { you, gm, phase } = table.view;
  if (!you || you === gm || phase !== "mission") return [];
  const { journal } = table.link;
  const answered = recall(answeredKey(table)) ?? 0;
  /** @type {typeof journal} */
  const waiting = [];
  for (let at = journal.length - 1; journal[at]?.n > answered; at--) {
    const line = journal[at];
    if (line.kind === "mission" && !line.struck) break;
    if (line.data?.rings === you && !line.struck) waiting.unshift(line);
  }
  return waiting;
}

/** @param {Dream} table */
export function telephone(table) {
  const waiting = calls(table);
  const latest = waiting.at(-1);
  if (!latest) return null;
  const numbers = waiting.map(({ n }) => n);
  // Read from the journal at each drawing, so that words which are undone or erased go from here too.
  const heard = () =>
    h(
      "ol.report",
      null,
      table.link.journal
        .filter(({ n, struck }) => numbers.includes(n) && !struck)
        .map(({ n, text }) => h("li", { key: n, "data-kind": "control" }, text)),
    );
  const pickUp = () => {
    remember(answeredKey(table), latest.n);
    table.open(msg("Control is on the line"), () => [
      heard(),
      button(msg("Hang up"), () => table.close(), { class: "primary" }),
    ]);
  };
  const set = h(
    "svg",
    { viewBox: "0 0 48 40", "aria-hidden": true },
    h("path", { d: HANDSET }),
    h("path", { d: CRADLE }),
    h("circle", { cx: 24, cy: 28, r: 5 }),
  );
  return button([h("i", null, set), msg("The telephone is ringing. Pick it up")], pickUp, {
    key: latest.n,
    class: "telephone",
    vars: { rings: RINGS },
  });
}

/**
 * @param {Dream} table
 * @param {AudioContext | null} out
 */
export function ring(table, out) {
  const latest = out && !table.view.paused && calls(table).at(-1);
  const call = latest ? `${table.view.you} ${latest.n}` : "";
  if (call === (bell?.call ?? "")) return;
  clearTimeout(bell?.timer);
  bell = null;
  if (!out || !call) return;
  /** @param {number} left */
  const peal = (left) => {
    // Two bursts of a clapper between two bells.
    for (const burst of [0, 0.6])
      for (let at = 0; at < 8; at++)
        tone(out, {
          pitch: at % 2 ? 1320 : 1090,
          seconds: 0.16,
          volume: 0.06,
          delay: burst + at / 20,
        });
    bell = { call, timer: left > 1 ? setTimeout(() => peal(left - 1), 3000) : 0 };
  };
  peal(RINGS);
}

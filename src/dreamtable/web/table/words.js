// A seat's return words: fetching them, and seeing that its player keeps them.

import { newId, recall, remember } from "../common/api.js";
import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { button } from "../common/parts.js";
import { copyable, linkTo } from "./sharing.js";

/**
 * @import { Table } from "../common/types"
 * @typedef {{ id?: string, known?: string, kept?: boolean }} Note what this device knows of them
 */

/**
 * This device has just been given a seat. Unless its words were just typed, they are shown next.
 * @param {string} id the table's
 * @param {string} seat
 * @param {string} [typed]
 */
export function arrived(id, seat, typed) {
  remember(`seat ${id}`, seat, sessionStorage);
  const key = `words ${id} ${seat}`;
  remember(key, typed ? { known: typed, kept: true } : { ...recall(key), kept: false });
  remember(`just sat ${id}`, typed ? null : "show", sessionStorage);
}

/**
 * The words open by themselves on sitting down. After that a banner asks, until they are kept.
 * @param {Table} table
 */
export function wordsReminder(table) {
  if (!table.view.you || note(table).kept) return null;
  const justSat = recall(`just sat ${table.id}`, sessionStorage);
  if (justSat === "alone") return null;
  if (justSat) {
    remember(`just sat ${table.id}`, null, sessionStorage);
    queueMicrotask(() => openWords(table, "if new"));
  }
  return h(
    "div.banner.reminder",
    { key: "words" },
    h("p", null, msg("Keep this seat.")),
    button(msg("Get your return words"), () => openWords(table)),
  );
}

/**
 * @param {Table} table
 * @param {"if new" | "replace"} [how]
 */
export function openWords(table, how) {
  const replace = how === "replace";
  const seat = table.view.you;
  // The id is stored first, so that a lost reply gives the same words again.
  const { id = newId(), known = "" } = replace ? {} : note(table);
  setNote(table, { id, known });
  return table.attempt(async () => {
    const { words } = await table.request("words", { id, known, replace });
    // The phone may have been passed meanwhile.
    if (table.link.seen?.seat !== seat) return;
    if (!words && how === "if new") return (setNote(table, { kept: true }), table.redraw());
    const body = () => (words ? shown(table, words) : madeElsewhere(table));
    table.open(msg("Your return words"), body);
  });
}

/**
 * @param {Table} table
 * @param {string} words
 */
function shown(table, words) {
  const { you, owner } = table.view;
  const hostKey = you === owner && recall(`host key ${table.id}`, sessionStorage);
  return [
    h("p", null, msg("Take a screenshot, or write them down. Show nobody: they open your seat.")),
    h("p.to-keep", { translate: "no" }, words),
    copyable(table, msg("Return words"), words, true),
    h(
      "p.hint",
      null,
      msg(
        "On another phone, in another browser or at a new address, open the invite and type them in. Your secrets come with you.",
      ),
    ),
    hostKey && [
      h("p", null, msg("As the host, keep this link too. It cuts off a device that you lose.")),
      copyable(table, msg("Host key"), linkTo(table, `#seat=${hostKey}`)),
    ],
    keptButton(table, msg("I have kept them")),
    button(msg("Someone saw them: make new ones"), () => openWords(table, "replace"), {
      class: "quiet",
    }),
  ];
}

/** @param {Table} table */
function madeElsewhere(table) {
  return [
    h(
      "p",
      null,
      msg(
        "Your words were shown on another device, and they still work. If you have lost them, new ones can take their place.",
      ),
    ),
    keptButton(table, msg("I still have them")),
    button(msg("Make new ones"), () => openWords(table, "replace")),
  ];
}

/**
 * @param {Table} table
 * @param {string} label
 */
function keptButton(table, label) {
  const kept = () => (setNote(table, { kept: true }), table.close());
  return button(label, kept, { class: "primary" });
}

/**
 * @param {Table} table
 * @returns {Note}
 */
function note(table) {
  return recall(`words ${table.id} ${table.view.you}`) ?? {};
}

/**
 * @param {Table} table
 * @param {Note} changes
 */
function setNote(table, changes) {
  remember(`words ${table.id} ${table.view.you}`, { ...note(table), ...changes });
}

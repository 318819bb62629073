// Getting a player's attention: the tab's title, a chime, a screen reader, and what they missed.

import { recall, remember } from "../common/api.js";
import { h, render } from "../common/dom.js";
import { listed, msg, plural } from "../common/messages.js";
import { button } from "../common/parts.js";
import { spoken } from "./journal.js";
import { audio, tone } from "./sound.js";

/** @import { Entry, Table } from "../common/types" */

const LONGEST_ANNOUNCEMENT = 160;
const MOST_RECAPPED = 6;
const AWAY_MS = 60_000;

const announcer = document.body.appendChild(document.createElement("div"));
announcer.className = "unseen";
announcer.setAttribute("role", "log");
/** @type {Entry[]} */
let announced = [];
let titled = "";

/**
 * Read each new line out once, in short. What has left the journal, as when it is erased or the
 * device is passed on, leaves here too.
 * @param {Entry[]} lines
 * @param {Entry[]} journal
 */
export function announce(lines, journal) {
  announced = [
    ...announced.filter((line) => journal.includes(line)),
    ...lines.slice(-MOST_RECAPPED),
  ].slice(-20);
  const short = (/** @type {string} */ text) => {
    const letters = [...text]; // So that no emoji or language tag is cut in half.
    if (letters.length <= LONGEST_ANNOUNCEMENT) return text;
    return `${letters.slice(0, LONGEST_ANNOUNCEMENT - 1).join("")}…`;
  };
  render(
    announcer,
    announced.map((line) => h("p", { key: line.n }, short(spoken(line)))),
  );
}

/** @param {Table} table */
export function callForTurn(table) {
  const { view } = table;
  const mine =
    view.stage === "playing" &&
    !view.paused &&
    view.you !== null &&
    view.waiting_on.includes(view.you);
  const asked = view.question?.asked.includes(view.you ?? "");
  const { title } = view;
  const yours = mine ? msg("● Your turn · {title}", { title }) : title;
  const wanted = asked ? msg("● You are asked · {title}", { title }) : yours;
  // Only when it changes, or a browser's own translation of it would be thrown away.
  if (wanted !== titled) document.title = titled = wanted;
  // Remembered, so that a reload or a second tab does not ring again.
  const key = `called ${table.id} ${view.you}`;
  const called = Boolean(mine || asked);
  if (called === Boolean(recall(key))) return;
  remember(key, called || null);
  const out = audio();
  if (called && out)
    [660, 880].forEach((pitch, at) => tone(out, { pitch, seconds: 0.9, delay: at * 0.16 }));
}

/**
 * Note how far this player has read. After a while away, hold on to where they had got to.
 * @param {Table} table
 */
export function keepPlace(table) {
  if (document.hidden || !table.link.live) return;
  const key = placeKey(table.id, table.view.you);
  const read = recall(key);
  const n = table.link.journal.at(-1)?.n ?? 0;
  if (read && read.n < n && Date.now() - read.at > AWAY_MS) table.local.missed = [read.n, n];
  remember(key, { n, at: Date.now() });
}

/**
 * Time on another of a table's pages is not time away from it.
 * @param {string} id
 * @param {string} seat
 */
export function stillHere(id, seat) {
  const read = recall(placeKey(id, seat));
  if (read) remember(placeKey(id, seat), { ...read, at: Date.now() });
}

/**
 * @param {string} id
 * @param {string | null} seat
 */
function placeKey(id, seat) {
  return `read ${id} ${seat}`;
}

/** @param {Table} table */
export function whileAway(table) {
  if (!table.local.missed) return null;
  const [from, to] = table.local.missed;
  const lines = table.link.journal
    .filter(({ n, struck }) => n > from && n <= to && !struck)
    .slice(-MOST_RECAPPED);
  const more = to - from - lines.length;
  return h(
    "section.recap",
    null,
    h("h2", null, msg("Since you were here")),
    more > 0 &&
      h(
        "p.hint",
        null,
        plural(
          "{n} more before these, in the journal.",
          "{n} more before these, in the journal.",
          more,
        ),
      ),
    h(
      "ul",
      null,
      lines.map((line) => h("li", null, spoken(line))),
    ),
    h("p.hint", null, waitingFor(table)),
    button(msg("Carry on"), () => table.set({ missed: null })),
  );
}

/** @param {Table} table */
export function waitingFor(table) {
  const { waiting_on, you } = table.view;
  const others = waiting_on.filter((seat) => seat !== you).map((seat) => table.name(seat));
  const names = listed(others);
  if (others.length === waiting_on.length) return names && msg("Waiting for {names}.", { names });
  return names ? msg("Waiting for you, and for {names}.", { names }) : msg("Waiting for you.");
}

// Play by post: the story is the main screen, and the game's own is a tap away.

import { h } from "../common/dom.js";
import { listed, LOCALE, msg, plural } from "../common/messages.js";
import { button } from "../common/parts.js";
import { answerForm, offerButton, openWith } from "./forms.js";

/** @import { Child, Entry, Offer, Screen, Table } from "../common/types" */

const CLOCK = new Intl.DateTimeFormat(LOCALE, { hour: "numeric", minute: "2-digit" });
const DAY = new Intl.DateTimeFormat(LOCALE, { weekday: "long", day: "numeric", month: "long" });
/** The turn and the mark on a mended line say these already. */
const UNTOLD = ["over", "mended"];

/** @param {Table} table */
export function byPost({ view }) {
  return view.options.play === "post" && view.stage !== "lobby";
}

/**
 * The host's choice in the lobby. The other options stay as they are.
 * @param {Table} table
 */
export function wayToPlay(table) {
  const offer = table.offer("set_options");
  const field = offer?.fields.find(({ name }) => name === "play");
  if (!field) return null;
  const ways = field.choices?.map(({ value, label, hint }) =>
    offerButton(table, offer, {
      label: [h("span", null, label), h("span.hint", null, hint)],
      values: { play: value },
      "aria-pressed": value === field.default,
      busy: value === field.default || (offer && table.busy(offer)),
    }),
  );
  return h("div.way-to-play", { role: "group", "aria-label": field.label }, ways);
}

/**
 * Choose between the story and the game's screen, where there is room for only one.
 * @param {Table} table
 * @param {Screen} screen
 */
export function chooseScreen(table, screen) {
  const { local, view } = table;
  if (local.stage !== view.stage) local.reading = view.stage === "playing";
  // Whoever left the story to make a move goes back to it once that is made.
  if (local.errand && !table.offers.some(({ id }) => id === local.errand) && !view.paused)
    Object.assign(local, { errand: null, reading: view.stage === "playing" });
  if (screen.forEveryone?.(table)) local.reading = false;
  local.stage = view.stage;
}

/**
 * @param {Table} table
 * @param {number} unread
 */
export function tabs(table, unread) {
  /** @type {(label: string, reading: boolean) => Child} */
  const tab = (label, reading) =>
    button(label, () => table.set({ reading, errand: null }), {
      "aria-pressed": reading === Boolean(table.local.reading),
    });
  const story = unread
    ? plural("The story · {n} new", "The story · {n} new", unread)
    : msg("The story");
  return h("footer.ticker.sides", null, tab(story, true), tab(msg("The table"), false));
}

/**
 * The lines, under their days, with a mark where this reader left off.
 * @param {Table} table
 * @param {(entry: Entry) => Child} line
 */
export function dialogue(table, line) {
  const told = table.link.journal.filter(({ kind }) => !UNTOLD.includes(kind));
  const [read = Infinity] = table.local.missed ?? [];
  const unread = told.find(({ n }) => n > read);
  const mend = table.offer("mend");
  const words = mend?.fields[0].default;
  const own = told.filter((each) => each.seat === table.view.you && !each.private);
  const last = own.filter(({ text }) => text === words).pop();
  let dayBefore = "";
  return told.map((entry) => {
    const day = entry.at ? new Date(entry.at * 1000).toDateString() : dayBefore;
    const dawned = day !== dayBefore;
    dayBefore = day;
    return [
      entry === unread && h("li.divider.unread", { key: read }, msg("Since you were here")),
      dawned && h("li.divider", { key: `day ${entry.n}` }, DAY.format(new Date(day))),
      line(entry),
      mend && entry === last && h("li.mend", null, mendButton(table, mend)),
    ];
  });
}

/**
 * Who played the speaker, when, and whether the line has been mended.
 * @param {Entry} entry
 * @param {Table} table
 */
export function byline({ at, name, character, mended, kind, n }, { link: { journal } }) {
  // The lines of one move have one time.
  if (!at || (!name && journal[n - journal[0].n - 1]?.at === at)) return null;
  const when = new Date(at * 1000);
  return h(
    "span.line-facts",
    null,
    character && h("span", null, name, " "),
    kind === "chat" && h("span", null, msg("out of character"), " "),
    mended && h("span", null, msg("mended"), " "),
    h("time", { datetime: when.toISOString() }, CLOCK.format(when), " "),
  );
}

/**
 * @param {Table} table
 * @param {Offer} offer
 */
function mendButton(table, offer) {
  /** @param {Offer} now */
  const body = (now) => {
    const [{ name, label, max_length, default: words }] = now.fields;
    const box = h("textarea", { name, rows: 6, required: true, maxlength: max_length }, `${words}`);
    return answerForm(
      table,
      now,
      { key: now.id, done: () => table.close() },
      // So that a change to one line is never the draft for the next.
      h("input", { type: "hidden", value: now.id }),
      h("label.field", null, h("span", null, label), box),
      h("p.hint", null, now.hint),
      h("button.primary", null, msg("Mend it")),
    );
  };
  return button(offer.label, () => openWith(table, offer, body), { class: "quiet" });
}

/**
 * What the game wants of this player, at the end of the story.
 * @param {Table} table
 * @param {Screen} screen
 */
export function atHand(table, screen) {
  const { gm, you } = table.view;
  // A GM always has a next step. It is pressing only when no writing is wanted instead.
  const writes =
    table.offer("over")?.group === "turn" || !table.view.waiting_on.includes(you ?? "");
  const due =
    !(you === gm && writes) &&
    !table.offer("take_back_seat") &&
    table.offers.find(({ group, place }) => group === "turn" && place !== "post");
  const go = (/** @type {Offer} */ { id, label }) =>
    button(msg("Your move: {move}", { move: label }), () =>
      table.set({ reading: false, errand: id }),
    );
  const shown = screen.atHand?.(table) || (due && go(due));
  return shown && h("div.at-hand", null, shown);
}

/**
 * Whose turn it is, or who is writing.
 * @param {Table} table
 */
export function turnNews(table) {
  const { waiting_on, you } = table.view;
  const names = (/** @type {string[]} */ seats) => listed(seats.map((seat) => table.name(seat)));
  const writers = [...table.link.writing.keys()];
  const mine = waiting_on.includes(you ?? "");
  const waiting =
    waiting_on.length > 0 && msg("Waiting for {names}.", { names: names(waiting_on) });
  const writing =
    writers.length > 0 &&
    plural("{names} is writing…", "{names} are writing…", writers.length, {
      names: names(writers),
    });
  return h(
    "p.whose-turn",
    { class: mine && "mine" },
    h("span", { role: "status" }, mine ? msg("Your turn.") : waiting),
    writing && h("span.writing", null, writing),
  );
}

/**
 * A listener for a box whose words everyone will read. Never give it to any other.
 * @param {Table} table
 */
export function showWriting(table) {
  return byPost(table) && (() => table.link.showWriting());
}

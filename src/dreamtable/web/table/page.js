// The frame round a game's screen: the bar, the banners, the journal and any open sheet.

import { h } from "../common/dom.js";
import { listed, msg, plural } from "../common/messages.js";
import { button, sheet } from "../common/parts.js";
import { whileAway } from "./attention.js";
import { confirmation } from "./confirming.js";
import { cover, isCovered, passButton } from "./cover.js";
import { offerButton } from "./forms.js";
import { journal, spoken } from "./journal.js";
import { lobby } from "./lobby.js";
import { openMenu } from "./menu.js";
import { picturesInView, picturesOnDisplay } from "./pictures.js";
import { byPost, chooseScreen, tabs } from "./post.js";
import { noticesBanner } from "./notices.js";
import { addressChanged } from "./reach.js";
import { pauseButton, pauseScreen } from "./safety.js";
import { noticeLeave } from "./saving.js";
import { waitingFor } from "./seats.js";
import { openInvitation, openSeatLink } from "./sharing.js";
import { wordsReminder } from "./words.js";

/** @import { Screen, Table } from "../common/types" */

/**
 * @param {Table} table
 * @param {Screen} screen
 */
export function page(table, screen) {
  const { view } = table;
  if (table.display) {
    const pictures = !view.paused && picturesOnDisplay(table);
    return h(
      "main.display",
      { class: pictures && "pictured" },
      connection(table),
      view.paused ? pauseScreen(table) : screen.display(table),
      pictures,
    );
  }
  const covered = isCovered(table, screen);
  const post = !covered && byPost(table);
  if (post) chooseScreen(table, screen);
  const reading = table.local.reading && !view.paused && "reading";
  const game = () => (view.stage === "lobby" ? lobby(table, screen) : screen.play(table));
  return h(
    "div.table",
    {
      key: view.you,
      class: covered ? "covered" : [reading, post && "post"].filter(Boolean).join(" "),
    },
    bar(table, covered),
    h(
      "main",
      { tabindex: 0 },
      view.paused && pauseScreen(table, covered),
      // Hidden, not removed, so that a pause costs nobody what they were typing.
      h(
        "div.stage",
        { hidden: view.paused && !covered },
        covered ? cover(table) : [!post && whileAway(table), picturesInView(table), game()],
      ),
    ),
    !covered && [journal(table, screen), ticker(table)],
    table.sheet && !covered && openSheet(table, table.sheet),
    table.confirming && confirmation(table.confirming, pauseButton(table)),
  );
}

/**
 * @param {Table} table
 * @param {boolean} covered
 */
function bar(table, covered) {
  return h(
    "header.top",
    null,
    h(
      "div.bar",
      null,
      (!covered && passButton(table)) || h("span.title", null, table.view.title),
      h(
        "span.signal",
        { class: table.link.live && "live" },
        h("span", null, table.link.live ? msg("Live") : msg("Offline")),
      ),
      pauseButton(table),
      !covered && button(msg("Menu"), () => openMenu(table), { class: "quiet" }),
    ),
    connection(table),
    h("div", { role: "alert" }, !table.sheet && !covered && [notice(table), returned(table)]),
    question(table),
    standing(table),
    !covered && addressChanged(table, () => openInvitation(table)),
    !covered && wordsReminder(table),
    !covered && noticesBanner(table),
  );
}

/** @param {Table} table */
function connection(table) {
  const { live, trouble, unsent } = table.link;
  const waiting = unsent.length
    ? msg("Reconnecting… What you did is kept, and will be sent.")
    : msg("Reconnecting… Nothing is lost.");
  const news = live ? trouble : waiting;
  return h("div.connection", { role: "status" }, news && h("p.banner", null, news));
}

/** @param {Table} table */
function notice(table) {
  return (
    table.notice &&
    h(
      "div.banner",
      null,
      h("p", null, table.notice),
      button(msg("OK"), () => table.tell("")),
    )
  );
}

/** @param {Table} table */
function returned(table) {
  const { outbox } = table.link;
  return outbox.returned.map((move) =>
    h(
      "div.banner",
      { key: move.id },
      notSent(move),
      button(msg("OK"), () => (outbox.dismiss(move.id), table.redraw())),
    ),
  );
}

/** @param {import("./outbox.js").Returned} move */
export function notSent({ label, reason, words }) {
  return h(
    "div.returned",
    null,
    h("p", null, msg("“{move}” was not sent.", { move: label }), " ", reason),
    words && h("blockquote", { tabindex: 0 }, words),
  );
}

/** @param {Table} table */
function question(table) {
  const { question } = table.view;
  noticeLeave(table);
  if (!question) return null;
  const names = listed(question.asked.map((seat) => table.name(seat)));
  const waiting = waitingFor(names, question.needed, question.asked.length);
  const nobodyHere = !question.asked.some((seat) => table.seen.present.includes(seat));
  return h(
    "div.banner.question",
    null,
    h("p", null, question.text, " ", h("span.hint", null, waiting)),
    offerButton(table, table.offer("agree"), { class: "primary" }),
    offerButton(table, table.offer("decline")),
    nobodyHere && offerButton(table, table.offer("go_ahead")),
  );
}

/**
 * Anything unusual about this seat.
 * @param {Table} table
 */
function standing(table) {
  const { you, seats, reissued } = table.view;
  const back = table.offer("take_back_seat");
  const relink = (/** @type {string} */ seat) =>
    h(
      "div.banner",
      { key: seat },
      h("p", null, msg("{name} needs a new link.", { name: table.name(seat) })),
      button(msg("Show it"), () => openSeatLink(table, seat)),
    );
  if (!you)
    return h(
      "p.banner.hint",
      null,
      msg("You are watching. You see what is public, and can pause."),
    );
  return [
    (back || !seats.some(({ id }) => id === you)) &&
      h(
        "div.banner",
        null,
        h("p", null, msg("Your seat has been handed over.")),
        offerButton(table, back, { class: "primary" }),
      ),
    table.offer("change_links") && reissued.filter((seat) => seat !== you).map(relink),
  ];
}

/**
 * On a phone, the journal's latest line stands in for it.
 * @param {Table} table
 */
function ticker(table) {
  const { reading } = table.local;
  const { journal } = table.link;
  const latest = journal.at(-1);
  if (reading || table.local.read === undefined) table.local.read = latest?.n ?? 0;
  // What a stand-in says is on the game's own screen.
  const standIns = table.view.seats.filter((seat) => seat.stand_in).map(({ id }) => id);
  const known = [table.view.you, ...standIns];
  const unread = journal.filter(
    ({ n, seat }) => n > table.local.read && seat && !known.includes(seat),
  ).length;
  if (byPost(table)) return tabs(table, unread);
  const label = reading
    ? h("span.back", null, msg("Back to the game"))
    : [
        h(
          "span.tag",
          null,
          unread ? plural("Journal · {n} new", "Journal · {n} new", unread) : msg("Journal"),
        ),
        h("span.latest", null, latest && spoken(latest)),
      ];
  return h(
    "footer.ticker",
    null,
    button(label, () => table.set({ reading: !reading }), { "aria-expanded": Boolean(reading) }),
  );
}

/**
 * @param {Table} table
 * @param {NonNullable<Table["sheet"]>} open
 */
function openSheet(table, open) {
  const closed = () => void (table.sheet === open && table.close());
  const body = [
    table.view.paused && h("p.tag", null, msg("The game is paused")),
    h("div.sheet-notice", { role: "alert" }, notice(table)),
    // These can be tall, and stay until they are dismissed, so they scroll with the sheet.
    h("div.sheet-returned", { role: "alert" }, returned(table)),
    open.body(),
  ];
  return sheet(open.title, closed, body, pauseButton(table));
}

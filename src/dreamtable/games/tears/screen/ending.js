// The ending: silence first, then cards and last words.

import { recall, remember, url } from "../../../web/common/api.js";
import { h } from "../../../web/common/dom.js";
import { msg } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { answerForm, control } from "../../../web/table/forms.js";
import { keepsakes } from "../../../web/table/menu.js";
import { altar } from "./altar.js";
import { ownCard } from "./cards.js";
import { paragraphs } from "./exchange.js";

/** @import { Tears } from "./types" */

const SILENCE_MS = 7000;

/**
 * Whether this device is still keeping the silence. An undone ending earns a new one.
 * @param {Tears} table
 */
export function inSilence(table) {
  const key = `silence kept ${table.id}`;
  if (table.view.ending) return !recall(key);
  table.local.silence = null;
  remember(key, null);
  return false;
}

/** @param {Tears} table */
export function silence(table) {
  if (!table.local.silence) {
    table.local.silence = "begun";
    setTimeout(() => table.local.silence && table.set({ silence: "kept" }), SILENCE_MS);
  }
  const goOn = () => (remember(`silence kept ${table.id}`, true), table.redraw());
  return h(
    "div.silence",
    null,
    altar(table),
    h("p.narration", null, table.view.narration),
    h(
      "div.hush",
      { "aria-live": "polite" },
      table.local.silence === "kept"
        ? button(msg("Break the silence"), goOn)
        : h("p.hint", null, msg("Say nothing for a while.")),
    ),
  );
}

/** @param {Tears} table */
export function afterwards(table) {
  const { view } = table;
  const reveal = table.offer("reveal");
  const lastWords = table.offer("last_words");
  return h(
    "div.scene.afterwards",
    null,
    endingTitle(table),
    view.gathering && h("div.opening.gathering", null, paragraphs(view.gathering)),
    view.private && (reveal || lastWords) && h("p.guide", null, view.private.guide),
    laidCards(table),
    reveal && ownCard(table),
    lastWords &&
      answerForm(
        table,
        lastWords,
        {},
        control(lastWords.fields[0], { rows: 2 }),
        h("button", null, lastWords.label),
      ),
    h(
      "section.stack.keep",
      null,
      h("h2", null, msg("Keep this dream")),
      keepsakes(table),
      h("p", null, h("a", { href: url("") }, msg("Dream again"))),
    ),
  );
}

/** @param {Tears} table */
export function endingTitle({ view }) {
  return h("h1.role", null, view.ending === "death" ? msg("Death") : msg("Slumber"));
}

/**
 * Everyone's card, face down until its holder turns it.
 * @param {Tears} table
 */
export function laidCards(table) {
  const { seats, cards_chosen, revealed, last_words, visitors, guesses, recognitions } = table.view;
  const laid = seats.filter(({ id }) => cards_chosen.includes(id) || last_words[id]);
  // A card that this player could turn, and that has just turned, is brought into view.
  const couldTurn = table.local.couldTurn ?? [];
  table.local.couldTurn = cards_chosen.filter(
    (id) => !revealed[id] && (id === table.view.you || table.seen.offers[`turn_over:${id}`]),
  );
  const show = (/** @type {string} */ id) => (/** @type {Element} */ card) =>
    couldTurn.includes(id) && requestAnimationFrame(() => card.scrollIntoView({ block: "center" }));
  return h(
    "ul.laid",
    { class: Object.keys(visitors).length > 0 && "visitors" },
    laid.map(({ id, name }) =>
      h(
        "li",
        { key: id },
        h("span.tag", null, visitors[id] ?? name),
        cards_chosen.includes(id) &&
          h(
            "div.index-card",
            revealed[id]
              ? { key: "face", class: "face", made: show(id) }
              : { key: "back", class: "back" },
            revealed[id] ?? msg("face down"),
          ),
        turning(table, id),
        guesses[id] && h("p.hint", null, msg("Taken for {card}", { card: guesses[id] })),
        recognitions[id] && h("p.last-words", null, recognitions[id]),
        last_words[id] && h("p.last-words", null, msg("“{phrase}”", { phrase: last_words[id] })),
      ),
    ),
  );
}

/**
 * @param {Tears} table
 * @param {string} holder a stand-in
 */
function turning(table, holder) {
  const offer = table.seen.offers[`turn_over:${holder}`];
  if (!offer || table.display) return null;
  const whose = h("span.unseen", null, table.view.visitors[holder] ?? table.name(holder));
  const turn = h("button", null, msg("Turn over the card"), " ", whose);
  return answerForm(table, offer, { class: "turning" }, control(offer.fields[0]), turn);
}

// The ending: silence first, then cards and last words.

import { recall, remember, url } from "../../../web/common/api.js";
import { h } from "../../../web/common/dom.js";
import { button } from "../../../web/common/parts.js";
import { answerForm, control } from "../../../web/table/forms.js";
import { keepsakes } from "../../../web/table/menu.js";
import { altar } from "./altar.js";
import { ownCard } from "./cards.js";

/** @import { Tears } from "./types" */

const SILENCE_MS = 7000;
const TITLES = { death: "Death", slumber: "Slumber" };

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
        ? button("Break the silence", goOn)
        : h("p.hint", null, "Say nothing for a while."),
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
      h("h2", null, "Keep this dream"),
      keepsakes(table),
      h("p", null, h("a", { href: url("") }, "Dream again")),
    ),
  );
}

/** @param {Tears} table */
export function endingTitle({ view }) {
  return h("h1.role", null, view.ending && TITLES[view.ending]);
}

/**
 * Everyone's card, face down until its holder turns it.
 * @param {Tears} table
 */
export function laidCards(table) {
  const { seats, cards_chosen, revealed, last_words } = table.view;
  const laid = seats.filter(({ id }) => cards_chosen.includes(id) || last_words[id]);
  return h(
    "ul.laid",
    null,
    laid.map(({ id, name }) =>
      h(
        "li",
        { key: id },
        h("span.tag", null, name),
        cards_chosen.includes(id) &&
          h(
            "div.index-card",
            { class: revealed[id] ? "face" : "back" },
            revealed[id] ?? "face down",
          ),
        last_words[id] && h("p.last-words", null, `“${last_words[id]}”`),
      ),
    ),
  );
}

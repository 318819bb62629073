// Tears in Rain, by candlelight.

import { h } from "../../../web/common/dom.js";
import { waitingFor } from "../../../web/table/attention.js";
import { answerForm, control, offerButton } from "../../../web/table/forms.js";
import { altar, light } from "./altar.js";
import { cardPicker, ownCard, sharedCard } from "./cards.js";
import { afterwards, endingTitle, inSilence, laidCards, silence } from "./ending.js";
import { framing, oracles } from "./oracles.js";
import { sound } from "./sound.js";

export { sound };

/**
 * @import { Offer } from "../../../web/common/types"
 * @import { Scene, Tears } from "./types"
 */

/** @param {Tears} table */
export function lobby(table) {
  const choose = table.offer("choose_apparition");
  return h(
    "div.tears",
    null,
    light(table),
    altar(table),
    h(
      "div.scene",
      null,
      h("h1.role", null, table.view.setting),
      h("p.premise", null, table.view.premise),
      choose &&
        h(
          "details.early",
          null,
          h("summary", null, "Choose your secret card early"),
          cardPicker(table, choose),
        ),
      ownCard(table),
    ),
  );
}

/** @param {Tears} table */
export function play(table) {
  const { view } = table;
  if (inSilence(table)) return h("div.tears.playing", null, light(table), silence(table));
  const frame = table.offer("frame_scene");
  // A card can wait while the story is waiting on this player for something else.
  const choose =
    !table.offer("judge") && !table.offer("extinguish") && table.offer("choose_apparition");
  const picker = frame ? framing(table, frame) : choose && cardPicker(table, choose);
  // Each new moment starts at the top, unless this player is in the middle of something.
  const made = (/** @type {Element} */ mark) =>
    document.activeElement?.matches("input, textarea") || mark.closest("main")?.scrollTo(0, 0);
  return h(
    "div.tears.playing",
    { "data-phase": view.phase },
    light(table),
    h("i.unseen", { key: `${view.scenes.length} ${view.phase} ${Boolean(frame)}`, made }),
    altar(table),
    view.ending
      ? afterwards(table)
      : h("div.scene", null, heading(table), moment(table), frame && ownCard(table)),
    picker,
    // Hidden, not removed, in case a line of the shared card is half written.
    h(
      "div.scene.aside",
      { hidden: Boolean(picker) },
      !picker && !view.ending && ownCard(table),
      sharedCard(table),
      !view.ending && oracles(table),
    ),
    !picker && dock(table),
  );
}

/** @param {Tears} table */
export function display(table) {
  const { view } = table;
  const words = () => {
    if (view.phase === "lobby")
      return [h("h1.role", null, view.setting), h("p.premise", null, view.premise)];
    if (!view.ending) return [heading(table), moment(table)];
    const broken = Object.keys({ ...view.revealed, ...view.last_words }).some((seat) =>
      table.view.seats.some(({ id, stand_in }) => id === seat && !stand_in),
    );
    return broken ? [endingTitle(table), laidCards(table)] : h("p.narration", null, view.narration);
  };
  return h("div.tears.shared", null, light(table), altar(table), h("div.scene", null, words()));
}

/** @param {Tears} table */
function heading(table) {
  const { view } = table;
  const scene = latest(table);
  const role = view.private?.role;
  const cast = `${table.name(scene.crewmember)} dreams. ${table.name(scene.apparition)} appears.`;
  const title = role ? `You are the ${role === "crewmember" ? view.dreamer : role}` : cast;
  return h(
    "header",
    null,
    h("p.tag", null, `${view.milestone} · Scene ${scene.number} of ${view.most_scenes}`),
    h("h1.role", null, view.phase === "candle" ? "A candle gutters" : title),
    view.private && !judgesSelf(table) && h("p.guide", null, view.private.guide),
  );
}

/**
 * What is happening now: a candle's narration, or the scene's prompts and words.
 * @param {Tears} table
 */
function moment(table) {
  const { view } = table;
  const { trigger, key_phrase, opening, answer, crewmember, apparition, number } = latest(table);
  if (view.phase === "candle") return h("p.narration", { key: view.candles_lit }, view.narration);
  if (!trigger) return null;
  const first =
    number === 1 && view.seats.some(({ id, stand_in }) => id === apparition && stand_in);
  return h(
    "div.stack.framed",
    { key: number },
    // Someone who began alone has never seen the lobby.
    first &&
      !table.display &&
      h(
        "details",
        null,
        h("summary", null, "Who am I, and where?"),
        h("p.premise", null, view.premise),
      ),
    h("p.prompts", null, h("span", null, trigger), h("q", null, key_phrase)),
    opening && h("p.opening", null, opening),
    answer && h("p.opening", null, h("span.speaker", null, table.name(crewmember), " "), answer),
    judgesSelf(table) && ownVerdict(table),
  );
}

/** @param {Tears} table */
function judgesSelf(table) {
  return Boolean(table.offer("judge")) && table.view.private?.role === "crewmember";
}

/**
 * Under a stand-in's question, not in the dock: the scene has to be read first.
 * @param {Tears} table
 */
function ownVerdict(table) {
  const offer = /** @type {Offer} */ (table.offer("judge"));
  const answer = control(
    { ...offer.fields[1], label: table.view.private?.guide ?? "" },
    { rows: 2, placeholder: "Your answer, if you wish" },
  );
  return answerForm(
    table,
    offer,
    { key: offer.id, class: "verdict" },
    answer,
    efforts(offer, "you"),
  );
}

/** @param {Tears} table */
function dock(table) {
  const { phase, waiting_on } = table.view;
  const judge = table.offer("judge");
  const next = table.offer("extinguish") ?? table.offer("reveal");
  if (next) return h("div.dock", null, offerButton(table, next, { class: "primary" }));
  if (phase === "ended" || judgesSelf(table)) return null;
  if (judge)
    return answerForm(
      table,
      judge,
      { key: judge.id, class: "dock verdict" },
      efforts(judge, table.name(latest(table).crewmember)),
    );
  return h(
    "p.dock.hint",
    null,
    phase === "scene" ? `${table.name(waiting_on[0])} will end the scene.` : waitingFor(table),
  );
}

/**
 * @param {Offer} offer
 * @param {string} who is being judged
 */
function efforts(offer, who) {
  const buttons = offer.fields[0].choices?.map(({ value, label, hint }) => {
    const [word, beads] = label.split(": ");
    return h(
      "button",
      { name: "effort", value, title: hint },
      h("span", null, word),
      " ",
      h("span.hint", null, beads),
    );
  });
  return h(
    "fieldset",
    null,
    h("legend.hint", null, `To end the scene: how did ${who} face the need?`),
    h("div.efforts", null, buttons),
  );
}

/**
 * @param {Tears} table
 * @returns {Scene}
 */
function latest({ view }) {
  return view.scenes[view.scenes.length - 1];
}

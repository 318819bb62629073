// Tears in Rain, by candlelight.

import { h } from "../../common/dom.js";
import { waitingFor } from "../../table/attention.js";
import { answerForm, control, offerButton } from "../../table/forms.js";
import { altar, light } from "./altar.js";
import { cardPicker, ownCard, sharedCard } from "./cards.js";
import { afterwards, endingTitle, inSilence, laidCards, silence } from "./ending.js";
import { framing, oracles } from "./oracles.js";
import { sound } from "./sound.js";

export { sound };

/**
 * @import { Offer } from "../../common/types"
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
      choose && h("details.early", null, h("summary", null, "Choose your secret card now, or when play begins"), cardPicker(table, choose)),
      ownCard(table),
    ),
  );
}

/** @param {Tears} table */
export function play(table) {
  const { view } = table;
  if (inSilence(table)) return h("div.tears.playing", null, light(table), silence(table));
  const frame = table.offer("frame_scene");
  const choose = table.offer("choose_apparition");
  // Each new moment starts at the top, unless this player is in the middle of something.
  const made = (/** @type {Element} */ mark) => document.activeElement?.matches("input, textarea") || mark.closest("main")?.scrollTo(0, 0);
  return h(
    "div.tears.playing",
    { "data-phase": view.phase },
    light(table),
    h("i.unseen", { key: `${view.scenes.length} ${view.phase} ${Boolean(frame)}`, made }),
    altar(table),
    view.ending ? afterwards(table) : h("div.scene", null, heading(table), moment(table), choose && cardPicker(table, choose), frame && ownCard(table)),
    frame && framing(table, frame),
    h("div.scene.aside", { key: "aside", hidden: Boolean(frame) }, !frame && !view.ending && ownCard(table), sharedCard(table), !view.ending && oracles(table)),
    !frame && !view.ending && dock(table),
  );
}

/** @param {Tears} table */
export function display(table) {
  const { view } = table;
  const words = () => {
    if (view.phase === "lobby") return [h("h1.role", null, view.setting), h("p.premise", null, view.premise)];
    if (!view.ending) return [heading(table), moment(table)];
    const broken = Object.keys({ ...view.revealed, ...view.last_words }).some((seat) => table.view.seats.some(({ id, stand_in }) => id === seat && !stand_in));
    return broken ? [endingTitle(table), laidCards(table)] : h("p.narration", null, view.narration);
  };
  return h("div.tears.shared", null, light(table), altar(table), h("div.scene", null, words()));
}

/** @param {Tears} table */
function heading(table) {
  const { view } = table;
  const scene = latest(table);
  const role = view.private?.role;
  const cast = `${table.name(scene.crewmember)} dreams of ${table.name(scene.apparition)}`;
  return h(
    "header",
    null,
    h("p.tag", null, `${view.milestone} · Scene ${scene.number} of ${view.most_scenes}`),
    h("h1.role", null, role ? `You are the ${role === "crewmember" ? view.dreamer : role}` : cast),
    role && h("p.hint", null, `${table.name(scene.crewmember)} dreams. ${table.name(scene.apparition)} appears.`),
    view.private && h("p.guide", null, view.private.guide),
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
  const first = number === 1 && view.seats.some(({ id, stand_in }) => id === apparition && stand_in);
  return h(
    "div.stack.framed",
    { key: number },
    // Someone who began alone has never seen the lobby.
    first && !table.display && h("details", null, h("summary", null, "Who am I, and where?"), h("p.premise", null, view.premise)),
    h("p.prompts", null, h("span", null, trigger), h("q", null, key_phrase)),
    opening && h("p.opening", null, opening),
    answer && h("p.opening", null, h("span.speaker", null, table.name(crewmember), " "), answer),
    ownAnswer(table),
  );
}

/**
 * Written here under the question, and sent with the verdict.
 * @param {Tears} table
 */
function ownAnswer(table) {
  const field = table.offer("judge")?.fields[1];
  return field && control({ ...field, label: "Your answer, if you want to write one" }, { form: "verdict", rows: 2 });
}

/** @param {Tears} table */
function dock(table) {
  const judge = table.offer("judge");
  const extinguish = table.offer("extinguish");
  if (judge) return verdict(table, judge);
  if (extinguish) return h("div.dock", null, offerButton(table, extinguish, { class: "primary" }));
  const mine = table.view.waiting_on.includes(table.view.you ?? "");
  const playing = table.view.phase === "scene" && `${table.name(table.view.waiting_on[0])} will end the scene.`;
  return !mine && h("p.dock.hint", null, playing || waitingFor(table));
}

/**
 * @param {Tears} table
 * @param {Offer} offer
 */
function verdict(table, offer) {
  const scene = latest(table);
  const who = scene.crewmember === table.view.you ? "you" : table.name(scene.crewmember);
  const efforts = offer.fields[0].choices?.map(({ value, label, hint }) => {
    const [word, beads] = label.split(": ");
    return h("button", { name: "effort", value, title: hint }, h("span", null, word), " ", h("span.hint", null, beads));
  });
  const legend = h("legend.hint", null, `To end the scene: how did ${who} face the need?`);
  return answerForm(table, offer, { key: offer.id, id: "verdict", class: "dock verdict" }, h("fieldset", null, legend, h("div.efforts", null, efforts)));
}

/**
 * @param {Tears} table
 * @returns {Scene}
 */
function latest({ view }) {
  return view.scenes[view.scenes.length - 1];
}

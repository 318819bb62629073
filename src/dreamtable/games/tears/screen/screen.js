// Tears in Rain, by candlelight.

import { h } from "../../../web/common/dom.js";
import { keepInMind } from "../../../web/common/memory.js";
import { msg } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { waitingFor } from "../../../web/table/attention.js";
import { offerButton } from "../../../web/table/forms.js";
import { altar, light, strength } from "./altar.js";
import { cardPicker, ownCard, sharedCard, takenOut } from "./cards.js";
import { afterwards, endingTitle, inSilence, laidCards, silence } from "./ending.js";
import { answering, dialogue, efforts, paragraphs, verdict } from "./exchange.js";
import { framing, oracles } from "./oracles.js";
import { sound } from "./sound.js";

export { inSilence as forEveryone, sound };

/**
 * @import { Child } from "../../../web/common/types"
 * @import { Scene, Tears } from "./types"
 */

const FITS_ACROSS_A_ROOM = 520;
const PAGE_TURN = 0.85;
const NOTHING_SAID = { opening: null, answer: null, reply: null };

/** @param {Tears} table */
export function frame(table) {
  return `light-${strength(table)}${!table.display && inSilence(table) ? " silence" : ""}`;
}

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
          h("summary", null, msg("Choose your secret card early")),
          cardPicker(table, choose),
        ),
      ownCard(table),
    ),
  );
}

/** @param {Tears} table */
export function play(table) {
  const { view } = table;
  if (view.you) keepInMind("met", view.met);
  if (inSilence(table)) return h("div.tears.playing", null, light(table), silence(table));
  const frame = table.offer("frame_scene");
  // A card can wait while the story is waiting on this player for something else.
  const choose =
    !table.offer("judge") &&
    !table.offer("extinguish") &&
    !writesFirst(table) &&
    table.offer("choose_apparition");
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
      : h(
          "div.scene",
          null,
          heading(table),
          takenOut(table),
          moment(table),
          frame && ownCard(table),
        ),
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

/**
 * By post, a scene is answered and ended under its last line.
 * @param {Tears} table
 */
export function atHand(table) {
  const [answer, judge, candle] = ["answer", "judge", "extinguish"].map((kind) =>
    table.offer(kind),
  );
  if (candle) return offerButton(table, candle, { class: "primary" });
  if (!judge) return null;
  // While there is more to write, the verdict is not the next thing.
  const later = (/** @type {Child} */ body) =>
    h("details", { key: judge.id }, h("summary", null, judge.label), body);
  if (answer) return answering(table, answer, later(efforts(judge, judging(table))));
  const form = verdict(table, judge, judging(table), {});
  return table.view.private?.role === "apparition" ? later(form) : form;
}

/** @param {Tears} table */
export function display(table) {
  const { view } = table;
  const words = () => {
    if (view.phase === "lobby")
      return [h("h1.role", null, view.setting), h("p.premise", null, view.premise)];
    if (!view.ending) return [heading(table), moment(table)];
    if (afterSilence) return [endingTitle(table), laidCards(table)];
    const gathering =
      view.gathering && h("div.opening.gathering", null, paragraphs(view.gathering));
    return [h("p.narration", null, view.narration), gathering];
  };
  const afterSilence = Object.keys({ ...view.revealed, ...view.last_words }).length > 0;
  const { opening, answer, reply } = view.phase === "scene" ? latest(table) : NOTHING_SAID;
  const said = view.ending ? [view.gathering] : [reply ?? opening, answer];
  const lastWords = Object.values(view.last_words).map((words) => words.length);
  // Last words stand in columns, so the longest sets the height of all.
  const length = afterSilence
    ? Math.max(0, ...lastWords) * view.seats.length
    : said.join("").length;
  const fit = Math.min(1, Math.sqrt(FITS_ACROSS_A_ROOM / (length || 1)));
  return h(
    "div.tears.shared",
    { class: (afterSilence || length > 0) && "wordy", vars: { fit } },
    light(table),
    altar(table),
    h("div.scene", null, words()),
  );
}

/** @param {Tears} table */
function heading(table) {
  const { view } = table;
  const scene = latest(table);
  const titles = {
    crewmember: msg("You are the {dreamer}", { dreamer: view.dreamer }),
    apparition: msg("You are the apparition"),
    witness: msg("You are the witness"),
  };
  const cast = msg("{name} dreams. {apparition} appears.", {
    name: table.name(scene.crewmember),
    apparition: scene.speaker ?? table.name(scene.apparition),
  });
  const title = view.private?.role ? titles[view.private.role] : cast;
  const place = { milestone: view.milestone ?? "", n: scene.number, most: view.most_scenes };
  return h(
    "header",
    null,
    h("p.tag", null, msg("{milestone} · Scene {n} of {most}", place)),
    h("h1.role", null, view.phase === "candle" ? msg("A candle gutters") : title),
    view.private && !scene.reply && h("p.guide", null, view.private.guide),
  );
}

/**
 * What is happening now: a candle's narration, or the scene's prompts and words.
 * @param {Tears} table
 */
function moment(table) {
  const { view } = table;
  const scene = latest(table);
  const { trigger, key_phrase, apparition, number } = scene;
  if (view.phase === "candle") return h("p.narration", { key: view.candles_lit }, view.narration);
  if (!trigger) return null;
  const first =
    number === 1 && view.seats.some(({ id, stand_in }) => id === apparition && stand_in);
  const [answer, judge] = [table.offer("answer"), table.offer("judge")];
  const ending = writesFirst(table) && judge;
  const question = answer
    ? msg("Or end the scene now: how did you face the need?")
    : msg("To end the scene: how did you face the need?");
  return h(
    "div.stack.framed",
    { key: number },
    // Someone who began alone has never seen the lobby.
    first &&
      !table.display &&
      h(
        "details",
        null,
        h("summary", null, msg("Who am I, and where?")),
        h("p.premise", null, view.premise),
      ),
    h("p.prompts", null, h("span", null, trigger), h("q", null, key_phrase)),
    dialogue(table, scene),
    writesFirst(table) && h("i.answer-mark", { key: "mark", made: watch(table) }),
    answer
      ? answering(table, answer, ending && efforts(ending, question))
      : ending && verdict(table, ending, question, {}),
  );
}

/**
 * Keep track of whether the page has been scrolled as far as a mark.
 * @param {Tears} table
 */
function watch(table) {
  return (/** @type {Element} */ mark) => {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!mark.isConnected) return observer.disconnect();
        const answerInView = entries[entries.length - 1].isIntersecting;
        if (answerInView !== table.local.answerInView) table.set({ answerInView });
      },
      { root: mark.closest("main"), rootMargin: "10000px 0px -25% 0px" },
    );
    observer.observe(mark);
  };
}

/**
 * Whether this player has a question to answer before the verdict.
 * @param {Tears} table
 */
function writesFirst(table) {
  const withVerdict = (table.offer("judge")?.fields.length ?? 0) > 1;
  const asked = withVerdict || table.offer("answer")?.group === "turn";
  return table.view.private?.role === "crewmember" && asked;
}

/** @param {Tears} table */
function dock(table) {
  const { phase, waiting_on } = table.view;
  const judge = table.offer("judge");
  const next = table.offer("extinguish") ?? table.offer("reveal");
  if (next) return h("div.dock", null, offerButton(table, next, { class: "primary" }));
  if (phase === "ended") return null;
  if (writesFirst(table)) return readingDock(table);
  if (judge) return verdict(table, judge, judging(table), { class: "dock" });
  const judged = phase === "scene" && waiting_on[0] !== latest(table).crewmember;
  const ender = () => msg("{name} will end the scene.", { name: table.name(waiting_on[0]) });
  return h("p.dock.hint", null, judged ? ender() : waitingFor(table));
}

/**
 * Points on to the answer until it is in view. It keeps its height when it has done so: if it
 * shrank, a page scrolled to its end would move under the finger.
 * @param {Tears} table
 */
function readingDock(table) {
  const name = table.name(latest(table).apparition);
  const hinting = !table.offer("judge");
  return h(
    hinting ? "div.dock.reading-on.hinting" : "div.dock.reading-on",
    { class: table.local.answerInView && "arrived" },
    button(msg("Read on"), readOn, { class: "quiet read-on" }),
    hinting && h("p.hint", null, msg("Or answer aloud, and {name} will end the scene.", { name })),
  );
}

/** Turn the page by a little less than is in view, so that no line of the scene is missed. */
function readOn() {
  const [main, dock] = [document.querySelector("main"), document.querySelector(".dock")];
  if (main && dock) main.scrollBy(0, (main.clientHeight - dock.clientHeight) * PAGE_TURN);
}

/** @param {Tears} table */
function judging(table) {
  const { crewmember } = latest(table);
  return crewmember === table.view.you
    ? msg("To end the scene: how did you face the need?")
    : msg("To end the scene: how did {name} face the need?", { name: table.name(crewmember) });
}

/**
 * @param {Tears} table
 * @returns {Scene}
 */
function latest({ view }) {
  return view.scenes[view.scenes.length - 1];
}

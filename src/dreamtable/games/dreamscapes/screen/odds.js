// The questions about Dreamscapes & Deletions.

import { listed, msg } from "../../../web/common/messages.js";
import { ask } from "../../../web/odds/ask.js";
import { menu, slider, tableOption } from "../../../web/odds/controls.js";
import { AS_CHANCE, AS_NUMBER, percent, rounded, tallest } from "../../../web/odds/figures.js";

/**
 * @typedef {import("../../../web/odds/panel.js").Question} Question
 * @typedef {import("./view").DreamscapesChoices & import("../../../web/odds/start.js").Options} Choices
 * @typedef {{resting: number, low: number, high: number, maximum: number}} Bands
 * @typedef {{age: number, bands: Bands, mean_rolls_to_crisis: number, mean_rolls_in_optimum: number}} Age
 */

const GAME = "Dreamscapes & Deletions";
/** @type {Record<string, string>} */
const MANNER_NAMES = { plain: msg("Plain"), careful: msg("Careful"), reckless: msg("Reckless") };
const MANNERS = Object.keys(MANNER_NAMES);
const REROLLS = { never: msg("Never"), failures: msg("Failures") };
/** @type {Record<string, string>} */
const FIGURES = {
  success: msg("Chance to hit"),
  crisis: msg("Crisis risk"),
  mean_beats: msg("Mean beats"),
};
/** @type {Record<string, (values: { rate: string, best: string }) => string>} */
const LIKELIEST = {
  below: (values) => msg("At {rate}, below the optimum, the likeliest to hit is {best}.", values),
  optimum: (values) => msg("At {rate}, in the optimum, the likeliest to hit is {best}.", values),
  above: (values) => msg("At {rate}, above the optimum, the likeliest to hit is {best}.", values),
};
const ALL_BUT_NONE = 0.001;

/** @param {string[]} values */
const labelled = (values) => Object.fromEntries(values.map((it) => [it, it]));
/** @param {number[]} span */
const middle = ([low, high]) => Math.floor((low + high) / 2);
/** @param {Choices} choices */
const ageSlider = (choices) => slider("age", msg("Age"), choices.ages, middle(choices.ages));
/** @param {Choices} choices */
const restingMenu = (choices) =>
  menu("resting", msg("Resting rate"), labelled(choices.resting.map(String)));

/** @param {Choices} choices @returns {Question} */
function bandsByAge(choices) {
  return {
    id: "bands",
    game: GAME,
    title: msg("The heart, by age"),
    controls: [ageSlider(choices), restingMenu(choices)],
    async answer({ age, resting }) {
      /** @type {{ages: Age[], policy: string}} */
      const { ages, policy } = await ask("ages", { resting });
      const marked = ages.findIndex((each) => each.age === Number(age));
      const { bands, mean_rolls_to_crisis: rolls, mean_rolls_in_optimum: best } = ages[marked];
      const all = (/** @type {keyof Bands} */ mark) => ages.map((each) => each.bands[mark]);
      return {
        says: msg(
          "At {age} the optimum is {low}–{high} and the maximum is {maximum}. A crisis takes {rolls} rolls on average, {best} of them in the optimum.",
          { age, ...bands, rolls: rounded(rolls), best: rounded(best) },
        ),
        policy,
        plot: {
          across: msg("Age"),
          up: msg("Beats a minute"),
          columns: ages.map((each) => `${each.age}`),
          series: [
            { name: msg("Optimum"), kind: "band", values: all("high"), floors: all("low") },
            { name: msg("Resting"), kind: "line", values: all("resting") },
            { name: msg("Maximum"), kind: "line", values: all("maximum") },
          ],
          bottom: Math.min(...choices.resting) - 1,
          marked,
          ...AS_NUMBER,
        },
      };
    },
  };
}

/** @param {Choices} choices @returns {Question} */
function survival(choices) {
  return {
    id: "survival",
    game: GAME,
    title: msg("How long a heart lasts"),
    controls: [ageSlider(choices), restingMenu(choices), tableOption(choices.options.spare_die)],
    async answer(asked) {
      const answers = await Promise.all(
        MANNERS.map((manner) => ask("heart", { ...asked, manner })),
      );
      const curves = answers.map(
        (answer) => /** @type {number[]} */ (Object.values(answer.survival)),
      );
      const length =
        1 + Math.max(...curves.map((it) => it.findIndex((left) => left < ALL_BUT_NONE)));
      const rolls = [...Array(length).keys()];
      const [plain, careful, reckless] = answers.map((it) => rounded(it.mean_rolls_to_crisis));
      return {
        says: msg(
          "On average a crisis takes {plain} plain rolls, {careful} Careful or {reckless} Reckless.",
          { plain, careful, reckless },
        ),
        policy: answers[0].policy,
        plot: {
          across: msg("Rolls made"),
          up: msg("Chance of no crisis yet"),
          columns: rolls.map(String),
          series: MANNERS.map((manner, place) => ({
            name: MANNER_NAMES[manner],
            kind: "line",
            values: rolls.map((roll) => curves[place][roll] ?? 0),
          })),
          marked: Math.round(answers[0].mean_rolls_to_crisis),
          ...AS_CHANCE,
        },
      };
    },
  };
}

/** @param {Choices} choices @returns {Question} */
function mannerByDefence(choices) {
  const lowest = Math.min(...choices.resting);
  return {
    id: "manners",
    game: GAME,
    title: msg("Careful, plain or Reckless?"),
    controls: [
      slider("need", msg("Hits on"), choices.faces, 7),
      ageSlider(choices),
      slider(
        "heart_rate",
        msg("Heart Rate"),
        ({ age }) => [lowest, choices.maximums[age]],
        2 * lowest,
      ),
      menu("reroll", msg("Reroll"), REROLLS),
      menu("figure", msg("Show"), FIGURES),
    ],
    async answer({ figure, ...asked }) {
      const { manners, zone, policy } = await ask("defences", asked);
      const columns = Object.keys(manners.plain);
      const best = columns.map((defence) => bestManner(manners, defence));
      return {
        says: LIKELIEST[zone]({ rate: asked.heart_rate, best: runs(columns, best) }),
        policy,
        plot: {
          across: msg("Defence"),
          up: FIGURES[figure],
          columns,
          series: MANNERS.map((manner) => ({
            name: MANNER_NAMES[manner],
            kind: "line",
            values: columns.map((defence) => manners[manner][defence][figure]),
          })),
          marked: Math.floor(columns.length * 0.75),
          ...(figure === "mean_beats" ? AS_NUMBER : AS_CHANCE),
        },
      };
    },
  };
}

/** @param {Choices} choices @returns {Question} */
function duel(choices) {
  const tiers = Object.keys(choices.tiers);
  return {
    id: "duel",
    game: GAME,
    title: msg("One agent, one foe"),
    controls: [
      menu("agent", msg("Class"), choices.classes),
      menu("foe", msg("Foe"), choices.tiers, tiers[tiers.length - 1]),
      ageSlider(choices),
      restingMenu(choices),
      menu("manner", msg("Attacks"), MANNER_NAMES),
      menu("reroll", msg("Reroll"), REROLLS),
      tableOption(choices.options.arrest),
    ],
    async answer(asked) {
      const { agent, foe, win, dropped, arrest, crisis, policy } = await ask("duel", asked);
      const values = [win, dropped, arrest];
      return {
        says: msg(
          "{agent} beats the {foe} {win} of the time, and {crisis} of fights see a crisis.",
          { agent, foe: foe.toLocaleLowerCase(), win: percent(win), crisis: percent(crisis) },
        ),
        policy,
        plot: {
          across: msg("Outcome"),
          up: msg("Chance"),
          columns: [msg("Win"), msg("Dropped"), msg("Arrest")],
          series: [{ name: msg("Chance"), kind: "bars", values }],
          top: 1,
          marked: tallest(values),
          ...AS_CHANCE,
        },
      };
    },
  };
}

/** @param {Record<string, Record<string, {success: number}>>} manners @param {string} defence */
function bestManner(manners, defence) {
  const chances = MANNERS.map((manner) => manners[manner][defence].success);
  const best = MANNERS.filter((_, place) => chances[place] === Math.max(...chances));
  return best.length === MANNERS.length
    ? msg("any manner")
    : listed(
        best.map((manner) => MANNER_NAMES[manner]),
        "or",
      );
}

/** "Careful against Defence 8–14, Reckless against 15–21". @param {string[]} defences @param {string[]} best */
function runs(defences, best) {
  const starts = [...best.keys()].filter((place) => best[place] !== best[place - 1]);
  const told = starts.map((start, run) => {
    const end = (starts[run + 1] ?? best.length) - 1;
    const span = start === end ? defences[start] : `${defences[start]}–${defences[end]}`;
    const values = { manner: best[start], span };
    return run
      ? msg("{manner} against {span}", values)
      : msg("{manner} against Defence {span}", values);
  });
  return listed(told);
}

export const questions = [survival, bandsByAge, mannerByDefence, duel];

// The odds of any dice.

import { msg } from "../common/messages.js";
import { ask } from "./ask.js";
import { roundStep } from "./chart.js";
import { diceBox, menu } from "./controls.js";
import { AS_CHANCE, rounded, tallest } from "./figures.js";

const EXAMPLES = ["4d6kh3", "3d6+18", "d20 careful", "d20 reckless", "2d6!", "d6*d6"];
const MOST_COLUMNS = 100;
const THIN_TAIL = 0.0001;

/** @returns {import("./panel.js").Question} */
export function anyDice() {
  const showings = {
    exactly: msg("Exactly this total"),
    least: msg("This or more"),
    most: msg("This or less"),
  };
  /** @type {Record<string, string>} */
  const ups = {
    exactly: msg("Chance of exactly this total"),
    least: msg("Chance of this or more"),
    most: msg("Chance of this or less"),
  };
  return {
    id: "dice",
    game: msg("For any game"),
    title: msg("Any dice"),
    controls: [diceBox("expression", EXAMPLES), menu("showing", msg("Chance of"), showings)],
    async answer({ expression, showing }) {
      const answer = await ask("dice", { expression });
      const totals = Object.entries(answer.distribution).map(([total, it]) => [Number(total), it]);
      totals.sort((a, b) => a[0] - b[0]);
      const [low, high] = [totals[0][0], totals[totals.length - 1][0]];
      const { columns, labels, chances } = gathered(totals);
      const values = SHOW[showing](chances);
      return {
        says: msg("{dice} runs from {low} to {high}, with a mean of {mean}.", {
          dice: answer.expression,
          low: rounded(low),
          high: rounded(high),
          mean: rounded(answer.mean),
        }),
        policy: answer.policy,
        plot: {
          across: msg("Total"),
          up: ups[showing],
          columns,
          labels,
          series: [{ name: msg("Chance"), kind: "bars", values }],
          marked: tallest(chances),
          ...AS_CHANCE,
        },
      };
    },
  };
}

/** @type {Record<string, (chances: number[]) => number[]>} */
const SHOW = {
  exactly: (chances) => chances,
  least: (chances) => running([...chances].reverse()).reverse(),
  most: running,
};

/** @param {number[]} chances */
function running(chances) {
  let sum = 0;
  // Rounding must not make a near thing look certain, or the whole look less than certain.
  const sums = chances.map((chance) => Math.min((sum += chance), 1 - Number.EPSILON));
  return [...sums.slice(0, -1), 1];
}

/**
 * Columns of equal span that leave nothing out: those at the ends take in any thin tail.
 * @param {number[][]} totals Each total with its chance, lowest first.
 */
function gathered(totals) {
  const [lowest, highest] = [totals[0][0], totals[totals.length - 1][0]];
  const few = highest - lowest < MOST_COLUMNS / 2;
  const [low, high] = few ? [lowest, highest] : [edge(totals), edge([...totals].reverse())];
  const step = roundStep(Math.max((high - low + 1) / MOST_COLUMNS, 1));
  const start = Math.floor(low / step) * step;
  const last = Math.floor((high - start) / step);
  const chances = Array(last + 1).fill(0);
  for (const [total, chance] of totals) {
    chances[Math.min(Math.max(Math.floor((total - start) / step), 0), last)] += chance;
  }
  const firsts = chances.map((_, column) => (column ? start + column * step : lowest));
  const columns = firsts.map((from, column) => {
    const to = column < last ? start + (column + 1) * step - 1 : highest;
    return from === to ? `${from}` : msg("{from} to {to}", { from, to });
  });
  return { columns, labels: firsts.map(String), chances };
}

/** The first total past the thin tail. @param {number[][]} totals */
function edge(totals) {
  let sum = 0;
  return (totals.find(([, chance]) => (sum += chance) >= THIN_TAIL) ?? totals[0])[0];
}

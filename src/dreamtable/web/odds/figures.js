// Numbers as a reader wants them.

const ROUNDED = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 2 });
const TICK = new Intl.NumberFormat("en-GB", { style: "percent", maximumSignificantDigits: 3 });

/** @param {number} value */
export const rounded = (value) => ROUNDED.format(value);

/** Only what is impossible or certain shows as 0% or 100%. @param {number} chance */
export function percent(chance) {
  if (chance === 0 || chance === 1) return TICK.format(chance);
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : `${(chance * 100).toFixed(1)}%`;
}

/** @param {string} word */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);

export const AS_CHANCE = {
  tick: (/** @type {number} */ tick) => TICK.format(tick),
  figure: percent,
};
export const AS_NUMBER = { tick: rounded, figure: rounded };

/** Where the greatest of `values` is. @param {number[]} values */
export const tallest = (values) => values.indexOf(Math.max(...values));

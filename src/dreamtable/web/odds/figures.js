// Numbers as a reader wants them.

const LOCALE = document.documentElement.lang;
const ROUNDED = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 2 });
const TICK = new Intl.NumberFormat(LOCALE, { style: "percent", maximumSignificantDigits: 3 });
const TENTHS = new Intl.NumberFormat(LOCALE, { style: "percent", minimumFractionDigits: 1 });

/** @param {number} value */
export const rounded = (value) => ROUNDED.format(value);

/** Only what is impossible or certain shows as 0% or 100%. @param {number} chance */
export function percent(chance) {
  if (chance === 0 || chance === 1) return TICK.format(chance);
  if (chance < 0.001) return `<${TENTHS.format(0.001)}`;
  return chance > 0.999 ? `>${TENTHS.format(0.999)}` : TENTHS.format(chance);
}

export const AS_CHANCE = {
  tick: (/** @type {number} */ tick) => TICK.format(tick),
  figure: percent,
};
export const AS_NUMBER = { tick: rounded, figure: rounded };

/** Where the greatest of `values` is. @param {number[]} values */
export const tallest = (values) => values.indexOf(Math.max(...values));

// The product's own words. Write each sentence whole, as a literal with named blanks.

/** @import { Child } from "./types" */

/** @type {{ languages: Record<string, string>, messages: Record<string, any> }} */
const { languages, messages } = JSON.parse(document.getElementById("messages")?.textContent ?? "");

export const LOCALE = document.documentElement.lang;
export const LANGUAGE = LOCALE in languages ? LOCALE : "en";
export const LANGUAGES = languages;

const PLURALS = new Intl.PluralRules(LOCALE);
const BLANK = /\{(\w+)\}/g;

/**
 * @param {string} id
 * @param {Record<string, string | number>} [values]
 */
export function msg(id, values) {
  return filled(messages[id] ?? id, values);
}

/**
 * English that has several senses. `context` tells a translator which.
 * @param {string} context
 * @param {string} id
 */
export function msgAs(context, id) {
  return /** @type {string} */ (messages[`${context}\x04${id}`] ?? id);
}

/**
 * @param {string} form
 * @param {Record<string, string | number>} [values]
 */
function filled(form, values) {
  return values ? form.replace(BLANK, (_, name) => String(values[name])) : form;
}

/**
 * A sentence that counts something. The count fills `{n}`.
 * @param {string} one
 * @param {string} many
 * @param {number} n
 * @param {Record<string, string | number>} [values]
 */
export function plural(one, many, n, values) {
  const form = messages[one]?.[PLURALS.select(n)] ?? (n === 1 ? one : many);
  return filled(form, { n, ...values });
}

/**
 * A sentence whose blanks may hold elements, such as a link.
 * @param {string} id
 * @param {Record<string, Child>} values
 * @returns {Child[]}
 */
export function rich(id, values) {
  return msg(id)
    .split(BLANK)
    .map((part, at) => (at % 2 ? values[part] : part));
}

const LISTS = {
  and: new Intl.ListFormat(LOCALE, { type: "conjunction" }),
  or: new Intl.ListFormat(LOCALE, { type: "disjunction" }),
};

/**
 * @param {string[]} items
 * @param {"and" | "or"} [last]
 */
export function listed(items, last = "and") {
  return LISTS[last].format(items);
}

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["year", 31_557_600],
  ["month", 2_629_800],
  ["week", 604_800],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
];

/**
 * Such as "3 days ago".
 * @param {number} when in Unix seconds
 */
export function ago(when) {
  const seconds = Date.now() / 1000 - when;
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? [];
  if (!unit || !length) return msg("just now");
  return new Intl.RelativeTimeFormat(LOCALE).format(-Math.floor(seconds / length), unit);
}

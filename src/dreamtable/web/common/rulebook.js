// A game's rules, with the author's told apart from ours.

import { h } from "./dom.js";

/**
 * @typedef {{ source: "author" | "ruling" | "variant", text: string }} Rule
 * @typedef {{ game: string, title: string, author: string, sections: { title: string, rules: Rule[] }[] }} Rulebook
 */

const OURS = { ruling: "Our ruling", variant: "Our variant" };

/**
 * @param {Rulebook} book
 * @param {string} heading the tag of a section's title
 */
export function rulebook(book, heading) {
  const key = `Unmarked rules are ${book.author}'s, in our words. A ruling fills a gap that the author left. A variant is our own addition.`;
  return h(
    "div.rulebook",
    null,
    h("p.hint", null, key),
    book.sections.map(({ title, rules }) =>
      h("section", null, h(heading, null, title), rules.map(rule)),
    ),
  );
}

/** @param {Rule} rule */
function rule({ source, text }) {
  if (source === "author") return h("p", null, text);
  return h("p.ours", null, h("span.tag", null, OURS[source]), " ", text);
}

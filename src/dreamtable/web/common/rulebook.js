// A game's rules, with the author's told apart from ours.

import { h } from "./dom.js";
import { msg } from "./messages.js";

/**
 * @typedef {{ source: "author" | "ruling" | "variant" | "house", text: string }} Rule
 * @typedef {{ game: string, title: string, author: string, sections: { title: string, rules: Rule[] }[] }} Rulebook
 */

/**
 * @param {Rulebook} book
 * @param {string} heading the tag of a section's title
 */
export function rulebook(book, heading) {
  const key = msg(
    "Unmarked rules are {author}'s, in our words. A ruling fills a gap that the author left. A variant is our own addition.",
    { author: book.author },
  );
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
  const ours = { ruling: msg("Our ruling"), variant: msg("Our variant"), house: msg("House rule") }[
    source
  ];
  return h("p.ours", null, h("span.tag", null, ours), " ", text);
}

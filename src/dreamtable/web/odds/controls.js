// The controls over a chart. Each is named for the part of the question that it sets.

import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";

/**
 * @import { Child } from "../common/types"
 * @typedef {Record<string, string>} Asked
 * @typedef {{name: string, start: string | number, view: (asked: Asked) => Child}} Control
 */

/**
 * @param {string} name
 * @param {string} label
 * @param {number[] | ((asked: Asked) => number[])} span Lowest and highest.
 * @param {number} start
 * @returns {Control}
 */
export function slider(name, label, span, start) {
  const view = (/** @type {Asked} */ asked) => {
    const [min, max] = Array.isArray(span) ? span : span(asked);
    return h(
      "label.field",
      null,
      h("span", null, label, " ", h("b", { "aria-hidden": true }, asked[name])),
      h("input", { type: "range", name, min, max, value: start }),
    );
  };
  return { name, start, view };
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Record<string, string>} choices Labels, by value.
 * @returns {Control}
 */
export function menu(name, label, choices, start = Object.keys(choices)[0]) {
  const options = Object.entries(choices).map(([value, text]) =>
    h("option", { value, selected: value === start }, text),
  );
  const long = Object.values(choices).some((text) => text.length > 14);
  const field = h(
    "label.field",
    { class: long && "long" },
    h("span", null, label),
    h("select", { name }, options),
  );
  return { name, start, view: () => field };
}

/**
 * A table option, as the game words it.
 * @param {import("./start.js").Option} option
 */
export function tableOption(option) {
  const choices = Object.fromEntries(option.choices.map((choice) => [choice.value, choice.label]));
  return menu(option.name, option.label, choices, option.default);
}

/**
 * A box for dice, which starts with the first of `examples`.
 * @param {string} name
 * @param {string[]} examples
 * @returns {Control}
 */
export function diceBox(name, examples) {
  /** @type {HTMLInputElement} */
  let box;
  const made = (/** @type {HTMLInputElement} */ input) => (box = input);
  const fill = (/** @type {string} */ example) => {
    box.value = example;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const plainly = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const fields = [
    h(
      "label.field.long",
      null,
      h("span", null, msg("Dice")),
      h("input", { type: "text", name, value: examples[0], made, ...plainly }),
    ),
    h(
      "div.examples.long",
      { role: "group", "aria-label": msg("Examples") },
      examples.map((it) =>
        h("button", { type: "button", translate: "no", onclick: () => fill(it) }, it),
      ),
    ),
  ];
  return { name, start: examples[0], view: () => fields };
}

// Forms that put numbers right. Each box says what its number is now, and a blank one leaves it.

import { h } from "../../../../web/common/dom.js";
import { msg } from "../../../../web/common/messages.js";
import { button } from "../../../../web/common/parts.js";
import { answerForm, control, openWith } from "../../../../web/table/forms.js";
import { secrets } from "./tools.js";

/**
 * @import { Child, Offer } from "../../../../web/common/types"
 * @import { Agent, Dream, Figure } from "../types"
 */

/**
 * @param {Dream} table
 * @param {Agent} agent
 * @param {string} [label]
 */
export function correctAgent(table, { id }, label = msg("Correct a number")) {
  const offer = table.offer("correct", id);
  const numbers = () => {
    const agent = table.view.agents.find((each) => each.id === id);
    return { ...agent?.stats, ...agent?.stats.scores, ...agent };
  };
  return offer && button(label, () => open(table, offer, numbers), { key: `correct ${id}` });
}

/**
 * @param {Dream} table
 * @param {Figure} foe
 */
export function correctFoe(table, { id, name }, label = msg("Correct its numbers")) {
  const offer = table.offer("correct_foe");
  const numbers = () => ({ ...secrets(table).threats[id] });
  const which = h("input", { type: "hidden", name: "foe", value: id });
  const title = msg("Correct {name}'s numbers", { name });
  return offer && button(label, () => open(table, offer, numbers, title, which), { key: id });
}

/**
 * @param {Dream} table
 * @param {Offer} offer
 * @param {() => Record<string, any>} numbers
 * @param {string} [title]
 * @param {Child} [which]
 */
function open(table, offer, numbers, title = offer.label, which = null) {
  /** @param {Offer} now */
  const body = (now) => {
    const present = numbers();
    const boxes = now.fields
      .filter(({ type }) => type === "integer")
      .map((field) =>
        control(field, { placeholder: msg("Now {value}", { value: present[field.name] }) }),
      );
    return answerForm(
      table,
      now,
      { key: `${now.kind} ${title}`.replaceAll(".", " "), done: () => table.close() },
      which,
      now.fields.filter(({ type }) => type === "boolean").map((field) => control(field)),
      h("p.hint", null, msg("Fill in only what should change.")),
      h("div.corrections", null, boxes),
      h("button.primary", null, msg("Correct")),
    );
  };
  openWith(table, offer, body, title);
}

// An agent's abilities: the key that opens them, and a button for each thing they could be used on.

import { h } from "../../../web/common/dom.js";
import { msg, plural } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { control } from "../../../web/table/forms.js";
import { captioned, NO_ENTER, placed, playbookOf, useNames } from "./parts.js";
import { eachFoe, faceBoxes, price, rollButton, rollForm, targets } from "./rolls.js";

/**
 * @import { Offer } from "../../../web/common/types"
 * @import { Agent, Dream } from "./types"
 */

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
export function abilityKey(table, agent) {
  const { uses } = agent.stats;
  const able = uses > 0 || placed(table, "abilities", agent).length > 0;
  const name = uses ? useNames(table, agent).uses : msg("Abilities");
  return (
    able &&
    button(name, () => table.open(msg("Abilities"), () => abilitySheet(table, agent)), {
      key: "abilities",
      class: "own",
    })
  );
}

/**
 * Each ability, with a button for each thing that it could be used on.
 * @param {Dream} table
 * @param {Agent} agent
 */
function abilitySheet(table, agent) {
  const { abilities } = playbookOf(table, agent);
  const { uses } = agent.stats;
  const left =
    uses > 0 &&
    plural("{n} of {all} {uses} left.", "{n} of {all} {uses} left.", agent.uses, {
      all: uses,
      ...useNames(table, agent),
    });
  /** @param {string} id */
  const ability = (id) => {
    const offer = table.offer("ability", `${agent.id}:${id}`);
    const reason = table.view.private?.idle?.[`${agent.id}:${id}`];
    const words = [
      h("p", null, offer?.hint ?? abilities[id].text),
      reason && h("p.pencil", null, reason),
    ];
    return h(
      "section.part",
      { key: id, "aria-label": abilities[id].name },
      h("h3", null, abilities[id].name),
      words,
      offer && abilityForm(table, offer),
    );
  };
  const usable = (/** @type {string} */ id) =>
    Number(Boolean(table.offer("ability", `${agent.id}:${id}`)));
  const ids = Object.keys(agent.stats.abilities).sort((a, b) => usable(b) - usable(a));
  return [
    h(
      "p.hint",
      null,
      left,
      " ",
      table.view.round > 0 && msg("Using one is your action for the round."),
    ),
    ids.map(ability),
  ];
}

/**
 * @param {Dream} table
 * @param {Offer} offer
 */
function abilityForm(table, offer) {
  const field = offer.fields.find(({ name }) => name !== "dice");
  if (!field?.choices)
    return rollForm(
      table,
      offer,
      h(
        "div.beside",
        null,
        field && control(field),
        rollButton({}, field ? msg("Send") : msg("Do it"), { class: "primary" }),
      ),
    );
  const striking =
    table.view.foes.some(({ id }) => id === field.choices?.[0].value) && Boolean(offer.data.dice);
  const choices = striking ? targets(table, field.choices) : field.choices;
  /** @param {string} value */
  const state = (value) => {
    const patient = table.view.agents.find(({ id }) => id === value);
    return (
      patient &&
      msg("Heart Rate {rate}, HP {hp}/{full}", {
        rate: patient.heart_rate,
        hp: patient.hp,
        full: patient.stats.max_hp,
      })
    );
  };
  const picks = choices.map(({ value, label, hint }) =>
    rollButton({ [field.name]: value }, captioned(label, hint || state(value)), {
      key: value,
      class: "pick",
    }),
  );
  const cost = offer.data.dice && h("p.hint", null, `${offer.data.dice}: `, price(offer.data));
  return [
    rollForm(table, offer, cost, faceBoxes(table, offer), NO_ENTER, h("div.picks", null, picks)),
    striking && eachFoe(table, field.choices),
  ];
}

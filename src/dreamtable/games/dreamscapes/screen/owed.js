// What an agent must settle before anything else: a roll, a crisis, or whether to keep a roll.

import { h } from "../../../web/common/dom.js";
import { msg, rich } from "../../../web/common/messages.js";
import { offerButton } from "../../../web/table/forms.js";
import { beats, captioned, fieldOf, percent, placed, prompt } from "./parts.js";
import { calledRoll, faceBoxes, price, rollButton, rollForm } from "./rolls.js";

/**
 * @import { Offer } from "../../../web/common/types"
 * @import { Agent, Dream } from "./types"
 */

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
export function owed(table, agent) {
  const [first, second] = placed(table, "owed", agent);
  if (!first) return null;
  if (agent.pending) return keepOrReroll(table, agent, first, second);
  const { data, label, hint } = first;
  const lead = data?.prompt && prompt(data.prompt);
  if (fieldOf(first, "manner")) return [lead, calledRoll(table, first)];
  const crisis = agent.status === "crisis";
  const small = crisis
    ? rich("{chance} to hold on", { chance: percent(data.success) })
    : data?.beats && price(data);
  const roll = rollButton({}, captioned(label, small), { class: first.bright && "primary" });
  return [
    crisis ? prompt(hint, "alarm") : lead,
    rollForm(
      table,
      first,
      faceBoxes(table, first),
      h("div.moves", null, roll, offerButton(table, second)),
    ),
  ];
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 * @param {Offer} keep
 * @param {Offer} [reroll]
 */
function keepOrReroll(table, agent, keep, reroll) {
  const free = !keep.data.beats && !keep.data.crisis;
  const keeping = offerButton(table, keep, {
    label: captioned(keep.label, free ? msg("no more beats") : price(keep.data)),
    class: keep.bright && "primary",
  });
  if (!reroll) return h("div.moves", null, keeping);
  const { success, pushing_on: on } = reroll.data ?? {};
  const label = captioned(
    [reroll.label, success !== undefined && [" ", percent(success)]],
    reroll.data ? price(reroll.data) : msg("adds its dice again"),
  );
  const rerolling = rollButton({}, label, { class: reroll.bright && "primary" });
  const pushing =
    on &&
    rich("If you keep rerolling: {success} success, {crisis} crisis, about {beats}.", {
      success: percent(on.success),
      crisis: percent(on.crisis),
      beats: beats(on.beats),
    });
  return rollForm(
    table,
    reroll,
    faceBoxes(table, reroll, agent.pending?.faces.length),
    h("div.moves.even", null, keeping, rerolling),
    (pushing || reroll.hint) && h("p.small-print", null, pushing, " ", reroll.hint),
  );
}

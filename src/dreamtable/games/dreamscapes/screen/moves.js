// An agent's controls, under the thumb: first whatever play is waiting for, then every other roll.

import { h } from "../../../web/common/dom.js";
import { listed, msg, rich } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { abilityKey } from "./abilities.js";
import { ownSheet } from "./choosing.js";
import { outcomeName, stepName } from "./monitor.js";
import { owed } from "./owed.js";
import {
  askFirst,
  beats,
  captioned,
  choicesOf,
  fieldOf,
  moveButton,
  openChoices,
  placed,
  prompt,
} from "./parts.js";
import { faces, openGrid, openTray, preference, realDiceSwitch } from "./rolls.js";

export { prompt };

/**
 * @import { Child, Offer } from "../../../web/common/types"
 * @import { Agent, Dream } from "./types"
 */

/**
 * @param {Dream} table
 * @param {Agent} agent
 * @param {Child} [idle] what to show when nothing is wanted of them
 */
export function agentMoves(table, agent, idle = waiting(table)) {
  return [
    lastRoll(table, agent),
    rescues(table, agent),
    owed(table, agent) || fighting(table, agent) || teamMoves(table) || idle,
    everyRoll(table, agent),
  ];
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
export function lastRoll(table, agent) {
  const lines = table.link.journal.filter(({ struck }) => !struck);
  const roll = lines.filter(({ data }) => data?.agent === agent.id && data.dice).at(-1);
  const { fresh_starts } = table.view.handbook.line_kinds;
  const old = lines.some(
    ({ n, kind }) =>
      n > (roll?.n ?? 0) && fresh_starts.includes(kind) && (kind !== "call" || agent.call),
  );
  const fatal = agent.status === "arrest";
  if (!roll || (old && !agent.pending && !agent.hit && !fatal)) return null;
  const { data } = roll;
  const saving = roll.kind === "crisis";
  const outcome = saving ? (data.held ? "held" : "failure") : data.outcome;
  const what = saving ? msg("Crisis save") : stepName(table, agent, { cause: data.roll ?? "rest" });
  const verdict = outcome ? outcomeName(outcome) : data.result;
  const good = ["success", "hit", "held"].includes(outcome);
  return h(
    "p.readout",
    { key: roll.n, class: good ? "good" : outcome && "bad" },
    faces(data),
    h(
      "span.outcome",
      null,
      verdict === undefined
        ? what
        : rich("{what}: {verdict}", { what, verdict: h("b", null, verdict) }),
    ),
    " ",
    data.beats > 0 && h("span.added", null, beats(data.beats)),
  );
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
function rescues(table, agent) {
  const buttons = placed(table, "rescue", agent).map((offer) => moveButton(table, offer));
  return buttons.length > 0 && h("div.moves", null, buttons);
}

/**
 * What must be read before any of these buttons is pressed.
 * @param {Offer[]} offers
 */
function warnings(offers) {
  const each = new Set(offers.flatMap(({ data }) => data?.warning || []));
  return [...each].map((warning) => h("p.prompt.warning", { key: warning }, warning));
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
function fighting(table, agent) {
  const own = placed(table, "fight", agent);
  if (!own.length) return null;
  const offers = [...own, ...placed(table, "team")];
  const words = agent.follow_through
    ? msg("It drops. You may attack again at once.")
    : rich("{round}: your move.", { round: roundName(table) });
  /** @param {Offer} offer */
  const move = (offer) =>
    moveButton(table, offer, fieldOf(offer, "manner") && (() => openGrid(table, agent, offer)));
  return [prompt(words), warnings(offers), h("div.moves", null, offers.map(move))];
}

/** @param {Dream} table */
function roundName({ view: { round } }) {
  return h("b", null, msg("Round {round}", { round }));
}

/**
 * With no GM, the choices that anyone may make for the team.
 * @param {Dream} table
 */
export function teamMoves(table) {
  const offers = placed(table, "team");
  if (!offers.length) return null;
  const { hint, data, final } = offers.find(({ bright }) => bright) ?? {};
  const terms = !final && hint !== data?.caption && hint;
  const inOrder = [...offers].sort((a, b) => Number(!!b.bright) - Number(!!a.bright));
  return [
    table.view.round > 0 && waiting(table),
    warnings(offers),
    h(
      "div.moves.choices",
      null,
      inOrder.map((offer) => moveButton(table, offer, ownSheet(table, offer))),
    ),
    terms && h("p.small-print", null, terms),
  ];
}

/** @param {Dream} table */
export function waiting(table) {
  const { waiting_on, gm, round, you, requests, agents } = table.view;
  const others = waiting_on.filter((seat) => seat !== gm && seat !== you);
  const blanks = { round: roundName(table), names: listed(others.map((seat) => table.name(seat))) };
  if (
    requests.some((request) => agents.some(({ id, seat }) => id === request.agent && seat === you))
  )
    return prompt(msg("The line is ringing. Control will answer."));
  if (others.length)
    return prompt(
      round ? rich("{round}: waiting for {names}.", blanks) : rich("Waiting for {names}.", blanks),
    );
  if (!gm || gm === you) return null;
  if (round) return prompt(rich("{round}: the foes act next.", blanks));
  return prompt(
    you ? msg("Tell the GM what you do.") : msg("{name} has the story.", { name: table.name(gm) }),
  );
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
function everyRoll(table, agent) {
  const offers = placed(table, "keys", agent);
  /** @param {Offer} offer */
  const key = (offer) => {
    const open = () =>
      fieldOf(offer, "manner") ? openGrid(table, agent, offer) : openTray(table, offer);
    return button(offer.data.key ?? offer.label, open, { key: offer.kind });
  };
  return (
    offers.length > 0 &&
    h("div.keys", null, offers.map(key), abilityKey(table, agent), moreKey(table, agent))
  );
}

/**
 * The key to whatever is seldom wanted.
 * @param {Dream} table
 * @param {Agent} [agent]
 */
export function moreKey(table, agent) {
  /** @param {Offer} offer */
  const entry = (offer) =>
    offer.fields.length ? moveButton(table, offer) : askFirst(table, offer);
  const sheet = () => [
    h("div.menu", null, placed(table, "more", agent).map(entry), standingOrders(table)),
    preferences(table),
  ];
  return button(msg("More"), () => table.open(msg("More"), sheet), { key: "more" });
}

/** @param {Dream} table */
export function preferences(table) {
  return h(
    "div",
    null,
    realDiceSwitch(table),
    preference(table, "still", msg("Hold the monitors still")),
  );
}

/** @param {Dream} table */
export function standingOrders(table) {
  const [offer] = placed(table, "orders");
  const now = choicesOf(offer, "rerolls").find(
    ({ value }) => value === table.view.private?.standing_orders,
  );
  const above = () => now && h("p.hint", null, msg("Now: {orders}.", { orders: now.label }));
  return (
    offer &&
    button(
      captioned(offer.label, now?.label),
      () => openChoices(table, offer, { by: "rerolls", above }),
      { key: "orders", class: "pick" },
    )
  );
}

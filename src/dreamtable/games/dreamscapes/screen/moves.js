// An agent's controls, under the thumb: first whatever play is waiting for, then every other roll.

import { h } from "../../../web/common/dom.js";
import { listed } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { offerButton } from "../../../web/table/forms.js";
import { abilityKey } from "./abilities.js";
import { stepName } from "./monitor.js";
import {
  askFirst,
  beats,
  captioned,
  choicesOf,
  inDream,
  offersOf,
  openChoices,
  percent,
  weary,
} from "./parts.js";
import {
  calledRoll,
  faceBoxes,
  faces,
  openGrid,
  openTray,
  preference,
  price,
  realDiceSwitch,
  rollButton,
  rollForm,
} from "./rolls.js";

/**
 * @import { Child, Offer } from "../../../web/common/types"
 * @import { Agent, Dream } from "./types"
 */

/** Lines after which an agent's last roll is old news. */
const FRESH_STARTS = ["scene", "mission", "call", "clock"];

/**
 * @param {Dream} table
 * @param {Agent} agent
 * @param {Child} [idle] what to show when nothing is wanted of them
 */
export function agentMoves(table, agent, idle = waiting(table)) {
  return [
    lastRoll(table, agent),
    owed(table, agent) || fighting(table, agent) || teamMoves(table) || idle,
    everyRoll(table, agent),
  ];
}

/**
 * @param {Child} words
 * @param {string} [look]
 */
export function prompt(words, look) {
  return h("p.prompt", { class: look }, words);
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
function lastRoll(table, agent) {
  const lines = table.link.journal.filter(({ struck }) => !struck);
  const roll = lines.filter(({ data }) => data?.agent === agent.id && data.dice).at(-1);
  const old = lines.some(
    ({ n, kind }) =>
      n > (roll?.n ?? 0) && FRESH_STARTS.includes(kind) && (kind !== "call" || agent.call),
  );
  if (!roll || (old && !agent.pending && !agent.hit)) return null;
  const { data } = roll;
  const saving = roll.kind === "crisis";
  const verdict = saving ? (data.held ? "held on" : "failure") : (data.outcome ?? data.result);
  const name = saving ? "Crisis save" : stepName(table, agent, { cause: data.roll ?? "rest" });
  const good = ["success", "hit", "held on"].includes(verdict);
  return h(
    "p.readout",
    { key: roll.n, class: good ? "good" : typeof verdict === "string" && "bad" },
    faces(data),
    h("span.outcome", null, name, verdict !== undefined && [": ", h("b", null, verdict)]),
    " ",
    data.beats > 0 && h("span.added", null, beats(data.beats)),
  );
}

/**
 * What this agent must settle before anything else.
 * @param {Dream} table
 * @param {Agent} agent
 */
function owed(table, agent) {
  const [crisis, keep, damage, call, rest] = [
    "crisis_save",
    "keep",
    "roll_damage",
    "answer_call",
    "rest",
  ].map((kind) => table.offer(kind, agent.id));
  /** @type {(offer: Offer, small: Child, beside?: Child) => Child} */
  const single = (offer, small, beside) =>
    rollForm(
      table,
      offer,
      faceBoxes(offer),
      h(
        "div.moves",
        null,
        rollButton({}, captioned(offer.label, small), { class: "primary" }),
        beside,
      ),
    );
  if (crisis) {
    const past = `${agent.heart_rate} is past your maximum of ${agent.stats.bands.maximum}. Hold on, or your heart stops.`;
    return [prompt(past, "alarm"), single(crisis, [percent(crisis.data.success), " to hold on"])];
  }
  if (keep) return keepOrReroll(table, agent, keep);
  if (damage) return single(damage, damage.data && price(damage.data));
  if (call && agent.call) {
    const { what } = agent.call;
    const need = `${agent.stats.scores[what]} or ${what in table.view.handbook.attributes ? "under" : "more"}`;
    return [prompt([h("b", null, call.label), `: ${need}`]), calledRoll(table, call, what)];
  }
  return (
    rest && [
      prompt("The team stops for breath."),
      single(rest, null, offerButton(table, table.offer("skip_rest", agent.id))),
    ]
  );
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 * @param {Offer} keep
 */
function keepOrReroll(table, agent, keep) {
  const reroll = table.offer("reroll", agent.id);
  if (!reroll) return h("div.moves", null, offerButton(table, keep, { class: "primary" }));
  const { success, pushing_on: on } = reroll.data ?? {};
  const label = captioned(
    [reroll.label, success !== undefined && [" ", percent(success)]],
    reroll.data ? price(reroll.data) : "adds its dice again",
  );
  // The brighter button gets tapped without thinking, so it must never be a gamble with the heart.
  const failed = !["success", "hit"].includes(agent.pending?.outcome ?? "");
  const invited = success !== undefined && failed && !reroll.data.crisis;
  const buttons = h(
    "div.moves.even",
    null,
    offerButton(table, keep, {
      label: captioned(keep.label, "no more beats"),
      class: !invited && "primary",
    }),
    rollButton({}, label, { class: invited && "primary" }),
  );
  const pushing = on && [
    "If you keep rerolling: ",
    percent(on.success),
    " success, ",
    percent(on.crisis),
    ` crisis, about ${beats(on.beats)}. `,
  ];
  const small = (pushing || reroll.hint) && h("p.small-print", null, pushing, reroll.hint);
  return rollForm(table, reroll, faceBoxes(reroll, agent.pending?.faces.length), buttons, small);
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
function fighting(table, agent) {
  const attack = table.offer("attack", agent.id);
  if (attack?.group !== "turn") return null;
  const words = agent.follow_through
    ? "It drops. You may attack again at once."
    : [h("b", null, `Round ${table.view.round}`), ": your move."];
  const go = button(attack.label, () => openGrid(table, agent, attack), { class: "primary" });
  return [
    prompt(words),
    h(
      "div.moves",
      null,
      go,
      offerButton(table, table.offer("hold_back", agent.id)),
      retreat(table),
    ),
  ];
}

/** @param {Dream} table */
function retreat(table) {
  return askFirst(table, table.offer("retreat"));
}

/**
 * With no GM, the choices that anyone may make for the team.
 * @param {Dream} table
 */
export function teamMoves(table) {
  const offers = table.view.gm
    ? []
    : offersOf(
        table,
        "take_exit",
        "decide_fate",
        "get_past",
        "start_fight",
        "search",
        "talk",
        "go",
      );
  if (!offers.length) return null;
  const team = table.view.agents.filter(inDream);
  /** @param {Offer} offer */
  const caption = ({ kind, data, hint }) => {
    if (!data?.attribute)
      return kind === "decide_fate" ? "Delete it, or spare it" : kind === "go" && hint;
    return [
      table.view.handbook.attributes[data.attribute],
      team.length === 1 && ` ${team[0].stats.scores[data.attribute]}`,
    ];
  };
  /** @type {(offer: Offer, at: number) => Child} */
  const move = (offer, at) => {
    const label = offer.data?.attribute ? offer.label.replace(/: [^:]*$/, "") : offer.label;
    const props = {
      key: offer.id,
      class: at === 0 && "primary",
      title: offer.hint,
      busy: table.busy(offer),
    };
    return button(captioned(label, caption(offer)), () => choose(table, offer), props);
  };
  const rest = team.some(weary) && askFirst(table, table.offer("call_rest"), { label: "Rest" });
  const terms = offers[0].kind !== "go" && offers[0].hint;
  return [
    h("div.moves.choices", null, offers.map(move), rest, retreat(table)),
    terms && h("p.small-print", null, terms),
  ];
}

/**
 * Answer an offer with one thing to choose, without asking when there is no choice.
 * @param {Dream} table
 * @param {Offer} offer
 */
function choose(table, offer) {
  const [field] = offer.fields;
  if (!field) return table.act(offer);
  const [only, ...others] = field.choices ?? [];
  if (field.name === "agent" && !others.length) return table.act(offer, { agent: only.value });
  const { findings, places } = table.view.mission;
  const [target, exit] = ["target", "exit"].map((wanted) =>
    findings.find(({ kind }) => kind === wanted),
  );
  /** @param {string} value */
  const caption = (value) => {
    const agent = table.view.agents.find(({ id }) => id === value);
    if (field.name === "agent")
      return `Heart Rate ${agent?.heart_rate} of ${agent?.stats.bands.maximum}`;
    return exit && places.some(({ id, name }) => id === value && name === exit.heading)
      ? "The way out"
      : undefined;
  };
  const above = () => field.name === "fate" && h("p", null, target?.text);
  openChoices(table, offer, {
    by: field.name,
    above,
    caption,
    title: field.name === "fate" ? field.label : offer.label,
  });
}

/** @param {Dream} table */
export function waiting(table) {
  const { waiting_on, gm, round, you, requests, agents } = table.view;
  const others = waiting_on
    .filter((seat) => seat !== gm && seat !== you)
    .map((seat) => table.name(seat));
  const fight = round > 0 && [h("b", null, `Round ${round}`), ": "];
  if (
    requests.some((request) => agents.some(({ id, seat }) => id === request.agent && seat === you))
  )
    return prompt("The line is ringing. Control will answer.");
  if (others.length) return prompt([fight, `${fight ? "w" : "W"}aiting for ${listed(others)}.`]);
  if (!gm || gm === you) return null;
  return prompt(
    fight
      ? [fight, "the foes act next."]
      : you
        ? "Tell the GM what you do."
        : `${table.name(gm)} has the story.`,
  );
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
function everyRoll(table, agent) {
  const [attribute, save, free, attack] = [
    "roll_attribute",
    "roll_save",
    "roll_free",
    "attack",
  ].map((kind) => table.offer(kind, agent.id));
  if (!attribute || !save || !free) return null;
  return h(
    "div.keys",
    null,
    button("Attribute", () => openGrid(table, agent, attribute)),
    button("Save", () => openGrid(table, agent, save)),
    attack &&
      attack.group !== "turn" &&
      button("Attack", () => openGrid(table, agent, attack), { key: "attack" }),
    button("Dice", () => openTray(table, free)),
    abilityKey(table, agent),
    button("More", () => openMore(table, agent), { key: "more" }),
  );
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
function openMore(table, agent) {
  table.open("More", () => {
    const oracle = table.offer("ask_oracle");
    const team = !table.view.gm && [
      oracle && button("Ask the dream a yes-or-no question", () => openChoices(table, oracle, {})),
      askFirst(table, table.offer("call_rest")),
      askFirst(table, table.offer("abandon")),
    ];
    return [
      h(
        "div.menu",
        null,
        team,
        standingOrders(table),
        askFirst(table, table.offer("eject", agent.id), { label: "Eject from the dream" }),
      ),
      preferences(table),
    ];
  });
}

/** @param {Dream} table */
export function preferences(table) {
  return h(
    "div",
    null,
    realDiceSwitch(table),
    preference(table, "still", "Hold the monitors still"),
  );
}

/** @param {Dream} table */
export function standingOrders(table) {
  const offer = table.offer("standing_orders");
  const now = choicesOf(offer, "rerolls").find(
    ({ value }) => value === table.view.private?.standing_orders,
  );
  const above = () => h("p.hint", null, `Now: ${now?.label}.`);
  return (
    offer &&
    button(
      captioned(offer.label, now?.label),
      () => openChoices(table, offer, { by: "rerolls", above }),
      { key: "orders", class: "pick" },
    )
  );
}

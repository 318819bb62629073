// What the GM can do at any time.

import { h } from "../../../../web/common/dom.js";
import { msg, msgAs } from "../../../../web/common/messages.js";
import { button } from "../../../../web/common/parts.js";
import { answerForm, control, openWith } from "../../../../web/table/forms.js";
import { keyOf } from "../../../../web/common/api.js";
import { ownSheet } from "../choosing.js";
import { preferences, standingOrders } from "../moves.js";
import { askFirst, openChoices, rollName } from "../parts.js";
import { recruiting } from "../personnel.js";

/**
 * @import { Child } from "../../../../web/common/types"
 * @import { Agent, Dream, GmScreen } from "../types"
 */

/** @param {Dream} table */
export function secrets({ view }) {
  return /** @type {GmScreen} */ (view.private?.screen);
}

/**
 * A button that opens an offer's form, or nothing if it is not on offer.
 * @param {Dream} table
 * @param {string} key its kind, and its subject if it has one
 * @param {{ label?: string } & Parameters<typeof openChoices>[2]} [how]
 * @param {Record<string, any>} [props]
 */
export function tool(table, key, { label, ...how } = {}, props = {}) {
  const offer = table.seen.offers[key];
  return (
    offer &&
    button(label ?? offer.label, ownSheet(table, offer) ?? (() => openChoices(table, offer, how)), {
      key,
      ...props,
    })
  );
}

/**
 * @param {Dream} table
 * @param {Agent} [agent] everyone, or a choice, without one
 */
export function callFor(table, agent) {
  const offer = table.offer("call_roll");
  const one = agent && {
    given: { agent: agent.id },
    title: msg("Call on {name}", { name: agent.name }),
  };
  return offer && openChoices(table, offer, { by: "roll", ...one });
}

/**
 * A button for a roll that the mission itself suggests: a second tap says who makes it.
 * @param {Dream} table
 * @param {string} roll
 */
export function suggestedRoll(table, roll) {
  const name = rollName(table, roll);
  /** @param {string} id */
  const caption = (id) => {
    const agent = table.view.agents.find((each) => each.id === id);
    return (
      agent &&
      msg("Score {score}, heart {rate} of {most}", {
        score: agent.stats.scores[roll],
        rate: agent.heart_rate,
        most: agent.stats.bands.maximum,
      })
    );
  };
  return tool(table, "call_roll", {
    label: msg("Call for {roll}", { roll: name }),
    title: msg("Who rolls {roll}?", { roll: name }),
    by: "agent",
    given: { roll, manner: "approach" },
    caption,
  });
}

/** @param {Dream} table */
export function tools(table) {
  const playing = table.view.phase === "mission";
  return [
    table.offer("call_roll") &&
      button(msg("Call a roll"), () => callFor(table), { key: "call", class: "own" }),
    tool(table, "control", { label: playing ? msg("Control") : undefined }),
    askFirst(table, table.offer("call_rest"), { label: msg("Rest") }),
    button(playing ? msg("Dice") : msg("The GM's dice"), () => openDice(table), { key: "dice" }),
    playing && button(msg("More"), () => openMore(table), { key: "more" }),
  ];
}

/** @param {Dream} table */
function openDice(table) {
  const offer = table.offer("gm_roll");
  if (!offer) return;
  const since = table.link.journal.at(-1)?.n ?? 0;
  openWith(table, offer, (now) => {
    const rolled = table.link.journal
      .filter(({ n, data }) => n > since && data?.dice && !data.agent)
      .slice(-4);
    const [expression, secret] = now.fields;
    const ask = h(
      "div.beside",
      null,
      control(expression, { value: "d20" }),
      h("button.primary", null, msgAs("a button: roll the dice", "Roll")),
    );
    return [
      answerForm(table, now, {}, ask, control(secret)),
      rolled.reverse().map(({ n, text }) => h("p", { key: n }, text)),
    ];
  });
}

/** @param {Dream} table */
function openMore(table) {
  table.open(msg("More"), () => {
    /** @type {(title: string, place: string, ...others: Child[]) => Child} */
    const group = (title, place, ...others) => {
      const listed = table.offers
        .filter((offer) => offer.place === place)
        .map((offer) => tool(table, keyOf(offer), offer.kind === "add_foe" ? { by: "foe" } : {}));
      return h("section", null, h("h3.tag", null, title), h("div.menu", null, listed, others));
    };
    return [
      group(msg("The story"), "gm-story", tool(table, "note"), endMission(table)),
      group(msg("Foes"), "gm-foes", tool(table, "end_fight", { by: "how" })),
      group(msg("Agents"), "gm-agents", paperAgents(table), standingOrders(table)),
      preferences(table),
    ];
  });
}

/** @param {Dream} table */
export function endMission(table) {
  return tool(table, "end_mission", { by: "ending" });
}

/** @param {Dream} table */
export function paperAgents(table) {
  const note = msg(
    "You will make this agent's rolls for their player, and can type in their real dice.",
  );
  const body = () => [h("p", null, note), recruiting(table)];
  return (
    table.offer("create_agent") &&
    button(
      msg("Run an agent for a paper player"),
      () => table.open(msg("An agent for you to run"), body),
      { key: "paper" },
    )
  );
}

// What the GM can do at any time, and the step that the mission suggests.

import { h } from "../../../../web/common/dom.js";
import { listed } from "../../../../web/common/messages.js";
import { button } from "../../../../web/common/parts.js";
import { answerForm, control, offerButton, openWith } from "../../../../web/table/forms.js";
import { preferences, prompt, standingOrders } from "../moves.js";
import { askFirst, inDream, openChoices, rollName, weary } from "../parts.js";
import { recruiting } from "../personnel.js";

/**
 * @import { Child, Offer, Values } from "../../../../web/common/types"
 * @import { Agent, Dream, GmScreen } from "../types"
 */

const PRIMARY = { class: "primary" };

/** @param {Dream} table */
export function secrets({ view }) {
  return /** @type {GmScreen} */ (view.private?.screen);
}

/**
 * A button that opens an offer's form, or nothing if it is not on offer.
 * @param {Dream} table
 * @param {string} kind
 * @param {{ label?: string } & Parameters<typeof openChoices>[2]} [how]
 * @param {Record<string, any>} [props]
 */
export function tool(table, kind, { label, ...how } = {}, props = {}) {
  const offer = table.offer(kind);
  return (
    offer &&
    button(label ?? offer.label, () => openChoices(table, offer, how), { key: kind, ...props })
  );
}

/**
 * @param {Dream} table
 * @param {Agent} [agent] everyone, or a choice, without one
 */
export function callFor(table, agent) {
  const offer = table.offer("call_roll");
  const above = () =>
    h("p.hint", null, "Every roll costs beats. Ask only when failing would be interesting.");
  return (
    offer &&
    openChoices(table, offer, {
      by: "roll",
      above,
      ...(agent && { given: { agent: agent.id }, title: `Call on ${agent.name}` }),
    })
  );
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
      `Score ${agent.stats.scores[roll]}, heart ${agent.heart_rate} of ${agent.stats.bands.maximum}`
    );
  };
  return tool(table, "call_roll", {
    label: `Call for ${name}`,
    title: `Who rolls ${name}?`,
    by: "agent",
    given: { roll },
    caption,
  });
}

/** @param {Dream} table */
export function tools(table) {
  const playing = table.view.phase === "mission";
  return [
    table.offer("call_roll") &&
      button("Call a roll", () => callFor(table), { key: "call", class: "own" }),
    tool(table, "control", { label: playing ? "Control" : undefined }),
    askFirst(table, table.offer("call_rest"), { label: "Rest" }),
    button(playing ? "Dice" : "The GM's dice", () => openDice(table), { key: "dice" }),
    playing ? button("More", () => openMore(table), { key: "more" }) : tool(table, "note"),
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
      h("button.primary", null, "Roll"),
    );
    return [
      answerForm(table, now, {}, ask, control(secret)),
      rolled.reverse().map(({ n, text }) => h("p", { key: n }, text)),
    ];
  });
}

/** @param {Dream} table */
function openMore(table) {
  table.open("More", () => {
    /** @type {(title: string, ...items: Child[]) => Child} */
    const group = (title, ...items) =>
      h("section", null, h("h3.tag", null, title), h("div.menu", null, items));
    return [
      group(
        "The story",
        tool(table, "set_scene"),
        tool(table, "tick_clock"),
        tool(table, "set_clock"),
        tool(table, "note"),
        endMission(table),
      ),
      group("Foes", tool(table, "add_foe", { by: "foe" }), tool(table, "invent_foe")),
      group(
        "Agents",
        tool(table, "harm"),
        tool(table, "set_condition"),
        paperAgents(table),
        standingOrders(table),
      ),
      preferences(table),
    ];
  });
}

/**
 * @param {Dream} table
 * @param {Record<string, any>} [props]
 */
export function endMission(table, props) {
  const above = () =>
    h(
      "p",
      null,
      "Choose how it ended. The epilogue is written for you; add words of your own if you like.",
    );
  return tool(table, "end_mission", { by: "ending", above }, props);
}

/** @param {Dream} table */
export function paperAgents(table) {
  const offer = table.offer("create_agent");
  const note = h(
    "p",
    null,
    "You will make this agent's rolls for their player, and can type in their real dice.",
  );
  return (
    offer &&
    button(
      "Run an agent for a paper player",
      () => table.open("An agent for you to run", () => [note, recruiting(table)]),
      { key: "paper" },
    )
  );
}

/**
 * One sentence and one button, so that a GM who has never run the game is never stuck.
 * @param {Dream} table
 */
export function nextStep(table) {
  const [words, ...buttons] = urgent(table) ?? scripted(table);
  return h("div.next", null, prompt(words), h("div.moves", null, buttons));
}

/**
 * @param {Dream} table
 * @returns {Child[] | undefined}
 */
function urgent(table) {
  const { agents, round, requests, foes } = table.view;
  const team = agents.filter(inDream);
  const names = (/** @type {Agent[]} */ some) =>
    some.length === team.length && team.length > 1
      ? "everyone"
      : listed(some.map(({ name }) => name));
  const busy = team.filter(
    (agent) =>
      agent.call || agent.pending || agent.hit || agent.may_rest || agent.status === "crisis",
  );
  const act = table.offer("foes_act");
  if (requests.length) {
    const show = () =>
      /** @type {HTMLElement | null} */ (document.querySelector(".ringing textarea"))?.focus();
    return [
      `${agents.find(({ id }) => id === requests[0].agent)?.name} is on the line.`,
      button("Take the call", show, PRIMARY),
    ];
  }
  if (round && act?.group === "turn")
    return [`Round ${round}: the agents have all acted.`, offerButton(table, act, PRIMARY)];
  if (round)
    return [
      `Round ${round}: waiting for ${names(team.filter((agent) => !agent.acted || busy.includes(agent)))}.`,
      offerButton(table, table.offer("withdraw_calls")),
    ];
  if (busy.length)
    return [`Waiting for ${names(busy)}.`, offerButton(table, table.offer("withdraw_calls"))];
  if (foes.some(({ hostile, status }) => hostile && status === "standing")) {
    return [
      "Give the foes' look and tell. They may find the way past, or fight.",
      offerButton(table, table.offer("start_fight"), { ...PRIMARY, label: "Start the fight" }),
    ];
  }
}

/**
 * @param {Dream} table
 * @returns {Child[]}
 */
function scripted(table) {
  const { mission, done } = secrets(table);
  const { place, steps } = table.view.mission;
  const [hazard, foes, reveal] = ["spring_hazard", "bring_foes", "reveal"].map((kind) =>
    table.offer(kind),
  );
  /** @type {(offer: Offer | undefined, label: string, mark: string, values?: Values) => Child} */
  const tell = (offer, label, mark, values) =>
    offer &&
    button(label, () => table.act(offer, values).then(() => turnTo(table, mark)), {
      ...PRIMARY,
      key: mark,
      busy: table.busy(offer),
    });
  /** @type {(what: string, label: string) => Child} */
  const show = (what, label) => tell(reveal, label, what, { what });
  const opening = steps <= 1 ? "Read out the orders and the scene" : "Read out the scene";
  const unfound = cluesHere(table).filter(({ mark }) => !done.includes(mark));
  const free = unfound.find(({ attribute }) => !attribute);
  const exit = `exit:${place}`;
  if (hazard)
    return [`${opening}. When they are well inside:`, tell(hazard, "Spring the hazard", "hazard")];
  if (foes) return [`${opening}, and ask what they do. Then:`, offerButton(table, foes, PRIMARY)];
  if (free)
    return [
      "There is a free clue here. Once anyone looks round:",
      show(free.mark, "Reveal the clue"),
    ];
  if (!done.includes("target")) {
    return mission.target.place === place
      ? ["The target is here.", show("target", "Reveal the target")]
      : onwards(
          table,
          unfound.length ? "If they dig, the clue here takes a roll." : "Ask what they do.",
        );
  }
  if (done.includes(exit)) return ["When they step through the exit:", endMission(table, PRIMARY)];
  const argue = "Will they delete it, or spare it? Let them argue.";
  return mission.exit.place === place
    ? [`${argue} Then:`, show(exit, "Reveal the exit")]
    : onwards(table, `${argue} The exit is at ${mission.places[mission.exit.place].name}.`);
}

/**
 * @param {Dream} table
 * @param {string} words
 * @returns {Child[]}
 */
function onwards(table, words) {
  const { agents, mission } = table.view;
  const tired = agents.find(weary);
  const rest =
    tired && mission.clock + 1 < mission.clock_length && ` ${tired.name} could do with a rest.`;
  return [
    [words, rest || " When they have finished:"],
    rest
      ? askFirst(table, table.offer("call_rest"), PRIMARY)
      : tool(table, "move_to", { by: "place" }, PRIMARY),
  ];
}

/**
 * Bring what has just been told into view, to be read aloud.
 * @param {Dream} table
 * @param {string} mark
 */
function turnTo(table, mark) {
  table.set({ tab: null });
  requestAnimationFrame(() =>
    document
      .querySelector(`[data-mark="${CSS.escape(mark)}"]`)
      ?.scrollIntoView({ block: "nearest" }),
  );
}

/**
 * The clues in this place, each with the value that reveals it.
 * @param {Dream} table
 */
export function cluesHere(table) {
  const all = Object.entries(secrets(table).mission.secrets).flatMap(([id, { question, clues }]) =>
    clues.map((clue, at) => ({ ...clue, question, mark: `clue:${id}:${at}` })),
  );
  return all.filter(({ place }) => place === table.view.mission.place);
}

// The GM's one screen: the team's monitors, the mission's pages, the foes, and what to do next.

import { h } from "../../../../web/common/dom.js";
import { button } from "../../../../web/common/parts.js";
import { offerButton } from "../../../../web/table/forms.js";
import { debrief } from "../between.js";
import { justNow } from "../casefile.js";
import { doing, monitor, onDuty, traceRecord } from "../monitor.js";
import { agentMoves } from "../moves.js";
import {
  folder,
  inDream,
  openChoices,
  otherOffers,
  ownAgents,
  part,
  stamp,
  turnThePage,
} from "../parts.js";
import { filing, personnelFile } from "../personnel.js";
import { foes, requests } from "./fight.js";
import { advice, briefingsPage, missionPage, notesPage } from "./pages.js";
import { scriptPage, ticking, waysOn } from "./script.js";
import { callFor, nextStep, paperAgents, tools } from "./tools.js";

/**
 * @import { Child } from "../../../../web/common/types"
 * @import { Agent, Dream } from "../types"
 */

/** @param {Dream} table */
export function lobby(table) {
  const missions = table.offer("start")?.fields[0].choices ?? [];
  /** @type {(title: string, body: () => Child) => Child} */
  const reading = (title, body) => button(title, () => table.open(title, body));
  const page = h(
    "div.paper",
    null,
    h("header.heading", null, h("h1", null, "You are Control"), stamp("GM only")),
    h(
      "p",
      null,
      "Invite the players, and press Begin once each has an agent. You need no preparation: this screen says what to read out, and what comes next.",
    ),
    h(
      "div.moves.reading-matter",
      null,
      reading("Read out the setting", () => h("p.prose", null, table.view.handbook.setting)),
      reading("First time as GM?", () => advice(table)),
      reading("The missions", () =>
        missions.map(({ label, hint }) => h("p", null, h("b", null, label, ". "), hint)),
      ),
      reading("Briefings", () => briefingsPage(table)),
      paperAgents(table),
    ),
    otherOffers(table),
  );
  return h("div.interval", null, page, table.view.agents.length > 0 && wall(table));
}

/** @param {Dream} table */
export function play(table) {
  if (table.view.phase === "debrief") {
    const fold = h(
      "details",
      null,
      h("summary", null, "Release a briefing"),
      h("div.stack", null, briefingsPage(table)),
    );
    return debrief(table, [fold, paperAgents(table), h("div.row", null, tools(table))]);
  }
  const pages = {
    Scene: () => scriptPage(table),
    Mission: () => missionPage(table),
    Briefings: () => briefingsPage(table),
    Notes: () => notesPage(table),
  };
  const desk = h(
    "div.bureau",
    null,
    wall(table),
    h(
      "div.board",
      null,
      requests(table),
      ticking(table),
      foes(table),
      justNow(table),
      waysOn(table),
    ),
    folder(table, pages),
  );
  return [turnThePage(table), desk, dock(table)];
}

/** @param {Dream} table */
function wall(table) {
  /** @param {Agent} agent */
  const set = (agent) => {
    const face = [
      monitor(table, agent),
      table.view.phase === "mission" && h("span.doing", null, doing(table, agent)),
    ];
    return button(face, () => openAgent(table, agent.id), { key: agent.id, class: "set" });
  };
  const agents = onDuty(table);
  const empty = h(
    "p.vacant",
    null,
    "No agents yet. Invite players from the menu, or make an agent for one under More.",
  );
  return h("div.wall", null, agents.length ? agents.map(set) : empty);
}

/**
 * One agent's file, and all that the GM can do to them.
 * @param {Dream} table
 * @param {string} id
 */
function openAgent(table, id) {
  const find = () => table.view.agents.find((agent) => agent.id === id);
  table.open(find()?.name ?? "", () => {
    const agent = find();
    if (!agent) return h("p", null, "They have left the programme.");
    const [harm, condition, control] = ["harm", "set_condition", "control"].map((kind) =>
      table.offer(kind),
    );
    const given = { agent: id };
    const toggles = Object.entries(table.view.handbook.conditions).map(
      ([value, { name, text }]) => {
        const on = agent.conditions.includes(value);
        return offerButton(table, condition, {
          key: value,
          label: name,
          title: text,
          values: { ...given, condition: value, on: !on },
          "aria-pressed": on,
        });
      },
    );
    const own = agent.seat === table.view.you;
    const acts = inDream(agent) &&
      table.view.phase === "mission" && [
        h(
          "div.row",
          null,
          button("Call for a roll", () => callFor(table, agent), { class: "primary" }),
          harm &&
            button(harm.label, () =>
              openChoices(table, harm, { given, title: `Harm ${agent.name}` }),
            ),
          offerButton(table, table.offer("correct", id), { label: "Correct a number" }),
          control &&
            !own &&
            button("Ring them as Control", () =>
              openChoices(table, control, {
                given: { to: agent.seat },
                title: `Control, to ${agent.name} alone`,
              }),
            ),
        ),
        condition && part("Set a condition", h("div.row.toggles", null, toggles)),
        traceRecord(table, agent),
      ];
    return [
      h("p.hint", null, own ? "You run this agent." : `Played by ${table.name(agent.seat)}.`),
      acts,
      personnelFile(table, agent),
      filing(table, agent),
    ];
  });
}

/**
 * The GM's own controls or, on another tab, those of an agent whose player has only paper.
 * @param {Dream} table
 */
function dock(table) {
  const run = ownAgents(table).filter(inDream);
  const due = (/** @type {Agent} */ { id }) =>
    table.offers.some((offer) => offer.group === "turn" && offer.id.split(/[:.]/)[1] === id);
  const agent = run.find(({ id }) => id === table.local.running);
  /** @type {(label: Child, id?: string) => Child} */
  const tab = (label, id) =>
    button(label, () => table.set({ running: id }), { key: id, "aria-pressed": agent?.id === id });
  const hats =
    run.length > 0 &&
    h(
      "nav.hats",
      { "aria-label": "Whose controls" },
      tab("GM"),
      run.map((each) => tab([each.name, due(each) && h("span.tag", null, " to roll")], each.id)),
    );
  return h(
    "div.dock.console",
    { class: !agent && "wide" },
    hats,
    agent
      ? agentMoves(table, agent, nextStep(table))
      : [nextStep(table), h("div.keys", null, tools(table))],
    otherOffers(table),
  );
}

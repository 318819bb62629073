// The GM's one screen: the team's monitors, the mission's pages, the foes, and what to do next.

import { recall, remember } from "../../../../web/common/api.js";
import { h } from "../../../../web/common/dom.js";
import { listed, msg } from "../../../../web/common/messages.js";
import { button } from "../../../../web/common/parts.js";
import { offerButton } from "../../../../web/table/forms.js";
import { debrief } from "../between.js";
import { welcomeBack } from "../campaign.js";
import { justNow } from "../casefile.js";
import { mapPage } from "../map.js";
import { doing, monitor, onDuty, traceRecord } from "../monitor.js";
import { agentMoves } from "../moves.js";
import { notes } from "../notes.js";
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
import { briefingsPage } from "./briefings.js";
import { correctAgent } from "./corrections.js";
import { foes, requests } from "./fight.js";
import { missionPage } from "./mission.js";
import { nextStep } from "./next-step.js";
import { advice, notesPage } from "./notes.js";
import { planButton, writeButton } from "./plan.js";
import { scriptPage, ticking, waysOn } from "./script.js";
import { callFor, paperAgents, secrets, tools } from "./tools.js";

/**
 * @import { Child } from "../../../../web/common/types"
 * @import { Agent, Dream } from "../types"
 */

const NO_AGENT = { id: "" };

/** @param {Dream} table */
export function lobby(table) {
  const missions = table.offer("start")?.fields[0].choices ?? [];
  /** @type {(title: string, body: () => Child) => Child} */
  const reading = (title, body) => button(title, () => table.open(title, body));
  const page = h(
    "div.paper",
    null,
    h("header.heading", null, h("h1", null, msg("You are Control")), stamp(msg("GM only"))),
    h(
      "p",
      null,
      msg(
        "Invite the players, and press Begin once each has an agent. You need no preparation: this screen says what to read out, and what comes next.",
      ),
    ),
    h(
      "div.moves.reading-matter",
      null,
      reading(msg("Read out the setting"), () => h("p.prose", null, table.view.handbook.setting)),
      reading(msg("First time as GM?"), () => advice(table)),
      reading(msg("The missions"), () =>
        missions.map(({ label, hint }) => h("p", null, h("b", null, label, ". "), hint)),
      ),
      reading(msg("Briefings"), () => briefingsPage(table)),
      planButton(table),
      writeButton(table),
      paperAgents(table),
    ),
    otherOffers(table),
  );
  return h("div.interval", null, page, table.view.agents.length > 0 && wall(table));
}

/** @param {Dream} table */
export function play(table) {
  if (table.view.phase === "debrief") {
    /** @type {(title: string, body: Child) => Child} */
    const fold = (title, body) =>
      h("details", null, h("summary", null, title), h("div.stack", null, body));
    const mistakes = table.view.agents.map((agent) =>
      correctAgent(table, agent, msg("Correct {name}'s numbers", { name: agent.name })),
    );
    return debrief(
      table,
      [
        part(msg("Your notes"), notes(table)),
        fold(msg("Release a briefing"), briefingsPage(table)),
        paperAgents(table),
        h("div.row", null, tools(table), mistakes),
      ],
      [planButton(table), writeButton(table)],
    );
  }
  const pages = {
    [msg("Scene")]: () => scriptPage(table),
    [msg("Map")]: () => mapPage(table, (id) => placeNotes(table, id)),
    [msg("Mission")]: () => missionPage(table),
    [msg("Briefings")]: () => briefingsPage(table),
    [msg("Notes")]: () => notesPage(table),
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

/**
 * @param {Dream} table
 * @param {string} id
 */
function placeNotes(table, id) {
  const { mission, binder } = secrets(table);
  const { text, foes = {} } = mission.places[id];
  const cast = Object.keys(foes).map((kind) => binder.bestiary[kind].name);
  return h("p.about", null, cast.length > 0 && h("b", null, listed(cast), ". "), text);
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
    msg("No agents yet. Invite players from the menu, or make an agent for one under More."),
  );
  return h(
    "div.wall",
    { class: agents.length > 4 && "crowded" },
    agents.length ? agents.map(set) : empty,
  );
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
    if (!agent) return h("p", null, msg("They have left the programme."));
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
          button(msg("Call for a roll"), () => callFor(table, agent), { class: "primary" }),
          harm &&
            button(harm.label, () =>
              openChoices(table, harm, { given, title: msg("Harm {name}", { name: agent.name }) }),
            ),
          correctAgent(table, agent),
          control &&
            !own &&
            button(msg("Ring them as Control"), () =>
              openChoices(table, control, {
                given: { to: agent.seat },
                title: msg("Control, to {name} alone", { name: agent.name }),
              }),
            ),
        ),
        condition && part(msg("Set a condition"), h("div.row.toggles", null, toggles)),
        traceRecord(table, agent),
      ];
    return [
      h(
        "p.hint",
        null,
        own
          ? msg("You run this agent.")
          : msg("Played by {name}.", { name: table.name(agent.seat) }),
      ),
      acts || h("div.row", null, correctAgent(table, agent)),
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
  // A paper player has real dice, so their boxes are shown until the GM says otherwise.
  if (run.length && !recall("paper players"))
    for (const key of ["paper players", "real dice"]) remember(key, true);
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
      { "aria-label": msg("Whose controls") },
      tab(msg("GM")),
      run.map((each) =>
        tab(
          [h("span", null, each.name), due(each) && [" ", h("span.tag", null, msg("to roll"))]],
          each.id,
        ),
      ),
    );
  return h(
    "div.dock.console",
    { class: !agent && "wide" },
    welcomeBack(table),
    hats,
    agent
      ? agentMoves(table, agent, nextStep(table))
      : [nextStep(table), h("div.keys", null, tools(table))],
    otherOffers(table, agent ?? NO_AGENT),
  );
}

// Between missions: the lobby's folder, and the debrief.

import { h } from "../../../web/common/dom.js";
import { msg } from "../../../web/common/messages.js";
import { offerButton } from "../../../web/table/forms.js";
import { keepsakes } from "../../../web/table/menu.js";
import { campaignButton, welcomeBack } from "./campaign.js";
import { briefings, envelope } from "./casefile.js";
import { monitor, traceRecord } from "./monitor.js";
import { standingOrders } from "./moves.js";
import { belongings, ownNotes } from "./notes.js";
import {
  endingStamp,
  moveButton,
  openChoices,
  otherOffers,
  ownAgents,
  part,
  placed,
  prompt,
  stamp,
  turnThePage,
} from "./parts.js";
import { advances, filing, heartAdvice, personnelFile, recruiting, reserve } from "./personnel.js";
import { noAgentYet } from "./unready.js";

/**
 * @import { Child } from "../../../web/common/types"
 * @import { Agent, Dream } from "./types"
 */

/**
 * A player's or a watcher's part of the lobby.
 * @param {Dream} table
 */
export function induction(table) {
  const [agent] = ownAgents(table);
  const setting = h("p.prose", null, table.view.handbook.setting);
  const choosing = recruiting(table);
  const page = agent
    ? [
        h("header.heading", null, h("h1", null, agent.name), stamp(msg("Cleared"))),
        heartAdvice(agent),
        !table.view.gm && company(table),
        h(
          "details",
          null,
          h("summary", null, msg("Your personnel file")),
          h("div.stack", null, personnelFile(table, agent), standingOrders(table), ownNotes(table)),
        ),
        advances(table, agent),
        filing(table, agent),
        part(msg("The programme"), setting),
      ]
    : [
        h(
          "header.heading",
          null,
          h("h1", null, choosing ? msg("Report for duty") : msg("The programme")),
          stamp(msg("Secret")),
        ),
        choosing
          ? [h("details", null, h("summary", null, msg("What is the job?")), setting), choosing]
          : setting,
      ];
  return h(
    "div.interval",
    null,
    wall(table, agent),
    envelope(table),
    h("div.paper", null, page, briefings(table), otherOffers(table)),
  );
}

/** @param {Dream} table */
function company(table) {
  const more = offerButton(table, table.offer("add_stand_in"), {
    label: msg("Take a stand-in agent along"),
  });
  return [
    h(
      "p",
      null,
      msg(
        "With no GM, the mission runs itself and its fights scale to the team. This is our own variant.",
      ),
    ),
    more,
  ];
}

/**
 * The monitors of all who have reported.
 * @param {Dream} table
 * @param {Agent} [own]
 */
function wall(table, own) {
  const others = table.view.agents.filter((agent) => agent !== own);
  return [
    own && monitor(table, own),
    others.length > 0 &&
      h(
        "div.wall",
        null,
        others.map((agent) => h("div.set", { key: agent.id }, monitor(table, agent))),
      ),
  ];
}

/** @param {Dream} table */
export function verdict({ view: { mission, handbook } }) {
  const ending = mission.ending ?? "";
  return [
    h(
      "header.heading",
      null,
      h(
        "h1",
        null,
        h("span.tag", null, msg("Debrief: mission {number}", { number: mission.number })),
        " ",
        mission.title,
      ),
      endingStamp(ending, "large"),
    ),
    h("p", null, h("b", null, msg("{ending}.", { ending: handbook.endings[ending] }))),
    [mission.epilogue, mission.debrief].map((text) => text && h("p.prose", null, text)),
  ];
}

/**
 * @param {Dream} table
 * @param {Child} [gm] what only the GM has here
 * @param {Child} [planning] the way to the GM's plan
 */
export function debrief(table, gm, planning) {
  const { view } = table;
  const mine = ownAgents(table);
  const needed = !gm && recruiting(table);
  const resumable =
    view.mission.ending === "lost" &&
    view.gm &&
    h(
      "p.pencil",
      null,
      msg("The dreamer has not woken. If anyone brings in a new agent now, the mission goes on."),
    );
  /** @param {Agent} agent */
  const record = (agent) =>
    h(
      "section.card",
      { key: agent.id, "aria-label": agent.name },
      h("header.heading", null, h("h3", null, agent.name), stamp(standing(agent), "small")),
      agent.deployed && traceRecord(table, agent),
      mine.includes(agent) && [belongings(table, agent), filing(table, agent)],
    );
  const page = h(
    "div.paper",
    null,
    verdict(table),
    resumable,
    h("div.row", null, campaignButton(table), planning),
    mine.map((agent) => advances(table, agent)),
    needed ? part(msg("You need a new agent"), needed) : !gm && reserve(table),
    gm,
    view.agents.length > 0 &&
      part(msg("The traces"), h("div.cards", null, view.agents.map(record))),
    briefings(table),
    !gm && ownNotes(table),
    part(msg("Keep the mission report"), keepsakes(table)),
    !gm && standingOrders(table),
  );
  return [
    turnThePage(table),
    h("div.desk.closed", null, h("div.interval", null, page)),
    h(
      "div.dock.console",
      null,
      welcomeBack(table),
      envelope(table),
      nextMission(table),
      otherOffers(table),
    ),
  ];
}

/** @param {Agent} agent */
function standing({ status, deployed }) {
  if (status === "arrest") return msg("Deceased");
  return deployed ? msg("Returned") : msg("Reporting");
}

/** @param {Dream} table */
function nextMission(table) {
  const { host } = table.view;
  const [next] = placed(table, "begin");
  const unready = noAgentYet(table.view);
  const short = unready && prompt(unready);
  if (!next)
    return short || prompt(msg("{name} can begin the next mission.", { name: table.name(host) }));
  return [
    short,
    next.hint && prompt(next.hint),
    h(
      "div.moves",
      null,
      moveButton(table, next, () => openChoices(table, next, { by: "mission" })),
    ),
  ];
}

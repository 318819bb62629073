// Dreamscapes & Deletions: an agency's dossier, wired to a heart monitor.

import { recall } from "../../../web/common/api.js";
import { h } from "../../../web/common/dom.js";
import { msg } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { debrief, induction, verdict } from "./between.js";
import { campaignButton, welcomeBack } from "./campaign.js";
import { casePage, clock, envelope, scenePage } from "./casefile.js";
import { dreamMap, mapPage } from "./map.js";
import { chart, doing, monitor, onDuty, teamStrip, traceRecord } from "./monitor.js";
import { agentMoves, lastRoll, moreKey, prompt, teamMoves, waiting } from "./moves.js";
import { ownNotes } from "./notes.js";
import {
  foeGroups,
  folder,
  inDream,
  otherOffers,
  ownAgents,
  part,
  showTheNextStep,
  turnThePage,
} from "./parts.js";
import { filing, heartAdvice, personnelFile, recruiting } from "./personnel.js";
import { sound } from "./sound.js";
import { telephone } from "./telephone.js";

export { sound };

/**
 * @import { Child } from "../../../web/common/types"
 * @import { Agent, Dream } from "./types"
 */

/** A narrower screen has no room for the others' monitors, and is spared the drawing of them. */
const ROOMY = matchMedia("(min-width: 44rem)");

/** @type {typeof import("./gm/screen.js") | "loading" | "failed" | null} Only a GM fetches it. */
let gm = null;

/**
 * @param {Dream} table
 * @param {"lobby" | "play"} page
 * @returns {Child}
 */
function behindTheScreen(table, page) {
  if (!gm) {
    gm = "loading";
    import("./gm/screen.js")
      .then(
        (module) => (gm = module),
        () => (gm = "failed"),
      )
      .then(() => table.redraw());
  }
  if (gm === "failed")
    return h(
      "div.column",
      null,
      h("p", null, msg("The GM's screen did not arrive. Nothing is lost.")),
      button(msg("Try again"), () => location.reload()),
    );
  return gm === "loading"
    ? h("p.column.hint", null, msg("Fetching the GM's screen…"))
    : gm[page](table);
}

/** @param {Dream} table */
export function lobby(table) {
  return table.view.private?.screen ? behindTheScreen(table, "lobby") : induction(table);
}

/** @param {Dream} table */
export function frame({ view }) {
  return view.phase === "lobby" ? "" : "dream";
}

/** @param {Dream} table */
export function play(table) {
  const { view } = table;
  const page = view.private?.screen
    ? behindTheScreen(table, "play")
    : view.phase === "debrief"
      ? debrief(table)
      : mission(table);
  return h(
    "div.dream",
    { class: recall("still") && "still", "data-own": !view.private?.screen && view.phase },
    page,
  );
}

/** @param {Dream} table */
function mission(table) {
  ROOMY.onchange = () => table.redraw();
  const agent = ownAgents(table).at(-1);
  const others = onDuty(table).filter((other) => other !== agent);
  const monitors = [
    agent && monitor(table, agent),
    teamStrip(table, others),
    ROOMY.matches && h("div.roomy", null, agent && chart(table, agent), sets(table, others)),
  ];
  const rig = h("div.rig", { tabindex: 0, role: "group", "aria-label": msg("Monitors") }, monitors);
  const pages = {
    [msg("Scene")]: () => scenePage(table),
    [msg("Map")]: () => mapPage(table),
    [msg("Case")]: () => [casePage(table), h("div.row", null, campaignButton(table))],
    ...(agent && {
      [msg("Agent")]: () => [
        h("h1", null, agent.name),
        personnelFile(table, agent),
        ownNotes(table),
        heartAdvice(agent),
        filing(table, agent),
      ],
    }),
    [msg("Traces")]: () => traces(table, agent),
  };
  const moves = agent && inDream(agent) ? agentMoves(table, agent) : sidelined(table, agent);
  // What comes of a move is told in the scene, and on these pages would go unseen.
  const backToTheScene = () => {
    if ([msg("Map"), msg("Case")].includes(table.local.tab)) table.set({ tab: null });
  };
  return [
    turnThePage(table),
    h("div.desk", null, rig, folder(table, pages)),
    h("i.read-on", { "data-text": msg("More below") }),
    h(
      "div.dock.console",
      { onclick: backToTheScene },
      telephone(table),
      moves,
      otherOffers(table),
      welcomeBack(table),
      envelope(table),
      showTheNextStep(table),
    ),
  ];
}

/**
 * @param {Dream} table
 * @param {Agent[]} agents
 */
function sets(table, agents) {
  return h(
    "div.wall",
    null,
    agents.map((agent) =>
      h(
        "div.set",
        { key: agent.id },
        monitor(table, agent),
        h("span.doing", null, doing(table, agent)),
      ),
    ),
  );
}

/**
 * @param {Dream} table
 * @param {Agent} [own]
 */
function traces(table, own) {
  const agents = [...table.view.agents].sort((a, b) => Number(b === own) - Number(a === own));
  return [
    h("h1.unseen", null, msg("Traces")),
    h(
      "p.hint",
      null,
      msg(
        "Each dot is a roll, and a hollow one was ignored. The band is the optimum; the broken line, the maximum.",
      ),
    ),
    agents.map((agent) =>
      part(
        inDream(agent)
          ? msg("{name}: HP {hp}/{full}", {
              name: agent.name,
              hp: agent.hp,
              full: agent.stats.max_hp,
            })
          : msg("{name}: out", { name: agent.name }),
        traceRecord(table, agent),
      ),
    ),
  ];
}

/**
 * The controls of someone with no agent in the dream.
 * @param {Dream} table
 * @param {Agent} [agent]
 */
function sidelined(table, agent) {
  if (!recruiting(table)) return teamMoves(table) || waiting(table);
  const name = agent?.name ?? "";
  const news = !agent
    ? msg("The mission has begun. Control can still send you in.")
    : agent.status === "arrest"
      ? msg("{name}'s heart has stopped.", { name })
      : msg("{name} is awake on the couch, alive.", { name });
  const bring = button(
    agent ? msg("Bring in another agent") : msg("Choose your agent"),
    () => table.open(msg("A new agent"), () => recruiting(table)),
    { class: "primary" },
  );
  return [
    agent?.status === "arrest" && lastRoll(table, agent),
    prompt(news),
    h("div.moves", null, bring, moreKey(table)),
    teamMoves(table),
  ];
}

/** @param {Dream} table */
export function display(table) {
  const { view } = table;
  const agents = view.phase === "mission" ? onDuty(table) : view.agents.slice(-6);
  const each = (/** @type {Agent} */ agent) =>
    view.phase === "debrief"
      ? h(
          "div.set",
          { key: agent.id },
          h(
            "b.doing",
            null,
            agent.status === "arrest" ? msg("{name}: deceased", { name: agent.name }) : agent.name,
          ),
          chart(table, agent, agents.length > 2 ? 240 : undefined),
        )
      : h(
          "div.set",
          { key: agent.id },
          monitor(table, agent),
          h("span.doing", null, doing(table, agent)),
        );
  const across =
    view.phase === "debrief" || agents.length < 4 ? agents.length : Math.ceil(agents.length / 2);
  const screens = agents.length
    ? h("div.wall", { vars: { across } }, agents.map(each))
    : h("p.vacant", null, msg("No agents yet. Each monitor lights up as its agent reports."));
  return h(
    "div.ward",
    {
      class: recall("still") && "still",
      "data-phase": view.phase,
      "data-rows": Math.ceil(agents.length / across),
    },
    caption(table),
    screens,
    view.phase === "mission" && [dreamMap(table), wire(table)],
  );
}

/** @param {Dream} table */
function caption(table) {
  const { phase, title, mission, round } = table.view;
  if (phase === "debrief") return h("div.paper", null, verdict(table));
  if (phase === "lobby")
    return h(
      "header.heading",
      null,
      h("h1", null, title),
      h("span", null, msg("Agents are reporting for duty")),
    );
  const foes = foeGroups(table).map(
    (group) => `${group[0].group} × ${group.filter(({ status }) => status === "standing").length}`,
  );
  return h(
    "header.heading",
    null,
    h("h1", null, mission.scene_title),
    round > 0 &&
      h("span.alarm", null, msg("Round {round}: {foes}", { round, foes: foes.join(", ") })),
    clock(table),
  );
}

/** @param {Dream} table */
function wire({ link: { journal } }) {
  const latest = journal.filter(({ struck, name }) => !struck && !name).at(-1);
  return h("div.paper.wire", null, h("p", null, latest?.text));
}

// The heart monitor: the live trace, the gauge, and the chart of a whole mission.

import { h } from "../../../web/common/dom.js";
import { msg, msgAs, plural } from "../../../web/common/messages.js";
import { inDream, playbookOf, rollName, useNames } from "./parts.js";

/** @import { Agent, Dream, Step } from "./types" */

/** @type {Record<string, string>} */
const ZONES = {
  below: msg("Below optimum"),
  optimum: msg("In optimum"),
  above: msg("Above optimum"),
  crisis: msg("Crisis"),
  arrest: msg("Cardiac arrest"),
  ejected: msg("Ejected"),
};
/** @type {Record<string, string>} */
const RELIEFS = {
  rest: msg("Rest"),
  crisis: msg("Held on"),
  calm: msg("Calmed"),
  fright: msg("A jolt"),
  correction: msg("GM's correction"),
};
/** @type {Record<string, string>} */
const STEPS = {
  ...RELIEFS,
  attack: msgAs("a roll that was made", "Attack"),
  damage: msg("Damage"),
  free: msg("Dice"),
};
/** @type {Record<string, string>} */
const OUTCOMES = {
  success: msg("success"),
  failure: msg("failure"),
  hit: msg("hit"),
  miss: msg("miss"),
  negated: msg("negated"),
  held: msg("held on"),
};
/** The paper runs at one speed, in a strip 60 high, so a faster heart crowds its beats together.
 * It is drawn only so many `frames` a second, to spare a battery. */
const STRIP = { speed: 120, length: 900, beat: 30, frames: 15 };
const BEAT = "q2-6 4 0h2l1.5 4 2.5-35 2.5 46 2-15h4.5q5.5-14 11 0";
const CHART = { width: 320, height: 116, left: 28, fewest: 12 };

/** @param {string} outcome */
export function outcomeName(outcome) {
  return OUTCOMES[outcome];
}

/**
 * One agent's monitor. Its surroundings decide how large it is.
 * @param {Dream} table
 * @param {Agent} agent
 */
export function monitor(table, agent) {
  const { zone } = agent;
  const { uses, max_hp } = agent.stats;
  return h(
    "span.monitor",
    { key: agent.id, "data-zone": zone, class: agent.conditions.length > 1 && "ailing" },
    h(
      "span.nameplate",
      null,
      h("b", null, agent.name),
      " ",
      h("span", null, playbookOf(table, agent).name),
    ),
    ecg(agent),
    h(
      "span.reading-now",
      null,
      h("span.unseen", null, msg("Heart Rate"), " "),
      h("b.rate", null, rateOf(agent)),
      " ",
      h("span.zone", null, ZONES[zone]),
    ),
    gauge(agent),
    h(
      "span.vitals",
      null,
      h(
        "span.hp",
        null,
        msg("HP {hp}/{full}", { hp: agent.hp, full: max_hp }),
        h("i", { vars: { full: agent.hp / max_hp } }),
      ),
      uses > 0 &&
        h("span.uses", null, plural("{n} {use}", "{n} {uses}", agent.uses, useNames(table, agent))),
      agent.conditions.map((id) =>
        h("span.ailment", null, table.view.handbook.conditions[id].name),
      ),
    ),
  );
}

/**
 * Other agents' rates, on one line.
 * @param {Dream} table
 * @param {Agent[]} agents
 */
export function teamStrip(table, agents) {
  const surname = (/** @type {Agent} */ { name }) => name.split(" ").at(-1);
  /** @param {Agent} agent */
  const shared = (agent) =>
    onDuty(table).some((other) => other !== agent && surname(other) === surname(agent));
  /** @param {Agent} agent */
  const cell = (agent) =>
    h(
      "li",
      { key: agent.id, "data-zone": agent.zone },
      h("span", null, shared(agent) ? agent.name : surname(agent)),
      " ",
      h("b", null, rateOf(agent)),
      h("span.unseen", null, ` ${ZONES[agent.zone]}. ${doing(table, agent)}`),
      gauge(agent),
    );
  return (
    agents.length > 0 &&
    h("ul.team-strip", { "aria-label": msg("The team's Heart Rates") }, agents.map(cell))
  );
}

/** @param {Agent} agent */
function rateOf(agent) {
  return inDream(agent) ? agent.heart_rate : "––";
}

/**
 * The team as it stands: those in the dream, and anyone out whose player has not brought another.
 * @param {Dream} table
 */
export function onDuty({ view: { agents, gm } }) {
  const replaced = (/** @type {Agent} */ agent) =>
    agents.some(
      (other) => other.seat === agent.seat && agents.indexOf(other) > agents.indexOf(agent),
    );
  return agents.filter(
    (agent) => inDream(agent) || !replaced(agent) || (agent.seat === gm && agents.length <= 6),
  );
}

/**
 * What play is waiting for from this agent, or else how their last roll went.
 * @param {Dream} table
 * @param {Agent} agent
 */
export function doing(table, agent) {
  if (!inDream(agent) || table.view.phase !== "mission") return "";
  if (agent.status === "crisis") return msg("Must save, or arrest");
  if (agent.pending) return msg("Keep the {result}, or reroll?", { result: agent.pending.result });
  if (agent.hit) return msg("To roll damage");
  if (agent.call) return msg("To roll {what}", { what: rollName(table, agent.call.what) });
  if (agent.may_rest) return msg("May rest");
  if (agent.follow_through) return msg("May follow through");
  if (table.view.round) return agent.acted ? msg("Has acted") : msg("Yet to act");
  const last = agent.trace.at(-1);
  return last?.outcome
    ? msg("{what}: {verdict}", {
        what: stepName(table, agent, last),
        verdict: outcomeName(last.outcome),
      })
    : "";
}

/** @param {Agent} agent */
function ecg(agent) {
  const period = Math.max(STRIP.beat, (STRIP.speed * 60) / agent.heart_rate);
  const beats = Math.ceil(STRIP.length / period);
  const d = `M0 42${inDream(agent) ? `h${(period - STRIP.beat).toFixed(2)}${BEAT}`.repeat(beats) : `h${STRIP.length}`}`;
  const width = beats * period;
  // The strip slides along by one beat and starts again, which costs the phone no painting.
  const frames = Math.round((STRIP.frames * 60) / agent.heart_rate);
  const vars = { beat: `${60 / agent.heart_rate}s`, frames, beats, long: width / 60 };
  const strip = h("svg", { viewBox: `0 0 ${width} 60` }, h("path.glow", { d }), h("path", { d }));
  return h("span.ecg", { "aria-hidden": true }, h("span", { vars }, strip));
}

/** @param {Agent} agent */
function gauge({ heart_rate, stats: { bands } }) {
  const { resting, low, high, maximum } = bands;
  const at = (/** @type {number} */ rate) =>
    Math.min(1, Math.max(0, (rate - resting + 3) / (maximum - resting + 13))).toFixed(3);
  return h(
    "span.gauge",
    {
      vars: {
        rest: at(resting),
        low: at(low),
        high: at(high),
        max: at(maximum),
        now: at(heart_rate),
      },
    },
    h("i.scale", null, h("i.needle")),
    h(
      "span.marks",
      null,
      h("span", null, h("span.named", null, msg("rest"), " "), resting, " "),
      h("span", null, h("span.named", null, msg("optimum"), " "), `${low}–${high} `),
      h("span", null, h("span.named", null, msg("max"), " "), maximum),
    ),
  );
}

/**
 * The mission so far. Every step up is a roll; a hollow one was ignored.
 * @param {Dream} table
 * @param {Agent} agent
 */
export function chart(table, agent, height = CHART.height) {
  const { resting, low, high, maximum } = agent.stats.bands;
  const { width, left, fewest } = CHART;
  const rates = agent.trace.map(({ rate }) => rate);
  const [least, most] = [Math.min(resting, ...rates) - 8, Math.max(maximum + 8, ...rates) + 6];
  const y = (/** @type {number} */ rate) =>
    Math.round((10 * height * (most - rate)) / (most - least)) / 10;
  const stride = (width - left - 6) / Math.max(fewest, rates.length + 1);
  const x = (/** @type {number} */ step) => (left + stride * (step + 1)).toFixed(1);
  const d = `M${left} ${y(resting)}${rates.map((rate, at) => `H${x(at)}V${y(rate)}`).join("")}h${stride / 2}`;
  const dot = (/** @type {Step} */ { rate, cause }, /** @type {number} */ at) =>
    !(cause in RELIEFS) &&
    h("circle", {
      cx: x(at),
      cy: y(rate),
      r: Math.min(3, stride / 2.5),
      class: agent.trace[at + 1]?.again && "ignored",
    });
  const labels = [resting, low, high, maximum].filter(
    (rate, at, all) => at === 3 || y(rate) - y(all[at + 1]) > 8,
  );
  return h(
    "svg.trace",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": msg("{name}'s trace: {rates}", {
        name: agent.name,
        rates: [resting, ...rates].join(", "),
      }),
      "data-zone": table.view.phase === "mission" && agent.zone,
    },
    h("rect.band", { x: left, y: y(high), width: width - left, height: y(low) - y(high) }),
    h("path.floor", { d: `M${left} ${y(resting)}H${width}` }),
    h("path.ceiling", { d: `M${left} ${y(maximum)}H${width}` }),
    labels.map((rate) => h("text", { x: left - 4, y: y(rate) + 3 }, rate)),
    h("path.pen", { d }),
    agent.trace.map(dot),
  );
}

/**
 * An agent's chart, with each of its steps in words.
 * @param {Dream} table
 * @param {Agent} agent
 */
export function traceRecord(table, agent) {
  const row = (/** @type {Step} */ step, /** @type {number} */ at) => {
    const notes = [
      stepName(table, agent, step),
      step.outcome && outcomeName(step.outcome),
      agent.trace[at + 1]?.again && msg("ignored"),
    ].filter(Boolean);
    return h(
      "li",
      null,
      h("span", null, notes.join(", ")),
      " ",
      h("span", null, `${step.beats < 0 ? "−" : "+"}${Math.abs(step.beats)} = ${step.rate}`),
    );
  };
  const steps = h(
    "details",
    null,
    h("summary", null, msg("Every step ({n})", { n: agent.trace.length })),
    h("ol.steps", null, agent.trace.map(row)),
  );
  return h(
    "div.record",
    { key: agent.id },
    chart(table, agent),
    agent.trace.length ? steps : h("p.hint", null, msg("No rolls yet.")),
  );
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 * @param {{ cause: string }} step
 */
export function stepName(table, agent, { cause }) {
  if (cause in agent.stats.scores) return rollName(table, cause);
  return playbookOf(table, agent).abilities[cause]?.name ?? STEPS[cause] ?? cause;
}

// The heart monitor: the live trace, the gauge, and the chart of a whole mission.

import { h } from "../../../web/common/dom.js";
import { inDream, playbookOf, rollName, useName } from "./parts.js";

/** @import { Agent, Dream, Step } from "./types" */

/** @type {Record<string, string>} */
const ZONES = {
  below: "Below optimum",
  optimum: "In optimum",
  above: "Above optimum",
  crisis: "Crisis",
  arrest: "Cardiac arrest",
  ejected: "Ejected",
};
/** @type {Record<string, string>} */
const RELIEFS = { rest: "Rest", crisis: "Held on", calm: "Calmed", correction: "GM's correction" };
/** @type {Record<string, string>} */
const STEPS = { ...RELIEFS, attack: "Attack", damage: "Damage", free: "Dice" };
/** The paper runs at one speed, in a strip 60 high, so a faster heart crowds its beats together. */
const STRIP = { speed: 120, length: 900, beat: 30 };
const BEAT = "q2-6 4 0h2l1.5 4 2.5-35 2.5 46 2-15h4.5q5.5-14 11 0";
const CHART = { width: 320, height: 116, left: 28, fewest: 12 };

/**
 * Where the needle lies among the agent's marks, or that they are out.
 * @param {Agent} agent
 */
export function zoneOf({ status, heart_rate: rate, stats: { bands } }) {
  if (status !== "active") return status;
  return rate > bands.maximum
    ? "crisis"
    : rate > bands.high
      ? "above"
      : rate >= bands.low
        ? "optimum"
        : "below";
}

/**
 * One agent's monitor. Its surroundings decide how large it is.
 * @param {Dream} table
 * @param {Agent} agent
 */
export function monitor(table, agent) {
  const zone = zoneOf(agent);
  const { uses, max_hp } = agent.stats;
  return h(
    "span.monitor",
    { key: agent.id, "data-zone": zone },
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
      h("span.unseen", null, "Heart Rate "),
      h("b.rate", null, rateOf(agent)),
      " ",
      h("span.zone", null, ZONES[zone]),
    ),
    gauge(agent),
    h(
      "span.vitals",
      null,
      h("span.hp", null, `HP ${agent.hp}/${max_hp}`, h("i", { vars: { full: agent.hp / max_hp } })),
      uses > 0 && h("span.uses", null, `${agent.uses} ${useName(table, agent, agent.uses)}`),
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
      { key: agent.id, "data-zone": zoneOf(agent) },
      h("span", null, shared(agent) ? agent.name : surname(agent)),
      " ",
      h("b", null, rateOf(agent)),
      h("span.unseen", null, ` ${ZONES[zoneOf(agent)]}. ${doing(table, agent)}`),
      gauge(agent),
    );
  return (
    agents.length > 0 &&
    h("ul.team-strip", { "aria-label": "The team's Heart Rates" }, agents.map(cell))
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
  if (agent.status === "crisis") return "Must save, or arrest";
  if (agent.pending) return `Keep the ${agent.pending.result}, or reroll?`;
  if (agent.hit) return "To roll damage";
  if (agent.call) return `To roll ${rollName(table, agent.call.what)}`;
  if (agent.may_rest) return "May rest";
  if (agent.follow_through) return "May follow through";
  if (table.view.round) return agent.acted ? "Has acted" : "Yet to act";
  const last = agent.trace.at(-1);
  return last?.outcome ? `${stepName(table, agent, last)}: ${last.outcome}` : "";
}

/** @param {Agent} agent */
function ecg(agent) {
  const period = Math.max(STRIP.beat, (STRIP.speed * 60) / agent.heart_rate);
  const beats = Math.ceil(STRIP.length / period);
  const d = `M0 42${inDream(agent) ? `h${(period - STRIP.beat).toFixed(2)}${BEAT}`.repeat(beats) : `h${STRIP.length}`}`;
  const width = beats * period;
  // The strip slides along by one beat and starts again, which costs the phone no painting.
  const vars = { beat: `${60 / agent.heart_rate}s`, beats, long: width / 60 };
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
      h("span", null, h("span.named", null, "rest "), resting, " "),
      h("span", null, h("span.named", null, "optimum "), `${low}–${high} `),
      h("span", null, h("span.named", null, "max "), maximum),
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
      "aria-label": `${agent.name}'s trace: ${[resting, ...rates].join(", ")}`,
      "data-zone": table.view.phase === "mission" && zoneOf(agent),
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
      step.outcome,
      agent.trace[at + 1]?.again && "ignored",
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
    h("summary", null, `Every step (${agent.trace.length})`),
    h("ol.steps", null, agent.trace.map(row)),
  );
  return h(
    "div.record",
    { key: agent.id },
    chart(table, agent),
    agent.trace.length ? steps : h("p.hint", null, "No rolls yet."),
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

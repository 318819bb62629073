// The pages of the case file: the scene, what the team knows, and briefings.

import { recall, remember } from "../../common/api.js";
import { h } from "../../common/dom.js";
import { button } from "../../common/parts.js";
import { foeGroups, grouped, part, stamp, whenNew } from "./parts.js";

/**
 * @import { Entry } from "../../common/types"
 * @import { Briefing, Dream, Figure } from "./types"
 */

/** Journal lines that stay on the scene's page, and those that show only until the next roll. */
const LASTING = ["control", "clue", "truth", "target", "exit", "hazard", "aside", "idea", "story", "oracle", "fate"];
const PASSING = ["call", "fight", "foe_attack", "harm", "condition", "ability", "request", "out", "clock", "correction", "gm_roll"];
const MOST_PASSING = 8;
const STAMPED = ["clue", "truth", "target", "exit", "hazard"];

/** @param {Dream} table */
export function scenePage(table) {
  const { mission, foes, round } = table.view;
  const lines = report(table);
  const news = `${lines.at(-1)?.n} ${foes.length} ${round}`;
  const first = table.local.placeSeen !== mission.steps;
  table.local.placeSeen = mission.steps;
  return [
    mission.steps <= 1 && orders(table),
    h("header.heading", null, h("h1", null, mission.scene_title), clock(table)),
    mission.omen && h("p.omen", null, mission.omen),
    h("p.prose", null, mission.scene),
    lines.length > 0 && h("ol.report", null, lines.map(reportLine)),
    foeGroups(table).map((group) => foeCard(table, group)),
    whenNew(news, (mark) => first || mark.scrollIntoView({ block: "nearest" })),
  ];
}

/**
 * What has happened in this place, so that a phone need not open the journal.
 * @param {Dream} table
 */
function report({ link: { journal }, view: { you } }) {
  const here = journal.slice(journal.map(({ kind }) => kind).lastIndexOf("scene") + 1).filter(({ struck }) => !struck);
  const since = here.filter(({ kind, seat }) => kind === "roll" && seat === you).at(-1)?.n ?? 0;
  const passing = here.filter(({ kind, n }) => PASSING.includes(kind) && n > since).slice(-MOST_PASSING);
  return here.filter((line) => (LASTING.includes(line.kind) && !line.name) || passing.includes(line));
}

/** @param {Entry} line */
function reportLine({ n, kind, text }) {
  return h("li", { key: n, "data-kind": kind, class: PASSING.includes(kind) && "passing" }, STAMPED.includes(kind) && [stamp(kind, "small"), " "], text);
}

/**
 * @param {Dream} table
 * @param {Figure[]} foes all of one sort
 */
function foeCard(table, foes) {
  const { group, look, tell } = foes[0];
  const standing = foes.filter(({ status }) => status === "standing");
  const defence = table.view.private?.defences[standing[0].id];
  const hurt = standing.filter(({ wounds }) => wounds).map(({ name, wounds }) => `${name} has lost ${wounds} HP.`);
  return h(
    "section.card",
    { key: group },
    h("header.heading", null, h("h2", null, group, foes.length > 1 && ` × ${standing.length}`), stamp(standing.some(({ hostile }) => hostile) ? "Hostile" : "Resident", "small")),
    look && h("p", null, look, " ", tell),
    (defence || hurt.length > 0) && h("p", null, h("b", null, defence && `Defence ${defence}. `, hurt.join(" "))),
  );
}

/** @param {Dream} table */
export function clock({ view: { mission } }) {
  const { clock: ticks, clock_length: length } = mission;
  const dial = Array.from({ length }, (_, at) => h("i", { class: at < ticks && "spent" }));
  return h("span.clock", null, h("span", null, `Clock ${ticks} of ${length}`), h("span", null, dial));
}

/** @param {Dream} table */
export function orders({ view: { mission } }) {
  const facts = { "The dreamer": mission.dreamer, "Control's orders": mission.orders, "The law of this dream": mission.law };
  return h(
    "section.orders",
    null,
    h("header.heading", null, h("h2", null, h("span.tag", null, `Mission ${mission.number}`), " ", mission.title), stamp("Secret")),
    h("dl", null, Object.entries(facts).map(([name, text]) => [h("dt.tag", null, name), h("dd", null, text)])),
  );
}

/** @param {Dream} table */
export function casePage(table) {
  const { target, findings, places, place, fate } = table.view.mission;
  const of = (/** @type {string[]} */ ...kinds) => findings.filter(({ kind }) => kinds.includes(kind));
  const questions = grouped(of("clue", "truth"), ({ heading }) => heading).map((found) => [
    h("h3", null, found[0].heading),
    h("ul.report", null, found.map(({ kind, text }) => h("li", { "data-kind": kind }, stamp(kind, "small"), " ", text))),
  ]);
  const known = places.map(({ id, name, visited }) => h("li", null, name, " ", h("span.hint", null, id === place ? "(you are here)" : !visited && "(not yet seen)")));
  return [
    h("h1.unseen", null, "The case"),
    orders(table),
    part(["Target: ", target], h("p", null, of("target")[0]?.text ?? "Not found yet.", " ", fate && stamp(fate, "small"))),
    part("What you have learnt", questions.length ? questions : h("p.hint", null, "Nothing yet. Clues are filed here as you find them.")),
    of("exit", "aside").map(({ kind, heading, text }) => part(kind === "exit" ? `The way out: ${heading}` : heading, h("p", null, text))),
    part("Places", h("ul", null, known)),
    briefings(table),
    h("details", null, h("summary", null, "The programme"), h("p.prose", null, table.view.handbook.setting)),
  ];
}

/** @param {Dream} table */
export function briefings(table) {
  const held = table.view.private?.briefings ?? [];
  const files = held.map((briefing) => button([briefing.title, " ", stamp(briefing.stamp, "small")], () => read(table, briefing), { key: briefing.id, class: "filed" }));
  return files.length > 0 && part("Briefings", files);
}

/**
 * An envelope for the first briefing that this player has not opened.
 * @param {Dream} table
 */
export function envelope(table) {
  const opened = recall(openedKey(table)) ?? [];
  const unread = table.view.private?.briefings.find(({ id }) => !opened.includes(id));
  return unread && button([h("span", null, "Open your briefing"), " ", stamp(unread.stamp, "small")], () => read(table, unread), { key: unread.id, class: "envelope" });
}

/** @param {Dream} table */
function openedKey(table) {
  return `briefings ${table.id} ${table.view.you}`;
}

/**
 * @param {Dream} table
 * @param {Briefing & { id: string }} briefing
 */
function read(table, briefing) {
  remember(openedKey(table), [...new Set(recall(openedKey(table))).add(briefing.id)]);
  table.open("Briefing", () => memo(briefing));
}

/** @param {Briefing} briefing */
export function memo({ title, stamp: mark, text }) {
  return h("article.memo", null, stamp(mark, "large"), h("h3", null, title), h("p.prose", null, text));
}

// The pages of the case file: the scene, what the team knows, and briefings.

import { recall, remember } from "../../../web/common/api.js";
import { h } from "../../../web/common/dom.js";
import { plural, msg } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { thumbnail } from "../../../web/table/pictures.js";
import { foeGroups, grouped, part, stamp, whenNew } from "./parts.js";

/**
 * @import { Entry } from "../../../web/common/types"
 * @import { Handout, Dream, Figure } from "./types"
 */

const MOST_PASSING = 8;
/** @type {Record<string, string>} */
const STAMPS = {
  clue: msg("Clue"),
  truth: msg("Truth"),
  target: msg("Target"),
  exit: msg("Exit"),
  hazard: msg("Hazard"),
  deleted: msg("Deleted"),
  spared: msg("Spared"),
  third: msg("Irregular"),
};

/** @param {Dream} table */
export function scenePage(table) {
  const { mission, round } = table.view;
  const lines = report(table);
  const groups = foeGroups(table);
  // Foes stand in the story where they came in, until a fight brings them to the foot of the page.
  const entrance = (/** @type {Figure[]} */ group) =>
    round ? undefined : lines.find(({ data }) => data?.foes?.includes(group[0].id));
  const told = lines.map((line) => {
    const group = groups.find((each) => entrance(each) === line);
    return line.kind === "foe"
      ? group && h("li", { key: line.n, "data-n": line.n }, foeCard(table, group))
      : reportLine(table, line);
  });
  return [
    mission.steps <= 1 && orders(table),
    h("header.heading", null, h("h1", null, mission.scene_title), clock(table)),
    mission.omen && h("p.omen", null, mission.omen),
    h("p.prose", null, mission.scene),
    told.some(Boolean) && h("ol.report", null, told),
    groups.map((group) => !entrance(group) && foeCard(table, group)),
    followTheStory(table, lines.at(-1)?.n ?? 0),
  ];
}

/**
 * Scroll to the first line that is new, except on arriving, when the whole page is.
 * @param {Dream} table
 * @param {number} latest
 */
function followTheStory({ local, view: { mission, round } }, latest) {
  const place = `${mission.number} ${mission.steps} ${mission.scene_title}`;
  const seen = local.story?.place === place ? local.story.latest : null;
  local.story = { place, latest: Math.max(latest, seen ?? 0) };
  return whenNew(`${local.story.latest} ${round}`, (end) => {
    if (seen === null) return;
    const fresh = [...document.querySelectorAll("[data-n]")].find(
      (line) => Number(line.getAttribute("data-n")) > seen,
    );
    const pane = [end.closest(".paper"), end.closest(".folder"), end.closest(".desk")].find(
      (each) => each && each.scrollHeight > each.clientHeight + 1,
    );
    pane?.scrollBy(
      0,
      (fresh ?? end).getBoundingClientRect().top - pane.getBoundingClientRect().top - 20,
    );
  });
}

/**
 * What has happened in this place, so that a phone need not open the journal.
 * @param {Dream} table
 */
function report({ link: { journal }, view }) {
  const kinds = view.handbook.line_kinds;
  const here = journal
    .slice(journal.map(({ kind }) => kind).lastIndexOf("scene") + 1)
    .filter(({ struck }) => !struck);
  const since =
    here
      .filter(({ kind, data }) => kind === "roll" && view.private?.agents.includes(data.agent))
      .at(-1)?.n ?? 0;
  const passing = here
    .filter(({ kind, n }) => kinds.passing.includes(kind) && n > since)
    .slice(-MOST_PASSING);
  return here.filter((line) => kinds.lasting.includes(line.kind) || passing.includes(line));
}

/**
 * The last few things to happen, for a GM whose journal is out of sight.
 * @param {Dream} table
 */
export function justNow(table) {
  const lines = report(table).filter(({ kind }) =>
    table.view.handbook.line_kinds.passing.includes(kind),
  );
  return (
    lines.length > 0 &&
    h(
      "ol.report.just-now",
      { "aria-label": msg("Just now") },
      lines.slice(table.view.round ? 0 : -2).map((line) => reportLine(table, line)),
    )
  );
}

/**
 * @param {Dream} table
 * @param {Entry} line
 */
function reportLine(table, { n, kind, text, data }) {
  const found = data?.finding;
  const words = found
    ? [
        stamp(STAMPS[kind], "small"),
        " ",
        found.heading && h("b", null, found.heading, " "),
        found.text,
      ]
    : text;
  return h(
    "li",
    {
      key: n,
      "data-n": n,
      "data-kind": kind,
      class: table.view.handbook.line_kinds.passing.includes(kind) && "passing",
    },
    words,
  );
}

/**
 * @param {Dream} table
 * @param {Figure[]} foes all of one sort
 */
function foeCard(table, foes) {
  const { group, look, tell } = foes[0];
  const { want, rule } = table.view.foe_notes[group];
  const standing = foes.filter(({ status }) => status === "standing");
  const defence = table.view.private?.defences[standing[0].id];
  const hurt = standing
    .filter(({ wounds }) => wounds)
    .map(({ name, wounds }) => msg("{name} has lost {wounds} HP.", { name, wounds }));
  return h(
    "section.card",
    { key: group },
    h(
      "header.heading",
      null,
      h("h2", null, group, foes.length > 1 && ` × ${standing.length}`),
      stamp(standing.some(({ hostile }) => hostile) ? msg("Hostile") : msg("Resident"), "small"),
    ),
    look && !table.view.round && h("p", null, look, " ", tell),
    want && !table.view.round && h("p", null, msg("What it wants: {want}", { want })),
    rule && h("p.hint", null, rule),
    (defence || hurt.length > 0) &&
      h(
        "p",
        null,
        h("b", null, defence && msg("Defence {defence}.", { defence }), " ", hurt.join(" ")),
      ),
  );
}

/** @param {Dream} table */
export function clock({ view: { mission, handbook } }) {
  const { clock: ticks, clock_length: length } = mission;
  if (!length) return null;
  const { delays } = mission;
  const part = Math.max(0, delays) / handbook.delays_to_a_tick;
  const dial = Array.from({ length }, (_, at) =>
    h("i", { class: at < ticks && "spent", vars: { part: at === ticks ? part : 0 } }),
  );
  return h(
    "span.clock",
    null,
    h("span", null, msg("Clock {ticks} of {length}", { ticks, length })),
    delays > 0 && h("span.unseen", null, plural("and {n} delay", "and {n} delays", delays)),
    h("span", null, dial),
  );
}

/** @param {Dream} table */
export function orders({ view: { mission } }) {
  const facts = {
    [msg("The dreamer")]: mission.dreamer,
    [msg("Control's orders")]: mission.orders,
    [msg("The law of this dream")]: mission.law,
  };
  return h(
    "section.orders",
    null,
    h(
      "header.heading",
      null,
      h(
        "h2",
        null,
        h("span.tag", null, msg("Mission {number}", { number: mission.number })),
        " ",
        mission.title,
      ),
      stamp(msg("Secret")),
    ),
    h(
      "dl",
      null,
      Object.entries(facts)
        .filter(([, text]) => text)
        .map(([name, text]) => [h("dt.tag", null, name), h("dd", null, text)]),
    ),
  );
}

/** @param {Dream} table */
export function casePage(table) {
  const { target, findings, places, place, fate } = table.view.mission;
  const of = (/** @type {string[]} */ ...kinds) =>
    findings.filter(({ kind }) => kinds.includes(kind));
  const questions = grouped(of("clue", "truth"), ({ heading }) => heading).map((found) => [
    h("h3", null, found[0].heading),
    h(
      "ul.report",
      null,
      found.map(({ kind, text }) =>
        h("li", { "data-kind": kind }, stamp(STAMPS[kind], "small"), " ", text),
      ),
    ),
  ]);
  const known = places.map(({ id, name, visited }) =>
    h(
      "li",
      null,
      name,
      " ",
      h(
        "span.hint",
        null,
        id === place ? msg("(you are here)") : !visited && msg("(not yet seen)"),
      ),
    ),
  );
  return [
    h("h1.unseen", null, msg("The case")),
    part(
      msg("Target: {target}", { target }),
      h(
        "p",
        null,
        of("target")[0]?.text ?? msg("Not found yet."),
        " ",
        fate && stamp(STAMPS[fate], "small"),
      ),
    ),
    part(
      msg("What you have learnt"),
      questions.length
        ? questions
        : h("p.hint", null, msg("Nothing yet. Clues are filed here as you find them.")),
    ),
    of("exit", "aside").map(({ kind, heading, text }) =>
      part(
        kind === "exit" ? msg("The way out: {place}", { place: heading }) : heading,
        h("p", null, text),
      ),
    ),
    part(msg("Places"), h("ul", null, known)),
    briefings(table),
    orders(table),
    h(
      "details",
      null,
      h("summary", null, msg("The programme")),
      h("p.prose", null, table.view.handbook.setting),
    ),
  ];
}

/** @param {Dream} table */
export function briefings(table) {
  const held = table.view.private?.briefings ?? [];
  const files = held.map((briefing) =>
    button([briefing.title, " ", stamp(briefing.stamp, "small")], () => read(table, briefing), {
      key: briefing.id,
      class: "filed",
    }),
  );
  return files.length > 0 && part(msg("Briefings"), files);
}

/**
 * An envelope for the first briefing that this player has not opened.
 * @param {Dream} table
 */
export function envelope(table) {
  const opened = recall(openedKey(table)) ?? [];
  const unread = table.view.private?.briefings.find(({ id }) => !opened.includes(id));
  return (
    unread &&
    button(
      [h("span", null, msg("Open your briefing")), " ", stamp(unread.stamp, "small")],
      () => read(table, unread),
      { key: unread.id, class: "envelope" },
    )
  );
}

/** @param {Dream} table */
function openedKey(table) {
  return `briefings ${table.id} ${table.view.you}`;
}

/**
 * @param {Dream} table
 * @param {Handout} briefing
 */
function read(table, briefing) {
  remember(openedKey(table), [...new Set(recall(openedKey(table))).add(briefing.id)]);
  table.open(msg("Briefing"), () => memo(table, briefing));
}

/**
 * @param {Dream} table
 * @param {Omit<Handout, "id">} briefing
 */
export function memo(table, { title, stamp: mark, text, picture }) {
  return h(
    "article.memo",
    null,
    stamp(mark, "large"),
    h("h3", null, title),
    picture && thumbnail(table, picture),
    h("p.prose", null, text),
  );
}

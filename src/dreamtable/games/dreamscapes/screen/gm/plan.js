// The GM's plan of the evenings to come, where a mission is read before anyone else sees it.

import { url } from "../../../../web/common/api.js";
import { h } from "../../../../web/common/dom.js";
import { msg, plural } from "../../../../web/common/messages.js";
import { button } from "../../../../web/common/parts.js";
import { answerForm, control, offerButton } from "../../../../web/table/forms.js";
import { openFromCampaign } from "../campaign.js";
import { choicesOf, fieldOf, part, placed, stamp } from "../parts.js";
import { endings, entry, placeFold, questions, thirdWay, titled } from "./reading.js";

/**
 * @import { Child } from "../../../../web/common/types"
 * @import { Dream, Mission, PlannedView } from "../types"
 */

const NEW = "*new";

/**
 * A dream that has just been rolled into the plan opens by itself, to be read.
 * @param {Dream} table
 */
export function planButton(table) {
  const entries = choicesOf(table.offer("drop_plan"), "entry").map(({ value }) => Number(value));
  const [newest, seen] = [Math.max(0, ...entries), table.local.newestPlanned];
  table.local.newestPlanned = Math.max(newest, seen ?? 0);
  if (newest > seen && table.sheet?.title !== msg("Your plan"))
    setTimeout(() => openEntry(table, newest));
  const label = entries.length
    ? plural("Your plan: {n} mission", "Your plan: {n} missions", entries.length)
    : msg("Plan the next evenings");
  return button(label, () => openPlan(table), { key: "plan" });
}

/** @param {Dream} table */
export function writeButton(table) {
  return h("a.button", { key: "write", href: workshop(table) }, msg("Write a mission"));
}

/** @param {Dream} table */
function openPlan(table) {
  openFromCampaign(table, msg("Your plan"), ({ plan, missions }) => {
    const first = missions.length + (table.view.phase === "mission" ? 2 : 1);
    return [
      h(
        "p",
        null,
        msg("Only you can see this. The first mission in it is the one suggested next."),
      ),
      h(
        "ol.plan",
        null,
        plan?.map((entry, at) => card(table, entry, first + at)),
      ),
      adding(table),
    ];
  });
}

/**
 * @param {Dream} table
 * @param {PlannedView} entry
 * @param {number} number the mission's, if the plan is kept to
 */
function card(table, entry, number) {
  const { mission, obstacle, note } = entry;
  const values = { entry: String(entry.number) };
  const sooner = table.offer("bring_forward");
  const title = mission?.title ?? entry.id;
  return h(
    "li.card",
    { key: entry.number, "aria-label": title },
    h(
      "header.heading",
      null,
      h("h3", null, h("span.tag", null, msg("Mission {number}", { number })), " ", title),
      !entry.id && stamp(msg("Rolled"), "small"),
    ),
    mission && h("p", null, mission.dreamer),
    obstacle && h("p.omen", null, obstacle),
    note && h("p.pencil.prose", null, note),
    h(
      "div.row",
      null,
      button(msg("Read it"), () => openEntry(table, entry.number)),
      choicesOf(sooner, "entry").some(({ value }) => value === values.entry) &&
        offerButton(table, sooner, { values }),
      offerButton(table, table.offer("drop_plan"), {
        values,
        label: msg("Take out"),
        class: "quiet",
      }),
    ),
  );
}

/** @param {Dream} table */
function adding(table) {
  const offer = table.offer("plan_mission");
  const field = fieldOf(offer, "mission");
  if (!offer || !field) return null;
  if (fieldOf(offer, "replacing")?.required)
    return h("p.hint", null, msg("The plan is full. Take a mission out to add another."));
  return part(
    msg("Add to the plan"),
    answerForm(
      table,
      offer,
      { class: "inline" },
      control({ ...field, default: NEW }, {}, "list"),
      h("button.primary", null, msg("Add")),
    ),
    h("p", null, h("a", { href: workshop(table) }, msg("Write one of your own in the workshop"))),
  );
}

/**
 * @param {Dream} table
 * @param {PlannedView} [entry]
 */
function workshop({ id, view: { you } }, entry) {
  const at = !entry ? "" : entry.id ? `#missions/${entry.id}` : `&planned=${entry.number}`;
  return url(`workshop/${id}?seat=${you}${at}`);
}

/**
 * @param {Dream} table
 * @param {number} number
 */
function openEntry(table, number) {
  openFromCampaign(table, msg("A planned mission"), ({ plan }) => {
    const entry = plan?.find((each) => each.number === number);
    const back = button(msg("The whole plan"), () => openPlan(table));
    if (!entry?.mission)
      return [h("p", null, entry?.obstacle ?? msg("It has left the plan.")), back];
    const [begin] = placed(table, "begin");
    const start = async () => (await table.act(begin, { mission: entry.choice })) && table.close();
    const reroll = { mission: NEW, replacing: String(number) };
    return h(
      "div.campaign",
      null,
      h("header.heading", null, h("h3.large", null, entry.mission.title), stamp(msg("GM only"))),
      entry.obstacle && h("p.omen", null, entry.obstacle),
      h(
        "div.row",
        null,
        choicesOf(begin, "mission").some(({ value }) => value === entry.choice) &&
          button(msg("Begin it now"), start, { class: "primary", busy: table.busy(begin) }),
        !entry.id &&
          offerButton(table, table.offer("plan_mission"), {
            values: reroll,
            label: msg("Roll another"),
          }),
        h("a.button", { href: workshop(table, entry) }, msg("Edit it")),
        back,
      ),
      reading(table, entry.mission, entry),
      noting(table, entry),
    );
  });
}

/**
 * @param {Dream} table
 * @param {PlannedView} entry
 */
function noting(table, { number, note }) {
  const offer = table.offer("note_plan");
  const done = () => (table.set({ planned: Date.now() }), openPlan(table));
  return (
    offer &&
    answerForm(
      table,
      offer,
      { key: `note_plan ${number}`, done },
      h("input", { type: "hidden", name: "entry", value: number }),
      control(offer.fields[1], { made: (/** @type {any} */ box) => (box.value ||= note) }),
      h("div.row", null, h("button", null, msg("Keep the note"))),
    )
  );
}

/**
 * @param {Dream} table
 * @param {Mission} mission
 * @param {PlannedView} planned
 */
function reading(table, mission, { law_terms, oddity_terms }) {
  const { places, target } = mission;
  /** @type {(title: string, lines: Child[]) => Child} */
  const section = (title, lines) => lines.some(Boolean) && part(title, lines);
  const visits = Object.keys(places).map((id) =>
    placeFold(table, mission, id, { terms: oddity_terms[id] }),
  );
  const truths = Object.values(mission.secrets ?? {}).map(({ question, truth, clues = [] }) => [
    entry(question, truth),
    h(
      "details",
      { key: question },
      h("summary", null, plural("{n} clue", "{n} clues", clues.length)),
      h(
        "div.stack",
        null,
        clues.map(({ place, text }) => titled(places[place].name, text)),
      ),
    ),
  ]);
  return [
    titled(msg("Dreamer"), mission.dreamer),
    titled(msg("Orders"), mission.orders),
    titled(msg("The dream's law"), mission.law),
    law_terms && h("p.hint", null, law_terms),
    section(msg("The target: {name}", { name: target.name }), [
      titled(places[target.place].name, target.text),
      questions(mission),
      thirdWay(mission),
    ]),
    section(msg("What is really going on"), truths),
    part(msg("Places"), h("div", null, visits)),
    section(
      msg("The clock"),
      (mission.clock ?? []).map((text, at) => entry(`${at + 1}.`, text)),
    ),
    section(msg("How it may end"), endings(table, mission)),
  ];
}

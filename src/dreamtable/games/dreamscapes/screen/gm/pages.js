// The GM's other pages: the whole mission, the briefings, and notes.

import { h } from "../../../../web/common/dom.js";
import { listed } from "../../../../web/common/messages.js";
import { button } from "../../../../web/common/parts.js";
import { answerForm, control, offerButton } from "../../../../web/table/forms.js";
import { memo, orders } from "../casefile.js";
import { choicesOf, fieldOf, part, rollName, stamp } from "../parts.js";
import { revealing } from "./script.js";
import { secrets, tool } from "./tools.js";

/** @import { Dream, Place } from "../types" */

/** @param {Dream} table */
export function missionPage(table) {
  const { mission, binder } = secrets(table);
  const { endings } = table.view.handbook;
  const placeName = (/** @type {string} */ id) => mission.places[id].name;
  const truths = Object.entries(mission.secrets).map(([id, { question, truth, clues }]) => {
    const found = clues.filter((_, at) => secrets(table).done.includes(`clue:${id}:${at}`)).length;
    const each = clues.map(({ place, text, attribute }, at) =>
      h(
        "div.card",
        null,
        h(
          "p",
          null,
          h("b", null, placeName(place), attribute && ` (${rollName(table, attribute)})`, ". "),
          text,
        ),
        revealing(table, `clue:${id}:${at}`),
      ),
    );
    const fold = h(
      "details",
      null,
      h("summary", null, `Clues found: ${found} of ${clues.length}`),
      h("div.stack", null, each),
    );
    return part(question, h("p.pencil", null, truth), revealing(table, `truth:${id}`), fold);
  });
  /** @param {[string, Place]} entry */
  const place = ([id, { name, text, note, foes = {}, hazard }]) => {
    const holds = [
      ...Object.keys(foes).map((kind) => binder.bestiary[kind].name),
      hazard && "a hazard",
      id === mission.target.place && "the target",
      id === mission.exit.place && "the exit",
    ];
    const go =
      id !== table.view.mission.place &&
      offerButton(table, table.offer("move_to"), {
        label: `Move to ${name}`,
        values: { place: id },
      });
    const body = h(
      "div.stack",
      null,
      h("p", null, text),
      note && h("p.pencil", null, note),
      h("div.row", null, go || stamp("They are here", "small")),
    );
    return h(
      "details",
      null,
      h("summary", null, h("b", null, name), " ", holds.filter(Boolean).join(", ")),
      body,
    );
  };
  return [
    h("h1", null, "What is really going on"),
    truths,
    part("Places", h("div", null, Object.entries(mission.places).map(place))),
    part(
      `The target: ${mission.target.name}`,
      h("p", null, h("b", null, placeName(mission.target.place), ". "), mission.target.text),
      revealing(table, "target"),
    ),
    part(
      "The exit",
      h("p", null, h("b", null, placeName(mission.exit.place), ". "), mission.exit.text),
      revealing(table, `exit:${mission.exit.place}`),
    ),
    part(
      "How it may end",
      Object.entries(mission.epilogues).map(([ending, text]) =>
        h("p", null, h("b", null, endings[ending], ". "), text),
      ),
    ),
    orders(table),
  ];
}

/** @param {Dream} table */
function staged(table) {
  return Object.entries(secrets(table).binder.briefings).sort(([, a], [, b]) => a.stage - b.stage);
}

/**
 * @param {Dream} table
 * @param {string} id
 */
function readers(table, id) {
  return Object.entries(secrets(table).briefed).flatMap(([seat, held]) =>
    held.includes(id) ? table.name(seat) : [],
  );
}

/**
 * @param {Dream} table
 * @param {string} id
 */
function briefingCard(table, id, lead = "") {
  const briefing = secrets(table).binder.briefings[id];
  const offer = table.offer("release_briefing");
  const everyone = fieldOf(offer, "to")?.default;
  const open = choicesOf(offer, "briefing").some(({ value }) => value === id);
  const held = readers(table, id);
  return h(
    "section.card",
    { key: id, "aria-label": briefing.title },
    h("h2", null, lead, briefing.title),
    h("p.pencil", null, briefing.when),
    held.length > 0 && h("p", null, stamp("Released", "small"), ` to ${listed(held)}.`),
    h(
      "div.row",
      null,
      button("Read it", () => table.open("Briefing", () => memo(briefing))),
      open &&
        offerButton(table, offer, {
          label: "Release to all",
          values: { briefing: id, to: String(everyone) },
        }),
      open &&
        choicesOf(offer, "to").length > 2 &&
        tool(table, "release_briefing", {
          label: "To one",
          title: `Who gets ${briefing.title}?`,
          by: "to",
          given: { briefing: id },
        }),
    ),
  );
}

/** @param {Dream} table */
export function briefingsPage(table) {
  const all = staged(table).map(([id]) => briefingCard(table, id));
  return [
    h(
      "p.hint",
      null,
      all.length
        ? "These make the programme stranger, a little at a time. Two or three a mission is plenty."
        : "This pack has no briefings.",
    ),
    all,
  ];
}

/**
 * The next briefing that nobody has, so that its moment is not missed.
 * @param {Dream} table
 */
export function dueBriefing(table) {
  const next =
    table.view.seats.length > 1 && staged(table).find(([id]) => !readers(table, id).length);
  return next && briefingCard(table, next[0], "Next briefing: ");
}

/** @param {Dream} table */
export function advice(table) {
  return h(
    "ul.kit",
    null,
    secrets(table).binder.advice.map((tip) => h("li", null, tip)),
  );
}

/** @param {Dream} table */
export function notesPage(table) {
  const offer = table.offer("note");
  return [
    h("h1", null, "Your notes"),
    secrets(table).notes.map((note) => h("p.pencil.prose", null, note)),
    offer &&
      answerForm(
        table,
        offer,
        {},
        control({ ...offer.fields[0], label: "Only you will see this" }),
        h("div.row", null, h("button", null, "Keep the note")),
      ),
    part("Running the game", advice(table)),
    part("The programme", h("p.prose", null, table.view.handbook.setting)),
  ];
}

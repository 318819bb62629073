// The place where the team stands: what to read out, what is hidden here, and the ways on.

import { h } from "../../../common/dom.js";
import { offerButton } from "../../../table/forms.js";
import { clock, orders } from "../casefile.js";
import { askFirst, captioned, choicesOf, part, rollName, stamp } from "../parts.js";
import { dueBriefing } from "./pages.js";
import { endMission, secrets, suggestedRoll, tool } from "./tools.js";

/**
 * @import { Child } from "../../../common/types"
 * @import { Clue, Dream, Foe, Place } from "../types"
 */

/** @param {Dream} table */
export function scriptPage(table) {
  const now = table.view.mission;
  const { mission, done, binder } = secrets(table);
  const place = mission.places[now.place];
  const { target, exit } = mission;
  const clues = Object.entries(mission.secrets).flatMap(([id, { question, clues }]) =>
    clues.map((clue, at) => clue.place === now.place && clueItem(table, clue, `clue:${id}:${at}`, question)),
  );
  const cast = Object.keys(place.foes).map((kind) => foeNotes(table, binder.bestiary[kind]));
  const bring = table.offer("bring_foes");
  return [
    now.steps <= 1 && [readAloud(orders(table)), h("hr")],
    h("header.heading", null, h("h1", null, now.scene_title)),
    readAloud(now.scene && h("p.prose", null, now.scene), now.omen && h("p.omen", null, now.omen)),
    place.note && h("p.pencil", null, h("span.tag", null, "For you alone "), place.note),
    place.hazard && hazardItem(table, place.hazard),
    bring && item("Waiting here", [cast, h("div.row", null, offerButton(table, bring))]),
    clues,
    target.place === now.place && item(`The target: ${target.name}`, [h("p", null, target.text), revealing(table, "target")]),
    exit.place === now.place && item("The exit", [h("p", null, exit.text), revealing(table, `exit:${exit.place}`)]),
    done.includes("target") && item("The choice", [h("p", null, "They may stamp the target, or spare it. Neither takes a roll."), h("div.row", null, endMission(table))]),
    dueBriefing(table),
  ];
}

/** @param {Child[]} children */
function readAloud(...children) {
  return h("div.aloud", null, h("span.tag", null, "Read aloud"), children);
}

/**
 * @param {string} title
 * @param {Child} body
 */
function item(title, body) {
  return h("section.card", { key: title, "aria-label": title }, h("h2", null, title), body);
}

/**
 * A button to give something to the players, or a stamp to say that they have it.
 * @param {Dream} table
 * @param {string} what
 * @param {Child} [first] what they must do to get it
 */
export function revealing(table, what, first) {
  const offer = table.offer("reveal");
  const hidden = choicesOf(offer, "what").some(({ value }) => value === what);
  return h("div.row", null, hidden ? [first, offerButton(table, offer, { values: { what } })] : stamp("Revealed", "small"));
}

/**
 * @param {Dream} table
 * @param {Clue} clue
 * @param {string} mark
 * @param {string} question
 */
function clueItem(table, { text, attribute }, mark, question) {
  const title = attribute ? `Clue: takes ${rollName(table, attribute)}` : "Clue: free to anyone who looks";
  return item(title, [h("p", null, text), h("p.hint", null, `It bears on: ${question}`), revealing(table, mark, attribute && suggestedRoll(table, attribute))]);
}

/**
 * @param {Dream} table
 * @param {NonNullable<Place["hazard"]>} hazard
 */
function hazardItem(table, { text, save, harm, condition }) {
  const cost = [harm && `lose ${harm} HP`, condition && `become ${table.view.handbook.conditions[condition].name}`].filter(Boolean).join(" and ");
  const spring = offerButton(table, table.offer("spring_hazard"));
  const terms = h("p.hint", null, `Everyone makes a ${rollName(table, save)}. Those who fail ${cost}; the table sees to that.`);
  return item("Hazard", [h("p", null, text), terms, h("div.row", null, spring ?? stamp("Sprung", "small"))]);
}

/**
 * How to play a foe or a resident.
 * @param {Dream} table
 * @param {Foe} foe
 */
function foeNotes(table, foe) {
  return h("p", null, h("b", null, foe.name), ` (${foe.hostile ? secrets(table).binder.tiers[foe.tier].name.toLowerCase() : "resident"}). `, foe.look);
}

/**
 * The clock, and the places next door.
 * @param {Dream} table
 */
export function waysOn(table) {
  const { places, clock: ticks } = table.view.mission;
  const { mission } = secrets(table);
  const move = table.offer("move_to");
  /** @param {string} id */
  const caption = (id) => {
    const marks = [places.some((spot) => spot.id === id && spot.visited) && "been there", id === mission.target.place && "the target", id === mission.exit.place && "the exit"];
    return marks.filter(Boolean).join(", ");
  };
  const near = choicesOf(move, "place").filter(({ hint }) => hint);
  const doors = near.map(({ value, label }) => offerButton(table, move, { label: captioned(label, caption(value)), values: { place: value } }));
  const last = ticks + 1 === mission.clock.length;
  return h(
    "div.onward",
    null,
    part("Ways on", h("div.moves.paired", null, doors, tool(table, "move_to", { label: "Elsewhere", by: "place" }, { class: "quiet" }))),
    h(
      "section.part",
      { "aria-label": "The clock" },
      h("div.heading", null, clock(table), askFirst(table, table.offer("tick_clock"), { label: "Tick" })),
      h("p.hint", null, last ? h("b.alarm", null, "The next tick ends the dream. ") : "A rest ticks it. Tick it yourself if they dawdle. ", `Next: ${mission.clock[ticks]}`),
    ),
  );
}

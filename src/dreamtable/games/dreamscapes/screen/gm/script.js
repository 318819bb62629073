// The place where the team stands: what to read out, what is hidden here, and the ways on.

import { h } from "../../../../web/common/dom.js";
import { offerButton } from "../../../../web/table/forms.js";
import { clock, orders } from "../casefile.js";
import { captioned, choicesOf, part, rollName, stamp } from "../parts.js";
import { dueBriefing } from "./pages.js";
import { cluesHere, endMission, secrets, suggestedRoll, tool } from "./tools.js";

/**
 * @import { Child } from "../../../../web/common/types"
 * @import { Clue, Dream, Foe, Place } from "../types"
 */

/** @param {Dream} table */
export function scriptPage(table) {
  const now = table.view.mission;
  const { mission, done, binder } = secrets(table);
  const place = mission.places[now.place];
  const { target, exit } = mission;
  const cast = Object.keys(place.foes ?? {}).map((kind) => foeNotes(table, binder.bestiary[kind]));
  const bring = table.offer("bring_foes");
  return [
    now.steps <= 1 && [readAloud(orders(table)), h("hr")],
    h("header.heading", null, h("h1", null, now.scene_title)),
    readAloud(now.scene && h("p.prose", null, now.scene), now.omen && h("p.omen", null, now.omen)),
    place.note && h("p.pencil", null, h("span.tag", null, "For you alone "), place.note),
    place.hazard && hazardItem(table, place.hazard),
    bring && item("Waiting here", [cast, h("div.row", null, offerButton(table, bring))]),
    cluesHere(table).map((clue) => clueItem(table, clue)),
    target.place === now.place &&
      item(
        `The target: ${target.name}`,
        [h("p", null, target.text), revealing(table, "target")],
        "target",
      ),
    exit.place === now.place &&
      item(
        "The exit",
        [h("p", null, exit.text), revealing(table, `exit:${exit.place}`)],
        `exit:${exit.place}`,
      ),
    done.includes("target") &&
      item("The choice", [
        h("p", null, "They may stamp the target, or spare it. Neither takes a roll."),
        h("div.row", null, endMission(table)),
      ]),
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
 * @param {string} [mark] what the GM's next step calls it
 */
function item(title, body, mark) {
  return h(
    "section.card",
    { key: mark ?? title, "aria-label": title, "data-mark": mark },
    h("h2", null, title),
    body,
  );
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
  return h(
    "div.row",
    null,
    hidden ? [first, offerButton(table, offer, { values: { what } })] : stamp("Revealed", "small"),
  );
}

/**
 * @param {Dream} table
 * @param {Clue & { mark: string, question: string }} clue
 */
function clueItem(table, { text, attribute, mark, question }) {
  const title = attribute
    ? `Clue: takes ${rollName(table, attribute)}`
    : "Clue: free to anyone who looks";
  return item(
    title,
    [
      h("p", null, text),
      h("p.hint", null, `It bears on: ${question}`),
      revealing(table, mark, attribute && suggestedRoll(table, attribute)),
    ],
    mark,
  );
}

/**
 * @param {Dream} table
 * @param {NonNullable<Place["hazard"]>} hazard
 */
function hazardItem(table, { text, save, harm, condition }) {
  const cost = [
    harm && `lose ${harm} HP`,
    condition && `become ${table.view.handbook.conditions[condition].name}`,
  ]
    .filter(Boolean)
    .join(" and ");
  const spring = offerButton(table, table.offer("spring_hazard"));
  const terms = h(
    "p.hint",
    null,
    `Everyone makes a ${rollName(table, save)}. Those who fail ${cost}; the table sees to that.`,
  );
  return item(
    "Hazard",
    [h("p", null, text), terms, h("div.row", null, spring ?? stamp("Sprung", "small"))],
    "hazard",
  );
}

/**
 * How to play a foe or a resident.
 * @param {Dream} table
 * @param {Foe} foe
 */
function foeNotes(table, foe) {
  return h(
    "p",
    null,
    h("b", null, foe.name),
    ` (${foe.hostile === false ? "resident" : secrets(table).binder.tiers[foe.tier].name.toLowerCase()}). `,
    foe.look,
  );
}

/**
 * The places next door.
 * @param {Dream} table
 */
export function waysOn(table) {
  const move = table.offer("move_to");
  const doors = choicesOf(move, "place").map(({ value, label, hint = "" }) => {
    const [first, ...marks] = hint.split(", ");
    const props = {
      key: value,
      label: captioned(label, marks.join(", ")),
      values: { place: value },
    };
    return first === "Next door" && offerButton(table, move, props);
  });
  return h(
    "div.onward",
    null,
    part(
      "Ways on",
      h(
        "div.moves.paired",
        null,
        doors,
        tool(table, "move_to", { label: "Elsewhere", by: "place" }, { class: "quiet" }),
      ),
    ),
  );
}

/** @param {Dream} table */
export function ticking(table) {
  const omens = secrets(table).mission.clock;
  const { clock: ticks } = table.view.mission;
  const above = () => [
    h(
      "p",
      null,
      "A rest ticks the clock. Tick it yourself when they dawdle, or make a spectacle of themselves.",
    ),
    h("p.omen", null, omens[ticks]),
  ];
  return h(
    "div.heading.ticking",
    null,
    clock(table),
    ticks + 1 === omens.length && h("span.alarm", null, "One tick left"),
    tool(table, "tick_clock", { label: "Tick", above }),
  );
}

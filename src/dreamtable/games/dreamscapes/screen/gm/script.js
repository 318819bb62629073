// The place where the team stands: what to read out, what is hidden here, and the ways on.

import { h } from "../../../../web/common/dom.js";
import { msg } from "../../../../web/common/messages.js";
import { offerButton } from "../../../../web/table/forms.js";
import { clock, orders } from "../casefile.js";
import { captioned, choicesOf, part, stamp } from "../parts.js";
import { dueBriefing } from "./briefings.js";
import { thirdWay } from "./reading.js";
import { endMission, secrets, suggestedRoll, tool } from "./tools.js";

/**
 * @import { Child, Choice } from "../../../../web/common/types"
 * @import { ClueHere, Dream, Foe, WayHere } from "../types"
 */

/** @param {Dream} table */
export function scriptPage(table) {
  const now = table.view.mission;
  const { mission, done, binder, here } = secrets(table);
  const place = mission.places[now.place];
  const { target } = mission;
  const exit = { place: target.place, text: "", ...mission.exit };
  const cast = Object.keys(place.foes ?? {}).map((kind) => foeNotes(table, binder.bestiary[kind]));
  const back = offerButton(table, table.offer("end_scene"));
  const bring = table.offer("bring_foes");
  return [
    back && [scene(now.scene_title, now.scene), h("div.row", null, back), h("hr")],
    now.steps <= 1 && [readAloud(orders(table)), h("hr")],
    scene(place.name, place.text ?? "", now.omen),
    Object.values(mission.echoes ?? {})
      .filter((echo) => echo.place === now.place && echo.text)
      .map((echo) =>
        item(msg("From an earlier mission"), readAloud(h("p.prose", null, echo.text))),
      ),
    place.note && h("p.pencil", null, h("span.tag", null, msg("For you alone")), " ", place.note),
    place.oddity && oddityItem(table, place.oddity, done.includes(`oddity:${now.place}`)),
    here?.ways.map((way) => wayItem(table, way)),
    findItem(table),
    place.hazard && hazardItem(table, place.hazard.text),
    bring && item(msg("Waiting here"), [cast, h("div.row", null, offerButton(table, bring))]),
    lawItem(table),
    here?.clues.map((clue) => clueItem(table, clue)),
    target.place === now.place &&
      item(
        msg("The target: {name}", { name: target.name }),
        [h("p", null, target.text), revealing(table, "target")],
        "target",
      ),
    exit.place === now.place &&
      item(
        msg("The exit"),
        [h("p", null, exit.text), revealing(table, `exit:${exit.place}`)],
        `exit:${exit.place}`,
      ),
    done.includes("target") &&
      item(msg("The choice"), [
        h("p", null, msg("They may stamp the target, or spare it. Neither takes a roll.")),
        thirdWay(mission),
        h(
          "div.row",
          null,
          tool(table, "ask_target", { by: "question" }),
          tool(table, "decide_fate", { by: "fate" }),
          endMission(table),
        ),
      ]),
    dueBriefing(table),
  ];
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} [omen]
 */
function scene(title, text, omen) {
  return h(
    "div.stack",
    { "data-mark": "scene" },
    h("header.heading", null, h("h1", null, title)),
    (text || omen) && readAloud(h("p.prose", null, text), omen && h("p.omen", null, omen)),
  );
}

/** @param {Child[]} children */
function readAloud(...children) {
  return h("div.aloud", null, h("span.tag", null, msg("Read aloud")), children);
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
  const offer = [table.offer("reveal"), table.offer("reveal_truth")].find((each) =>
    choicesOf(each, "what").some(({ value }) => value === what),
  );
  return h(
    "div.row",
    null,
    offer
      ? [first, offerButton(table, offer, { values: { what } })]
      : stamp(msg("Revealed"), "small"),
  );
}

/**
 * @param {Dream} table
 * @param {ClueHere} clue
 */
function clueItem(table, { title, text, attribute, mark, question, approaches }) {
  return item(
    title,
    [
      h("p", null, text),
      h("p.hint", null, msg("It bears on: {question}", { question })),
      approaches.map(approach),
      revealing(table, mark, attribute && suggestedRoll(table, attribute)),
    ],
    mark,
  );
}

/**
 * @param {Dream} table
 * @param {string} text
 */
function hazardItem(table, text) {
  const spring = offerButton(table, table.offer("spring_hazard"));
  const terms = h("p.hint", null, secrets(table).here?.hazard_terms);
  return item(
    msg("Hazard"),
    [
      h("p", null, text),
      terms,
      secrets(table).here?.hazard_approaches.map(approach),
      h("div.row", null, spring ?? stamp(msg("Sprung"), "small")),
    ],
    "hazard",
  );
}

/**
 * What an agent would be doing in one manner, and what it costs.
 * @param {Choice} way
 */
function approach({ value, label, hint }) {
  const manner = value === "careful" ? msg("Careful") : msg("Reckless");
  return h("p.hint", null, h("span.tag", null, manner), " ", h("b", null, label, ". "), hint);
}

/**
 * @param {Dream} table
 * @param {{ sign?: string, label: string, text: string }} oddity
 * @param {boolean} used
 */
function oddityItem(table, { sign, label, text }, used) {
  return item(msg("Oddity"), [
    sign && readAloud(h("p", null, sign)),
    h("p.hint", null, h("b", null, label, ". "), text),
    h("div.row", null, used ? stamp(msg("Used"), "small") : tool(table, "use_oddity")),
  ]);
}

/**
 * @param {Dream} table
 * @param {WayHere} way
 */
function wayItem(table, { subject, to, role, sign }) {
  return item(msg("A way to {place}", { place: to }), [
    readAloud(h("p", null, sign, " ", msg("It is a job for {role}.", { role }))),
    h("div.row", null, offerButton(table, table.offer("open_way", subject))),
  ]);
}

/** @param {Dream} table */
function findItem(table) {
  const take = table.offer("take_find");
  return (
    take &&
    item(msg("A find"), [h("p", null, take.hint), h("div.row", null, tool(table, "take_find"))])
  );
}

/**
 * The law, whenever invoking it would do something.
 * @param {Dream} table
 */
function lawItem(table) {
  const law = table.offer("invoke_law");
  return (
    law &&
    item(msg("If they invoke the law"), [
      h("p.hint", null, law.hint),
      h("div.row", null, tool(table, "invoke_law")),
    ])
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
    " ",
    h(
      "span.tag",
      null,
      foe.hostile === false ? msg("Resident") : secrets(table).binder.tiers[foe.tier].name,
    ),
    " ",
    foe.look,
  );
}

/**
 * The places next door.
 * @param {Dream} table
 */
export function waysOn(table) {
  const move = table.offer("move_to");
  /** @type {Record<string, string>} */
  const near = move?.data.next_door ?? {};
  const back = tool(table, "come_back", { by: "by" });
  const doors = choicesOf(move, "place")
    .filter(({ value }) => value in near)
    .map(({ value, label }) =>
      offerButton(table, move, {
        key: value,
        label: captioned(label, near[value]),
        values: { place: value },
      }),
    );
  return h(
    "div.onward",
    null,
    part(
      msg("Ways on"),
      move?.hint && h("p.hint", null, move.hint),
      h(
        "div.moves.paired",
        null,
        // From below the map the way back has a price, which a door would skip.
        back || doors,
        tool(table, "go_deeper", {}, { class: !back && "quiet" }),
        tool(table, "move_to", { label: msg("Elsewhere"), by: "place" }, { class: "quiet" }),
      ),
    ),
  );
}

/** @param {Dream} table */
export function ticking(table) {
  const omens = secrets(table).mission.clock ?? [];
  const { clock: ticks } = table.view.mission;
  const above = () => h("p.omen", null, omens[ticks]);
  return h(
    "div.heading.ticking",
    null,
    clock(table),
    ticks + 1 === omens.length && h("span.alarm", null, msg("One tick left")),
    tool(table, "tick_clock", { label: msg("Tick"), above }),
  );
}

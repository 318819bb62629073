// The parts of a mission that the GM reads in the same way before it and during it.

import { h } from "../../../../web/common/dom.js";
import { listed, msg } from "../../../../web/common/messages.js";
import { secrets } from "./tools.js";

/**
 * @import { Child } from "../../../../web/common/types"
 * @import { Dream, Mission } from "../types"
 */

/**
 * A paragraph under a bold lead, or nothing if it was left unwritten.
 * @param {Child} lead
 * @param {string} [text]
 */
export function entry(lead, text) {
  return text && h("p.prose", null, h("b", null, lead), " ", h("span", null, text));
}

/**
 * @param {string} title
 * @param {string} [text]
 */
export function titled(title, text) {
  return entry(msg("{title}.", { title }), text);
}

/**
 * A place, folded under its name and what it holds.
 * @param {Dream} table
 * @param {Mission} mission
 * @param {string} id
 * @param {{ terms?: string, more?: Child }} also what its oddity does, and what comes last
 */
export function placeFold(table, mission, id, { terms, more }) {
  const { places, target, exit } = mission;
  const { name, text, note, foes = {}, hazard, oddity, ways = [] } = places[id];
  const { bestiary } = secrets(table).binder;
  const holds = [
    id === mission.start && msg("the start"),
    ...Object.keys(foes).map((kind) => bestiary[kind]?.name ?? kind),
    hazard && msg("a hazard"),
    oddity && msg("an oddity"),
    id === target.place && msg("the target"),
    id === (exit?.place || target.place) && msg("the exit"),
  ].filter((each) => typeof each === "string");
  const shut = ways.map(({ to, needs, sign }) => {
    const role = table.view.handbook.classes[needs]?.name ?? needs;
    return entry(msg("A way to {place}, for {role}.", { place: places[to].name, role }), sign);
  });
  return h(
    "details",
    { key: `${id} ${name}` },
    h("summary", null, h("b", null, name), " ", listed(holds)),
    h(
      "div.stack",
      null,
      [text, oddity?.sign].map((words) => words && h("p.prose", null, words)),
      oddity && titled(oddity.label, oddity.text),
      terms && h("p.hint", null, terms),
      titled(msg("Hazard"), hazard?.text),
      shut,
      note && h("p.pencil", null, note),
      more,
    ),
  );
}

/**
 * What the target may be asked, and what it says.
 * @param {Mission} mission
 */
export function questions({ target }) {
  const asked = (target.questions ?? []).map(({ ask, answer }) => entry(ask, answer));
  return (
    asked.length > 0 &&
    h("details", null, h("summary", null, msg("If they question it")), h("div.stack", null, asked))
  );
}

/** @param {Mission} mission */
export function thirdWay({ target: { third_way: way }, secrets: all = {} }) {
  if (!way) return null;
  const questions = way.needs.map((id) => all[id].question).join(" ");
  return [
    titled(way.label, way.text),
    h("p.hint", null, msg("Offer this third way once they can answer: {questions}", { questions })),
  ];
}

/**
 * @param {Dream} table
 * @param {Mission} mission
 */
export function endings(table, { epilogues = {}, target: { third_way: third } }) {
  const names = table.view.handbook.endings;
  return [
    ...Object.entries(epilogues).map(([how, text]) => titled(names[how], text)),
    third && titled(third.label, third.epilogue),
  ];
}

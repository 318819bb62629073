// The map of the dream, inked in as it is explored. A team moves by it, and so does a GM.

import { recall } from "../../../web/common/api.js";
import { h } from "../../../web/common/dom.js";
import { listed, msg } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { answerForm, openWith } from "../../../web/table/forms.js";
import { drawing, spot } from "./map-drawing.js";
import { choicesOf, fieldOf, inDream, NO_ENTER, stamp, whenNew } from "./parts.js";

/**
 * @import { Child, Offer } from "../../../web/common/types"
 * @import { Dream, Pin } from "./types"
 * @typedef {(pin: Pin) => Record<string, any> | undefined} Pressing what makes a place a button
 */

const SIGNS = {
  target: msg("Target"),
  exit: msg("Exit"),
  foes: msg("Foes"),
  hazard: msg("Hazard"),
};
/** The map is redrawn only when the strain passes one of this many marks. */
const DEGREES = 8;
const LAG_MS = 150;
/** The display's map has a fixed height. With room for this many rows, it seldom has to shrink. */
const DISPLAY_ROWS = 5;

/**
 * How near the most strained heart in the dream is to its maximum, from 0 to 1.
 * @param {Dream} table
 */
function strain({ view }) {
  const each = view.agents
    .filter(inDream)
    .map(
      ({ heart_rate, stats: { bands } }) =>
        (heart_rate - bands.resting) / Math.max(1, bands.maximum - bands.resting),
    );
  return Math.round(DEGREES * Math.min(1, Math.max(0, ...each))) / DEGREES;
}

/**
 * The map follows a pulse a moment late, so that the roll and the redrawing each get a frame.
 * @param {Dream} table
 * @returns {number}
 */
function bendOf(table) {
  const { local } = table;
  local.bend ??= strain(table);
  if (local.bend !== strain(table))
    local.bending ||= setTimeout(() => table.set({ bend: strain(table), bending: 0 }), LAG_MS);
  return local.bend;
}

/**
 * @param {Dream} table
 * @param {string} id
 */
function nameOf({ view }, id) {
  const place = view.private?.screen?.mission.places[id];
  return (place ?? view.mission.places.find((known) => known.id === id))?.name ?? "";
}

/**
 * @param {Dream} table
 * @param {Pressing} [pressing]
 * @param {string[]} [first] the places that a keyboard should reach first
 */
export function dreamMap(table, pressing, first = []) {
  const { mission, handbook } = table.view;
  const map = table.view.private?.screen?.map ?? table.view.map;
  if (!map) return null;
  const [bend, rows] = [
    bendOf(table),
    Math.max(table.display ? DISPLAY_ROWS : 2, ...map.pins.map(({ y }) => y + 1)),
  ];
  const visited = mission.places.filter((each) => each.visited).map(({ id }) => id);
  /** @param {Pin} pin */
  const place = (pin) => {
    const { id, signs, depth } = pin;
    const [here, been] = [id === mission.place, visited.includes(id)];
    const next = map.links.flatMap(([a, b]) => (a === id ? b : b === id ? a : []));
    const shut = map.ways.filter(({ place, to }) => place === id || to === id);
    const needs = (/** @type {string} */ id) => handbook.classes[id]?.name ?? id;
    const props = pressing?.(pin);
    const face = [
      h("i"),
      h("b", null, nameOf(table, id)),
      " ",
      here && h("em.flag", null, msg("Here"), " "),
      h(
        "small",
        null,
        depth > 0 && h("em", null, msg("Depth {depth}", { depth }), " "),
        signs.map((sign) => h("em", { key: sign, "data-sign": sign }, SIGNS[sign], " ")),
        shut
          .filter(({ place }) => place === id)
          .map((way) => h("span", null, msg("Way for {class}", { class: needs(way.needs) }), " ")),
      ),
    ];
    const words = [
      !here && (been ? msg("Been there.") : msg("Not yet seen.")),
      next.length > 0 &&
        msg("Leads to {places}.", { places: listed(next.map((id) => nameOf(table, id))) }),
      ...shut.map(
        (way) =>
          way.to &&
          msg("{class} can open a way to {place}.", {
            class: needs(way.needs),
            place: nameOf(table, way.to === id ? way.place : way.to),
          }),
      ),
    ];
    const [x, y] = spot(pin, rows, bend);
    return h(
      "li",
      {
        key: id,
        class: here ? "here" : been && "been",
        "aria-current": here ? "location" : null,
        vars: { x, y, lean: `${(bend * 9 * Math.sin(pin.x + 2.4 * pin.y)).toFixed(1)}deg` },
      },
      props ? h("button.pin", props, face) : h("span.pin", null, face),
      words.map((each) => each && h("span.unseen", null, " ", each)),
    );
  };
  const turn = (/** @type {Pin} */ { id }) => (first.includes(id) ? first.indexOf(id) : 99);
  const pins = [...map.pins].sort((a, b) => turn(a) - turn(b));
  return h(
    "div.dream-map",
    { key: mission.number, class: recall("still") && "still", vars: { rows } },
    drawing(map, visited, rows, bend),
    h("ul", { "aria-label": msg("The map") }, pins.map(place)),
    whenNew(mission.place, (mark) =>
      mark.parentElement?.querySelector(".here .pin")?.scrollIntoView({ block: "nearest" }),
    ),
  );
}

/**
 * The file's page. Choosing a place only looks at it: going there is a second press.
 * @param {Dream} table
 * @param {(id: string) => Child} [about] what this reader knows of a place
 */
export function mapPage(table, about) {
  const { mission } = table.view;
  const offer = table.offers.find((each) => fieldOf(each, "place"));
  const within = choicesOf(offer, "place").map(({ value }) => value);
  const { place, steps } = table.local.onMap ?? {};
  const chosen = steps === `${mission.number} ${mission.steps}` && within.includes(place) && place;
  /** @type {Pressing} */
  const pressing = ({ id }) =>
    within.includes(id)
      ? {
          type: "button",
          "aria-pressed": id === chosen,
          onclick: () =>
            table.set({
              onMap: id !== chosen && { place: id, steps: `${mission.number} ${mission.steps}` },
            }),
        }
      : undefined;
  /** @param {Offer} move */
  const slip = (move) =>
    h(
      "div.slip",
      { tabindex: -1, role: "group", "aria-label": nameOf(table, chosen) },
      about?.(chosen),
      move.hint && h("p.hint", null, move.hint),
      button(
        msg("Move to {place}", { place: nameOf(table, chosen) }),
        () => table.act(move, { place: chosen }),
        { class: "primary", busy: table.busy(move) },
      ),
      // The slip comes after every place, so a keyboard is taken to it.
      whenNew(chosen, (mark) => {
        mark.parentElement?.focus({ preventScroll: true });
        document.querySelector(".pin[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
      }),
    );
  return [
    h("header.heading", null, h("h1", null, msg("The map")), stamp(steadiness(table), "small")),
    dreamMap(table, pressing),
    offer &&
      (chosen ? slip(offer) : h("p.hint", null, msg("Choose a place to move the team there."))),
  ];
}

/** @param {Dream} table */
function steadiness(table) {
  const bend = strain(table);
  return bend < 0.3 ? msg("Steady") : bend < 0.7 ? msg("Drifting") : msg("Unreliable");
}

/**
 * Answer an offer to move by pressing a place.
 * @param {Dream} table
 * @param {Offer} offer
 */
export function openMap(table, offer) {
  openWith(table, offer, (now) => {
    const within = choicesOf(now, "place").map(({ value }) => value);
    /** @type {Pressing} */
    const pressing = ({ id }) =>
      within.includes(id) ? { class: "pick", name: "place", value: id } : undefined;
    return answerForm(
      table,
      now,
      { done: () => table.close() },
      h("p", null, now.hint, " ", msg("Choose a place to move the team there.")),
      NO_ENTER,
      dreamMap(table, pressing, within),
    );
  });
}

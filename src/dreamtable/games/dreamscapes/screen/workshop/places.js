// One place of a mission, and the changes to its map.

import { h } from "../../../../web/common/dom.js";
import { msg } from "../../../../web/common/messages.js";
import { button } from "../../../../web/common/parts.js";
import { ask, turnTo } from "../../../../web/workshop/address.js";
import { focusOn, notes, removeButton, rollButton } from "../../../../web/workshop/controls.js";
import { adding, chips, field, fieldsOf, named, reveal } from "../../../../web/workshop/fields.js";

/** @import { Draft, Path } from "../../../../web/workshop/types" */

export const FOE_FIRST = ["name", "tier", "hp", "look", "picture", "want", "tell", "way_past"];

/**
 * @param {any} places
 * @param {string} one
 * @param {string} other
 */
export function linked(places, one, other) {
  return Boolean(places[one].links?.includes(other) || places[other].links?.includes(one));
}

/**
 * Links run both ways, and either end may hold one.
 * @param {Draft} draft
 * @param {Path} mission
 * @param {string} one
 * @param {string} other
 */
export function toggleLink(draft, mission, one, other) {
  const places = draft.get([...mission, "places"]);
  const path = (/** @type {string} */ id) => [...mission, "places", id, "links"];
  if (!linked(places, one, other))
    return draft.set(path(one), [...(places[one].links ?? []), other]);
  for (const [from, to] of [
    [one, other],
    [other, one],
  ])
    if (places[from].links?.includes(to))
      draft.set(
        path(from),
        places[from].links.filter((/** @type {string} */ id) => id !== to),
      );
}

/**
 * @param {Draft} draft
 * @param {Path} mission
 * @param {string} from the place that leads to it
 */
export function addPlace(draft, mission, from) {
  const id = draft.newId([...mission, "places"]);
  draft.set([...mission, "places", id], { links: from ? [from] : [] });
  focusOn([...mission, "places", id, "name"]);
  turnTo(draft, [...mission, "places", id]);
}

/**
 * Whatever was there moves to a neighbour, and the places round it stay joined.
 * @param {Draft} draft
 * @param {Path} path
 * @param {string} gone
 */
function removePlace(draft, path, gone) {
  const mission = JSON.parse(JSON.stringify(draft.get(path)));
  const { places } = mission;
  const others = Object.keys(places).filter((id) => id !== gone);
  const near = others.filter((id) => linked(places, id, gone));
  const heir = near[0] ?? others[0];
  delete places[gone];
  for (const id of others) {
    const place = places[id];
    place.links = (place.links ?? []).filter((/** @type {string} */ to) => to !== gone);
    place.ways &&= place.ways.filter((/** @type {any} */ { to }) => to !== gone);
  }
  for (const id of near) if (id !== heir && !linked(places, id, heir)) places[id].links.push(heir);
  const clues = Object.values(mission.secrets ?? {}).flatMap((secret) => secret.clues ?? []);
  for (const each of [mission.target, mission.exit, ...clues])
    if (each?.place === gone) each.place = heir;
  if (mission.start === gone) mission.start = heir;
  draft.replace(path, mission);
}

/**
 * @param {Draft} draft
 * @param {Path} mission
 * @param {string | undefined} id
 */
export function placePage(draft, mission, id) {
  const all = [...mission, "places"];
  if (!id) return notes(draft, all);
  const path = [...all, id];
  const places = draft.get(all);
  const ids = Object.keys(places);
  const label = msg("Place {n} of {all}", { n: ids.indexOf(id) + 1, all: ids.length });
  const others = named(draft, path, "missions/*/places").filter(([other]) => other !== id);
  const links = chips(
    others,
    (other) => linked(places, id, other),
    (other) => toggleLink(draft, mission, id, other),
  );
  const body = [
    field(draft, [...path, "name"], { class: "title" }),
    roles(draft, mission, id),
    field(draft, [...path, "text"]),
    field(draft, [...path, "foes"], { beside: foeButtons(draft, path) }),
    others.length > 0 && field(draft, [...path, "links"], { body: links }),
    fieldsOf(
      draft,
      path,
      ["picture", "note", "hazard", "oddity"],
      ["name", "text", "foes", "links", "at"],
    ),
    cluesHere(draft, mission, id),
  ];
  const beside = [
    rollButton(draft, path, label),
    ids.length > 1 && removeButton(() => removePlace(draft, mission, id), label),
  ];
  const next = ids[ids.indexOf(id) + 1];
  const onward = () => (focusOn([...all, next, "name"]), turnTo(draft, [...all, next]));
  return [
    notes(draft, all),
    field(draft, path, { label, beside, body: h("div.blanks", null, body) }),
    next && h("div.row.onward", null, button(msg("Next place"), onward)),
  ];
}

/**
 * @param {Draft} draft
 * @param {Path} mission
 * @param {string} id
 */
function roles(draft, mission, id) {
  const pathOf = (/** @type {string} */ role) => [...mission, ...role.split(".")];
  const target = draft.get(pathOf("target.place"));
  return chips(
    [
      ["start", msg("The start")],
      ["target.place", msg("The target")],
      ["exit.place", msg("The exit")],
    ],
    (role) => (draft.get(pathOf(role)) || (role === "exit.place" && target)) === id,
    (role) => draft.set(pathOf(role), id),
  );
}

/**
 * A foe is written where it is met, without leaving the place.
 * @param {Draft} draft
 * @param {Path} place
 */
function foeButtons(draft, place) {
  const write = () => {
    const id = draft.newId(["foes"]);
    const foe = ["foes", id];
    draft.set(foe, { name: "" });
    draft.set([...place, "foes", id], 1);
    focusOn([...foe, "name"]);
    const dropIfBlank = () => {
      if (JSON.stringify(draft.get(foe)) === '{"name":""}')
        for (const path of [[...place, "foes", id], foe]) draft.set(path, undefined);
    };
    const body = (/** @type {() => void} */ close) =>
      h(
        "div.paper.blanks",
        null,
        fieldsOf(draft, foe, FOE_FIRST),
        button(msg("Done"), close, { class: "primary" }),
      );
    ask(draft, msg("New foe"), body, dropIfBlank);
  };
  return adding(msg("New foe"), write);
}

/**
 * @param {Draft} draft
 * @param {Path} mission
 * @param {string} id
 */
function cluesHere(draft, mission, id) {
  /** @type {[string, { clues?: { place: string, text: string }[] }][]} */
  const secrets = Object.entries(draft.get([...mission, "secrets"]) ?? {});
  const here = secrets.flatMap(([secret, { clues = [] }]) =>
    clues.flatMap(({ place, text }, at) => {
      const path = [...mission, "secrets", secret, "clues", at, "text"];
      const edit = () => (reveal(path), turnTo(draft, [...mission, "secrets", id]));
      return place === id ? [button(text || msg("Untitled"), edit, { class: "clue" })] : [];
    }),
  );
  return (
    here.length > 0 &&
    h("div.group", null, h("div.field-head", null, h("span.legend", null, msg("Clues here"))), here)
  );
}

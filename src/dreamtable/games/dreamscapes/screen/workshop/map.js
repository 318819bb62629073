// A mission's map. A place is moved by dragging it or with the arrow keys, and linked by choosing
// Link and then the other end.

import { h } from "../../../../web/common/dom.js";
import { msg } from "../../../../web/common/messages.js";
import { button } from "../../../../web/common/parts.js";
import { within } from "../../../../web/workshop/draft.js";
import { adding } from "../../../../web/workshop/fields.js";
import { addPlace, linked, toggleLink } from "./places.js";

/**
 * @import { Draft, Path } from "../../../../web/workshop/types"
 * @typedef {[number, number]} Point hundredths of the way across, and down
 */

const STEP = 5;
const DRAG_PX = 6;
const ACROSS = 3;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {{ id: string, from: Point, pointer: Point, at?: Point } | null} */
let drag = null;
let dragged = false;
/** The place that a link is being drawn from. */
let linking = "";

/**
 * The places in rows, by their distance from the start.
 * @param {any} mission
 */
function rowsOf({ places = {}, start }) {
  const ids = Object.keys(places);
  const rows = [ids.includes(start) ? [start] : ids.slice(0, 1)];
  for (let seen = rows.flat(); seen.length < ids.length; seen = rows.flat()) {
    const left = ids.filter((id) => !seen.includes(id));
    const near = left.filter((id) => seen.some((other) => linked(places, id, other)));
    rows.push((near.length ? near : left).slice(0, ACROSS));
  }
  return rows;
}

/**
 * A place that nobody has moved lies in its row.
 * @param {any} places
 * @param {string[][]} steps
 * @returns {Record<string, Point>}
 */
function layout(places, steps) {
  const spots = steps.flatMap((row, down) =>
    row.map((id, across) => {
      // A chain zigzags, so that a link which skips a place is not hidden behind it.
      const x = row.length > 1 ? (100 * across) / (row.length - 1) : down % 2 ? 68 : 32;
      const y = steps.length > 1 ? (100 * down) / (steps.length - 1) : 50;
      return [id, drag?.id === id && drag.at ? drag.at : (places[id].at ?? [x, y])];
    }),
  );
  return Object.fromEntries(spots);
}

/** @param {number[]} point */
function onMap(point) {
  return /** @type {Point} */ (point.map((each) => Math.round(Math.max(0, Math.min(100, each)))));
}

/**
 * @param {Draft} draft
 * @param {Path} path the mission's
 * @param {string} chosen the place that is being written, if any
 * @param {(id: string) => void} choose
 */
export function missionMap(draft, path, chosen, choose) {
  const mission = draft.get(path);
  const { places = {} } = mission;
  const [ids, rows] = [Object.keys(places), rowsOf(mission)];
  const spots = layout(places, rows);
  if (linking !== chosen) linking = "";
  const link = (/** @type {string} */ from) => ((linking = from), draft.redraw());
  /** @param {string} id */
  const press = (id) => {
    if (dragged) return void (dragged = false);
    if (!linking) return choose(id);
    if (id !== linking) toggleLink(draft, path, linking, id);
    link("");
  };
  const line = (/** @type {string} */ one, /** @type {string} */ other, kind = "") => {
    const [[x1, y1], [x2, y2]] = [spots[one], spots[other]].map((at) => at.map((n) => `${n}%`));
    return h("line", { x1, y1, x2, y2, class: kind });
  };
  const lines = ids.flatMap((id, at) => [
    ...ids.slice(0, at).map((other) => linked(places, id, other) && line(id, other)),
    ...(places[id].ways ?? []).map(
      (/** @type {any} */ { to }) => ids.includes(to) && line(id, to, "way"),
    ),
  ]);
  const spot = (/** @type {string} */ id, /** @type {number} */ at) =>
    h(
      "button.spot",
      {
        key: id,
        type: "button",
        vars: { x: `${spots[id][0]}%`, y: `${spots[id][1]}%` },
        class:
          draft.verdict.needs.some((note) => within(note.path, [...path, "places", id])) &&
          "lacking",
        "aria-current": id === chosen || null,
        "aria-describedby": "map-help",
        "data-repeats": true,
        onclick: () => press(id),
        ...moving(draft, [...path, "places", id, "at"], id, spots[id]),
      },
      h("span.name", null, places[id].name || msg("No. {n}", { n: at + 1 })),
      h("span.marks", null, marks(mission, id)),
    );
  const moved = ids.some((id) => places[id].at);
  return h(
    "section.map",
    {
      "aria-label": msg("The map"),
      class: linking && "linking",
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => void (key === "Escape" && link("")),
    },
    h(
      "div.board",
      { vars: { rows: rows.length } },
      h("div.plot", null, h("svg", { "aria-hidden": true }, lines), ids.map(spot)),
    ),
    h(
      "div.row",
      null,
      ids.length < (draft.shape([...path, "places"])?.most ?? Infinity) &&
        adding(msg("New place"), () => addPlace(draft, path, chosen || (ids.at(-1) ?? ""))),
      chosen &&
        ids.length > 1 &&
        button(msg("Link"), () => link(linking ? "" : chosen), {
          "aria-pressed": Boolean(linking),
        }),
      moved &&
        button(msg("Tidy"), () => draft.replace([...path, "places"], unmoved(places)), {
          class: "quiet",
        }),
    ),
    h(
      "p.hint",
      { id: "map-help", role: "status" },
      linking
        ? msg("Choose the place at the other end. If they are linked, that unlinks them.")
        : msg("Drag a place to move it, or use the arrow keys."),
    ),
  );
}

/** @param {Record<string, any>} places */
function unmoved(places) {
  return Object.fromEntries(Object.entries(places).map(([id, { at, ...place }]) => [id, place]));
}

/**
 * @param {any} mission
 * @param {string} id
 */
function marks({ start, target, places }, id) {
  const { foes = {}, hazard } = places[id];
  const all = [
    id === start && msg("Start"),
    id === target?.place && msg("Target"),
    Object.keys(foes).length > 0 && msg("Foes"),
    hazard && msg("Hazard"),
  ];
  return all.filter(Boolean).join(" · ");
}

/**
 * The listeners that move a place.
 * @param {Draft} draft
 * @param {Path} path where its position is kept
 * @param {string} id
 * @param {Point} from
 */
function moving(draft, path, id, from) {
  return {
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      dragged = false;
      const way = ARROWS[event.key];
      if (!way) return;
      event.preventDefault();
      draft.set(path, onMap(from.map((each, at) => each + STEP * way[at])));
    },
    /** @param {any} event */
    onpointerdown({ currentTarget, pointerId, clientX, clientY }) {
      currentTarget.setPointerCapture(pointerId);
      [drag, dragged] = [{ id, from, pointer: [clientX, clientY] }, false];
    },
    /** @param {any} event */
    onpointermove({ currentTarget, clientX, clientY }) {
      if (drag?.id !== id) return;
      const [dx, dy] = [clientX - drag.pointer[0], clientY - drag.pointer[1]];
      if (!drag.at && Math.hypot(dx, dy) < DRAG_PX) return;
      const { width, height } = currentTarget.parentElement.getBoundingClientRect();
      drag.at = onMap([drag.from[0] + (100 * dx) / width, drag.from[1] + (100 * dy) / height]);
      draft.redraw();
    },
    onpointerup() {
      const at = drag?.at;
      [drag, dragged] = [null, Boolean(at)];
      if (at) draft.set(path, at);
    },
    onpointercancel: () => ((drag = null), draft.redraw()),
  };
}

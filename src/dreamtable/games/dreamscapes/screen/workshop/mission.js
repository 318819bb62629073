// A mission's file: its map and its difficulty lie beside whichever page is being written.

import { newId, request, url } from "../../../../web/common/api.js";
import { h } from "../../../../web/common/dom.js";
import { msg } from "../../../../web/common/messages.js";
import { button, form } from "../../../../web/common/parts.js";
import { ask, turnTo } from "../../../../web/workshop/address.js";
import { answer, at, proofs, stillNeeded } from "../../../../web/workshop/answers.js";
import { focusOn, notes, removeButton, rollButton } from "../../../../web/workshop/controls.js";
import { adding, field, fieldsOf } from "../../../../web/workshop/fields.js";
import { chores, heading } from "../../../../web/workshop/thing.js";
import { noAgentYet } from "../unready.js";
import { missionMap } from "./map.js";
import { placePage } from "./places.js";

/** @import { Child, Difficulty, Draft, Path } from "../../../../web/workshop/types" */

const STORY = ["title", "dreamer"];
const ORDERS = ["orders", "law", "dreamer_picture"];
/** @type {Record<string, string>} The page of each key that is not on the first. */
const PAGE_OF = {
  places: "places",
  secrets: "secrets",
  clock: "endings",
  epilogues: "endings",
  exit: "endings",
};

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {string} where the page, and on it the place
 */
export function missionPage(draft, path, where) {
  const [asked, wanted] = where.split("/");
  const ids = Object.keys(draft.get([...path, "places"]) ?? {});
  const place = ids.includes(wanted) ? wanted : ids[0];
  const turn = (/** @type {Path} */ ...to) => turnTo(draft, [...path, ...to]);
  /** @type {Record<string, [string, () => Child]>} */
  const pages = {
    story: [msg("Story"), () => story(draft, path)],
    places: [msg("Places"), () => placePage(draft, path, place)],
    secrets: [msg("Secrets"), () => secrets(draft, path)],
    endings: [
      msg("Endings"),
      () => ["clock", "epilogues", "exit"].map((key) => field(draft, [...path, key])),
    ],
    print: [msg("Print"), () => proofs(draft, path)],
  };
  const names = Object.keys(pages);
  const page = names.includes(asked) ? asked : "story";
  const next = names[names.indexOf(page) + 1];
  const show = (/** @type {Path} */ [, , key, id]) =>
    turn(PAGE_OF[key] ?? "story", key === "places" && id ? id : place);
  const tabs = names.map((name) =>
    button(pages[name][0], () => turn(name, place), {
      "aria-current": name === page ? "page" : null,
    }),
  );
  const onward = () => (turn(next, place), scrollTo(0, 0));
  return h(
    "main.desk.mission",
    { key: path.join("/"), class: `on-${page}` },
    heading(draft, path),
    h("nav.tabs", { "aria-label": msg("The mission's pages") }, tabs),
    h(
      "aside",
      null,
      missionMap(draft, path, page === "places" ? place : "", (id) => turn("places", id)),
      h("div.standing", null, stillNeeded(draft, path, show) || readiness(draft, path)),
    ),
    h(
      "div.paper.blanks",
      { key: page },
      underWay(draft, path),
      notes(draft, path),
      pages[page][1](),
      next &&
        h("div.row.onward", null, button(msg("Next: {page}", { page: pages[next][0] }), onward)),
    ),
    chores(draft, path),
  );
}

/** @type {string | null | undefined} The title of the mission in play, once it has been asked for. */
let inPlay;

/**
 * @param {Draft} draft
 * @param {Path} path
 */
function underWay(draft, path) {
  if (inPlay === undefined) {
    inPlay = null;
    draft.attempt(async () => {
      const { phase, mission } = await tableView(draft);
      if (phase === "mission") inPlay = mission.title;
    });
  }
  const words = msg(
    "This mission is being played. It takes up mended words as soon as you put them on the table. Its map and the length of its clock stay as they began.",
  );
  return inPlay && inPlay === draft.onTable(path)?.title && h("p.advice", null, words);
}

/**
 * @param {Draft} draft
 * @returns {Promise<import("../types").Dream["view"]>}
 */
async function tableView(draft) {
  return (await request(draft.route(""))).view;
}

/**
 * @param {Draft} draft
 * @param {Path} path
 */
function story(draft, path) {
  const target = [...path, "target"];
  const body = fieldsOf(draft, target, ["name", "place", "text"], [], msg("More about the target"));
  const drawn = [...STORY, "target", "start", ...Object.keys(PAGE_OF)];
  return [
    STORY.map((key) => field(draft, [...path, key], { class: key })),
    field(draft, target, { body }),
    fieldsOf(draft, path, [...ORDERS, "start"], drawn),
    h("div.row", null, rollButton(draft, path, msg("The whole mission"), msg("Roll it all again"))),
  ];
}

/**
 * @param {Draft} draft
 * @param {Path} mission
 */
function secrets(draft, mission) {
  const path = [...mission, "secrets"];
  const ids = Object.keys(draft.get(path) ?? {});
  const fresh = [...path, draft.newId(path)];
  const add = () => (focusOn(fresh), draft.set(fresh, { question: "" }));
  const one = (/** @type {string} */ id, /** @type {number} */ index) => {
    const label = msg("Secret {n}", { n: index + 1 });
    const remove = () => draft.replace([...path, id], undefined);
    const beside = [rollButton(draft, [...path, id], label), removeButton(remove, label)];
    return field(draft, [...path, id], { label, beside });
  };
  return [
    h("p.hint", null, msg("What is really going on, and the clues that give it away.")),
    notes(draft, path),
    ids.map(one),
    ids.length < (draft.shape(path)?.most ?? Infinity) &&
      h(
        "div.row",
        null,
        adding(msg("New secret"), add),
        rollButton(draft, fresh, msg("A new secret")),
      ),
  ];
}

/**
 * @param {Draft} draft
 * @param {Path} path
 */
function readiness(draft, path) {
  if (!draft.verdict.ready.includes(path.join("/")) && !draft.onTable(path)) return null;
  const { value, refusal, busy } = answer(draft, `difficulty?${at(path)}`);
  return h(
    "section.gauge",
    { "aria-label": msg("Difficulty"), class: busy && "stale" },
    h(
      "div.gauge-head",
      null,
      h("h2", { "data-level": value?.level }, value?.rating ?? msg("Difficulty")),
      button(msg("Play it now"), () => offerPlay(draft, path), { class: "primary" }),
    ),
    value ? figures(value) : h("p.hint", null, refusal ?? msg("Playing it through…")),
  );
}

/** @param {Difficulty} difficulty */
function figures({ figures, basis }) {
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  const rows = figures.map(({ label, share }) =>
    h("div", { vars: { share } }, h("dt", null, label), h("dd", null, percent.format(share))),
  );
  return [h("dl", null, rows), h("p.hint", null, basis)];
}

/**
 * @param {Draft} draft
 * @param {Path} path
 */
function offerPlay(draft, path) {
  const table = url(`t/${draft.table}`);
  let waiting = false;
  let unready = "";
  let inMission = false;
  draft.attempt(async () => {
    const view = await tableView(draft);
    // Begin at the table shows who is still choosing, so this must too.
    unready = noAgentYet(view);
    inMission = view.phase === "mission";
  });
  async function play() {
    await draft.publish();
    if (draft.verdict.held.includes(path.join("/")))
      throw new Error(msg("Fill in what play needs first."));
    /** @type {{ offers: import("../../../../web/common/types").Offer[] }} */
    const { offers } = await request(draft.route(""));
    const offer = offers.find(({ kind }) => kind === "start" || kind === "next_mission");
    if (!offer) return ((waiting = true), draft.redraw());
    await request(draft.route("/commands"), {
      id: newId(),
      offer: offer.id,
      values: { mission: path[1] },
    });
    location.assign(table);
  }
  const later = msg(
    "It is on the table, but no mission can begin just now. Choose it there once the team is ready.",
  );
  const afterwards = msg("A mission is being played. Another can begin once it has ended.");
  ask(draft, msg("Play it now"), () =>
    waiting || inMission
      ? [
          h("p", null, waiting ? later : afterwards),
          h("a.button.primary", { href: table }, msg("Go to the table")),
        ]
      : [
          h(
            "p",
            null,
            msg("All that is ready goes on the table, and this mission begins for everyone."),
          ),
          unready && h("p", null, h("b", null, unready)),
          form({}, play, h("button.primary", null, msg("Begin the mission"))),
        ],
  );
}

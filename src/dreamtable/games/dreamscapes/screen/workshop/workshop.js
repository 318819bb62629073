// What Dreamscapes & Deletions puts in the workshop.

import { request } from "../../../../web/common/api.js";
import { msg } from "../../../../web/common/messages.js";
import { button } from "../../../../web/common/parts.js";
import { turnTo } from "../../../../web/workshop/address.js";
import { die, picker } from "../../../../web/workshop/controls.js";
import { named } from "../../../../web/workshop/fields.js";
import { begin } from "../../../../web/workshop/shelves.js";
import { copyOf } from "../../../../web/workshop/thing.js";
import { missionPage } from "./mission.js";
import { FOE_FIRST } from "./places.js";

/** @import { Bench, Draft } from "../../../../web/workshop/types" */

/** @returns {Bench} */
export const bench = () => ({
  game: "dreamscapes",
  first: [],
  shelves: [
    { key: "missions", add: msg("New mission"), blank: blankMission, ways, page: missionPage },
    { key: "foes", add: msg("New foe"), first: FOE_FIRST },
    {
      key: "briefings",
      add: msg("New briefing"),
      first: ["title", "text", "stamp", "when", "picture"],
      prints: true,
    },
    { key: "conditions", add: msg("New condition") },
    { key: "house_rules", add: msg("New house rule"), prints: true },
  ],
  opened: takePlanned,
});

/** Three places in a row, from the start to the target, so that there is only writing to do. */
function blankMission() {
  return {
    start: "place-1",
    target: { place: "place-3" },
    places: { "place-1": { links: ["place-2"] }, "place-2": { links: ["place-3"] }, "place-3": {} },
  };
}

let rolling = false;

/** @param {Draft} draft */
function ways(draft) {
  const roll = () => {
    rolling = true;
    draft.redraw();
    return draft.attempt(async () => {
      const dream = await draft.rolled(["missions", "new"]).finally(() => (rolling = false));
      begin(draft, "missions", dream);
    });
  };
  const copy = (/** @type {string} */ id) =>
    id && begin(draft, "missions", copyOf(draft.get(["missions", id])));
  const props = { class: "add", "aria-label": msg("Copy a mission") };
  return [
    button([die(), msg("Roll a dream")], roll, { class: "add roll", busy: rolling }),
    picker(named(draft, [], "missions"), undefined, copy, props, msg("Copy a mission…")),
  ];
}

/**
 * The campaign's plan links here to edit a dream that was rolled for it.
 * @param {Draft} draft
 */
async function takePlanned(draft) {
  const number = new URLSearchParams(location.search).get("planned");
  if (!number) return;
  /** @type {{ plan: { number: number, mission: { title: string } }[] }} */
  const { plan } = await request(draft.route("/campaign"));
  const dream = plan.find((each) => String(each.number) === number)?.mission;
  history.replaceState(null, "", `?seat=${draft.opened.seat}`);
  if (!dream) return;
  const [begun] = named(draft, [], "missions").find(([, title]) => title === dream.title) ?? [];
  const path = ["missions", begun ?? draft.newId(["missions"])];
  const written = JSON.parse(JSON.stringify(dream, (_, value) => value ?? undefined));
  if (!begun) draft.set(path, written);
  turnTo(draft, path);
}

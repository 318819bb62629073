// The whole mission on one page: its truths, its places and its endings.

import { h } from "../../../../web/common/dom.js";
import { msg } from "../../../../web/common/messages.js";
import { offerButton } from "../../../../web/table/forms.js";
import { orders } from "../casefile.js";
import { part, rollName, stamp } from "../parts.js";
import { endings, placeFold, questions, thirdWay } from "./reading.js";
import { revealing } from "./script.js";
import { secrets } from "./tools.js";

/** @import { Dream, Place } from "../types" */

/** @param {Dream} table */
export function missionPage(table) {
  const { mission } = secrets(table);
  const exit = { place: mission.target.place, text: "", ...mission.exit };
  const placeName = (/** @type {string} */ id) => mission.places[id].name;
  const truths = Object.entries(mission.secrets ?? {}).map(
    ([id, { question, truth, clues = [] }]) => {
      const found = clues.filter((_, at) =>
        secrets(table).done.includes(`clue:${id}:${at}`),
      ).length;
      const each = clues.map(({ place, text, attribute }, at) =>
        h(
          "div.card",
          null,
          h(
            "p",
            null,
            h(
              "b",
              null,
              attribute
                ? msg("{place} ({roll}).", {
                    place: placeName(place),
                    roll: rollName(table, attribute),
                  })
                : msg("{title}.", { title: placeName(place) }),
            ),
            " ",
            text,
          ),
          revealing(table, `clue:${id}:${at}`),
        ),
      );
      const fold = h(
        "details",
        null,
        h("summary", null, msg("Clues found: {found} of {all}", { found, all: clues.length })),
        h("div.stack", null, each),
      );
      return part(question, h("p.pencil", null, truth), revealing(table, `truth:${id}`), fold);
    },
  );
  /** @param {[string, Place]} entry */
  const place = ([id, { name }]) => {
    const go =
      id !== table.view.mission.place &&
      offerButton(table, table.offer("move_to"), {
        label: msg("Move to {place}", { place: name }),
        values: { place: id },
      });
    const more = h("div.row", null, go || stamp(msg("They are here"), "small"));
    return placeFold(table, mission, id, { more });
  };
  const epilogues = endings(table, mission);
  return [
    h("h1", null, truths.length ? msg("What is really going on") : mission.title),
    truths,
    part(msg("Places"), h("div", null, Object.entries(mission.places).map(place))),
    part(
      msg("The target: {name}", { name: mission.target.name }),
      h("p", null, h("b", null, placeName(mission.target.place), ". "), mission.target.text),
      questions(mission),
      thirdWay(mission),
      revealing(table, "target"),
    ),
    part(
      msg("The exit"),
      h("p", null, h("b", null, placeName(exit.place), ". "), exit.text),
      revealing(table, `exit:${exit.place}`),
    ),
    epilogues.some(Boolean) && part(msg("How it may end"), epilogues),
    orders(table),
  ];
}

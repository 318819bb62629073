// The odds page. Each game brings its own questions, from its `screen/odds.js`.

import { request, url } from "../common/api.js";
import { h, show } from "../common/dom.js";
import { languagePicker } from "../common/language.js";
import { msg } from "../common/messages.js";
import { deadEnd } from "../common/parts.js";
import { hatching } from "./chart.js";
import { anyDice } from "./dice.js";
import { panel } from "./panel.js";

/**
 * @typedef {{name: string, label: string, default: string, choices: {value: string, label: string}[]}} Option
 * @typedef {{options: Record<string, Option>}} Options
 */

/** @param {((choices: any) => import("./panel.js").Question)[]} makers */
export async function start(makers) {
  try {
    const choices = await request("api/odds");
    const questions = [...makers.map((make) => make(choices)), anyDice()];
    document.title = msg("Dreamtable: exact odds");
    show(
      h(
        "main.odds",
        null,
        h(
          "header.stack",
          null,
          h("div.masthead", null, h("a", { href: url("") }, "Dreamtable"), languagePicker(true)),
          h("h1", null, msg("Exact odds")),
          h(
            "p.lead",
            null,
            msg("Every way that the dice can fall, counted by the rules that run the table."),
          ),
          h(
            "nav",
            { "aria-label": msg("Questions") },
            questions.map(({ id, title }) => h("a", { href: `#${id}` }, title)),
          ),
        ),
        hatching(),
        questions.map(panel),
      ),
    );
  } catch (error) {
    show(deadEnd(msg("No odds to show"), /** @type {Error} */ (error).message));
  }
}

// The odds page.

import { request, url } from "../common/api.js";
import { h, show } from "../common/dom.js";
import { deadEnd } from "../common/parts.js";
import { hatching } from "./chart.js";
import { anyDice } from "./dice.js";
import { bandsByAge, duel, mannerByDefence, survival } from "./dreamscapes.js";
import { panel } from "./panel.js";
import { candles } from "./tears.js";

/**
 * @typedef {{name: string, label: string, default: string, choices: {value: string, label: string}[]}} Option
 *
 * @typedef {object} Choices What can be asked. Each span is its lowest and highest value.
 * @property {number[]} ages
 * @property {Record<string, number>} maximums
 * @property {number[]} resting
 * @property {number[]} faces
 * @property {Record<string, string>} classes
 * @property {Record<string, string>} tiers
 * @property {string[]} verdicts
 * @property {number[]} players
 * @property {number} usual_players
 * @property {Record<string, Option>} options
 */

try {
  /** @type {Choices} */
  const choices = await request("api/odds");
  const questions = [survival, bandsByAge, mannerByDefence, duel, candles, anyDice].map((make) =>
    make(choices),
  );
  document.title = "Dreamtable: exact odds";
  show(
    h(
      "main.odds",
      null,
      h(
        "header.stack",
        null,
        h("p", null, h("a", { href: url("") }, "Dreamtable")),
        h("h1", null, "Exact odds"),
        h(
          "p.lead",
          null,
          "Every way that the dice can fall, counted by the rules that run the table.",
        ),
        h(
          "nav",
          { "aria-label": "Questions" },
          questions.map(({ id, title }) => h("a", { href: `#${id}` }, title)),
        ),
      ),
      hatching(),
      questions.map(panel),
    ),
  );
} catch (error) {
  show(deadEnd("No odds to show", /** @type {Error} */ (error).message));
}

// When the candles go out in Tears in Rain.

import { ask } from "../../../web/odds/ask.js";
import { slider, tableOption } from "../../../web/odds/controls.js";
import { AS_CHANCE, percent, tallest } from "../../../web/odds/figures.js";

const CANDLES = ["First candle", "Second candle", "Last candle"];

/**
 * @param {import("./view").TearsChoices & import("../../../web/odds/start.js").Options} choices
 * @returns {import("../../../web/odds/panel.js").Question}
 */
function candles(choices) {
  return {
    id: "candles",
    game: "Tears in Rain",
    title: "When the candles go out",
    controls: [
      ...choices.verdicts.map((verdict) => slider(verdict, `Judged ${verdict}`, [0, 10], 5)),
      slider("players", "Players", choices.players, choices.usual_players),
      tableOption(choices.options.candles),
    ],
    async answer(asked) {
      const weights = choices.verdicts.map((verdict) => asked[verdict]).join();
      const answer = await ask("tears", {
        weights,
        candles: asked.candles,
        players: asked.players,
      });
      const scenes = Array.from({ length: answer.scenes }, (_, place) => `${place + 1}`);
      /** @type {import("../../../web/odds/chart.js").Series[]} */
      const series = CANDLES.map((name, candle) => ({
        name,
        kind: "bars",
        values: scenes.map((scene) => answer.candles_by_scene[candle][scene] ?? 0),
      }));
      const marked = tallest(series[series.length - 1].values);
      const when = answer.death ? `, most often in scene ${scenes[marked]},` : "";
      const shares = choices.verdicts
        .map((it) => `${percent(answer.verdicts[it])} ${it}`)
        .join(", ");
      return {
        says: `${percent(answer.death)} of games end in death${when} and ${percent(answer.slumber)} in slumber.`,
        policy: `Verdicts are ${shares}. ${answer.policy}`,
        plot: {
          across: "Scene",
          up: "Chance of going out in that scene",
          columns: scenes,
          series,
          marked,
          ...AS_CHANCE,
        },
      };
    },
  };
}

export const questions = [candles];

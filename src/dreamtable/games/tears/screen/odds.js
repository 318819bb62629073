// When the candles go out in Tears in Rain.

import { msg } from "../../../web/common/messages.js";
import { ask } from "../../../web/odds/ask.js";
import { slider, tableOption } from "../../../web/odds/controls.js";
import { AS_CHANCE, percent, tallest } from "../../../web/odds/figures.js";

const CANDLES = [msg("First candle"), msg("Second candle"), msg("Last candle")];
/** @type {Record<string, string>} */
const JUDGED = {
  positive: msg("Judged positive"),
  neutral: msg("Judged neutral"),
  negative: msg("Judged negative"),
};

/**
 * @param {import("./view").TearsChoices & import("../../../web/odds/start.js").Options} choices
 * @returns {import("../../../web/odds/panel.js").Question}
 */
function candles(choices) {
  return {
    id: "candles",
    game: "Tears in Rain",
    title: msg("When the candles go out"),
    controls: [
      ...choices.verdicts.map((verdict) => slider(verdict, JUDGED[verdict], [0, 10], 5)),
      slider("players", msg("Players"), choices.players, choices.usual_players),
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
      const ends = {
        death: percent(answer.death),
        slumber: percent(answer.slumber),
        scene: scenes[marked],
      };
      const shares = Object.fromEntries(
        choices.verdicts.map((it) => [it, percent(answer.verdicts[it])]),
      );
      const verdicts = msg(
        "Verdicts are {positive} positive, {neutral} neutral, {negative} negative.",
        shares,
      );
      return {
        says: answer.death
          ? msg(
              "{death} of games end in death, most often in scene {scene}, and {slumber} in slumber.",
              ends,
            )
          : msg("{death} of games end in death and {slumber} in slumber.", ends),
        policy: [verdicts, answer.policy].join(" "),
        plot: {
          across: msg("Scene"),
          up: msg("Chance of going out in that scene"),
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

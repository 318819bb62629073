// The front page: start a game, join one by its code, or go back to one.

import { request, url } from "../common/api.js";
import { h, show } from "../common/dom.js";
import { languagePicker } from "../common/language.js";
import { listed, msg } from "../common/messages.js";
import { button, deadEnd, form, sheet } from "../common/parts.js";
import { myTables } from "./my-tables.js";
import { newTableSheet } from "./new-table.js";
import { savedTableSheet } from "./saved-table.js";

/**
 * @import { Child, Summary } from "../common/types"
 * @import { Game } from "./new-table.js"
 */

try {
  const [shelf, tables] = await Promise.all([request("api/games"), request("api/tables")]);
  draw(shelf, tables);
} catch (error) {
  show(deadEnd("Dreamtable", /** @type {Error} */ (error).message));
}

/**
 * @param {{ games: Game[], needs_key: boolean, join_only: boolean }} shelf
 * @param {Summary[]} tables
 * @param {Child} [open]
 */
function draw(shelf, tables, open) {
  const close = () => draw(shelf, tables);
  /** @type {(game: Game, alone: boolean) => void} */
  const begin = (game, alone) =>
    draw(shelf, tables, newTableSheet(game, alone, shelf.needs_key, close));
  show(
    h(
      "main.home",
      null,
      h(
        "div.frontispiece",
        null,
        h("h1", null, "Dreamtable"),
        h(
          "p",
          null,
          msg("Two games set inside a sleeping mind. Share a link, and play on your phones."),
        ),
        h(
          "div.row",
          null,
          !shelf.join_only &&
            button(msg("Try it now"), () => begin(shelf.games[0], true), { class: "primary" }),
          button(
            msg("Join by code"),
            () => draw(shelf, tables, sheet(msg("Join by code"), close, joining())),
            { class: shelf.join_only && "primary" },
          ),
          !shelf.join_only &&
            button(
              msg("Open a saved table"),
              () => draw(shelf, tables, savedTableSheet(shelf.needs_key, close)),
              { class: "quiet" },
            ),
        ),
        shelf.join_only &&
          h("p.hint", null, msg("Only the host can make a table here. Ask them for an invite.")),
      ),
      myTables(tables),
      h(
        "div.games",
        null,
        shelf.games.map((game) => card(game, shelf.join_only ? null : begin)),
      ),
    ),
    h(
      "footer.colophon",
      null,
      languagePicker(),
      h(
        "p",
        null,
        h("a", { href: url("odds") }, msg("Exact odds")),
        " · ",
        h("a", { href: url("api/openapi.json") }, "API"),
      ),
      h(
        "p.hint",
        null,
        msg("An unofficial table. The games are by {authors}.", {
          authors: listed(shelf.games.map(({ author }) => author)),
        }),
      ),
    ),
    open,
  );
}

/**
 * @param {Game} game
 * @param {((game: Game, alone: boolean) => void) | null} begin
 */
function card(game, begin) {
  return h(
    "section.game",
    { "data-cover": game.id, "aria-label": game.title },
    h("img", { src: url(`static/games/${game.id}/cover.svg`), alt: "", width: 400, height: 150 }),
    h("h2", null, game.title),
    h(
      "p.hint",
      null,
      msg("by {author}", { author: game.author }),
      " · ",
      h("a", { href: url(`rules/${game.id}`) }, msg("Read the rules")),
    ),
    h("p.blurb", null, game.blurb),
    begin &&
      h(
        "div.row",
        null,
        button(msg("Host a table"), () => begin(game, false), { class: "primary" }),
        button(msg("Play alone"), () => begin(game, true)),
      ),
  );
}

function joining() {
  /** @param {FormData} data */
  async function join(data) {
    const { table, invite } = await request("api/codes", { code: data.get("code") });
    location.assign(url(`t/${table}#invite=${invite}`));
  }
  const box = h("input", {
    name: "code",
    required: true,
    maxlength: 80,
    autocapitalize: "none",
    placeholder: msg("three words and a number"),
  });
  return form(
    { class: "inline" },
    join,
    h("label.field", null, h("span", null, msg("The code on your host's screen")), box),
    h("button", null, msg("Join")),
  );
}

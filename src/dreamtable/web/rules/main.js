// The rules page of one game.

import { request, url } from "../common/api.js";
import { h, show } from "../common/dom.js";
import { downloadButton } from "../common/files.js";
import { languagePicker } from "../common/language.js";
import { msg } from "../common/messages.js";
import { deadEnd } from "../common/parts.js";
import { rulebook } from "../common/rulebook.js";

try {
  const book = await request(`api/games/${location.pathname.split("/").pop()}/rules`);
  const path = `api/games/${book.game}/handouts`;
  document.title = msg("{game}: the rules", { game: book.title });
  show(
    h(
      "main.leaf",
      null,
      h("div.masthead", null, h("a", { href: url("") }, "Dreamtable"), languagePicker(true)),
      h("h1", null, book.title),
      rulebook(book, "h2"),
      h(
        "div.row",
        null,
        downloadButton(`${path}?paper=a4`, msg("Print on A4")),
        downloadButton(`${path}?paper=letter`, msg("Print on Letter")),
      ),
      book.spoilers &&
        h(
          "details",
          null,
          h("summary", null, msg("The GM's pages, with spoilers")),
          h(
            "div.stack",
            null,
            h("p", null, book.spoilers),
            h(
              "div.row",
              null,
              downloadButton(`${path}?part=gm&paper=a4`, msg("GM's pages on A4")),
              downloadButton(`${path}?part=gm&paper=letter`, msg("GM's pages on Letter")),
            ),
          ),
        ),
    ),
  );
} catch (error) {
  show(deadEnd(msg("No rules to show"), /** @type {Error} */ (error).message));
}

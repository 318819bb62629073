// The rules page of one game.

import { request, url } from "../common/api.js";
import { h, show } from "../common/dom.js";
import { downloadButton } from "../common/files.js";
import { deadEnd } from "../common/parts.js";
import { rulebook } from "../common/rulebook.js";

try {
  const book = await request(`api/games/${location.pathname.split("/").pop()}/rules`);
  const handouts = (/** @type {string} */ paper, /** @type {string} */ label) =>
    downloadButton(`api/games/${book.game}/handouts?paper=${paper}`, label);
  document.title = `${book.title}: the rules`;
  show(
    h(
      "main.leaf",
      null,
      h("p", null, h("a", { href: url("") }, "Dreamtable")),
      h("h1", null, book.title),
      rulebook(book, "h2"),
      h("div.row", null, handouts("a4", "Print on A4"), handouts("letter", "Print on Letter")),
    ),
  );
} catch (error) {
  show(deadEnd("No rules to show", /** @type {Error} */ (error).message));
}

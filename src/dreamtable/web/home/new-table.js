// Making a table, for friends or for one.

import { enter, newId, recall, remember, request, url } from "../common/api.js";
import { h } from "../common/dom.js";
import { recalled } from "../common/memory.js";
import { readText } from "../common/files.js";
import { msg } from "../common/messages.js";
import { contentNote, form, nameField, sheet } from "../common/parts.js";

/**
 * @import { Field } from "../common/types"
 * @typedef {{ id: string, title: string, author: string, blurb: string, content_note: string,
 *   untranslated: string, packs: Record<string, string>, options: Field[],
 *   alone: { options: object, moves: string[], remembers: string[] } }} Game
 */

/**
 * @param {Game} game
 * @param {boolean} alone
 * @param {boolean} needsKey
 * @param {() => void} closed
 */
export function newTableSheet(game, alone, needsKey, closed) {
  const key = h("input", { name: "create_key", type: "password", required: true });
  return sheet(game.title, closed, [
    alone &&
      h(
        "p",
        null,
        game.blurb,
        " ",
        h("span.hint", null, msg("Playing it alone is our own variant.")),
      ),
    contentNote(game.content_note),
    // Playing alone may pass over the lobby, which would have said this.
    alone && game.untranslated && h("p.note", null, game.untranslated),
    form(
      { class: "tall-form" },
      (data) => makeTable(game, alone, data),
      alone &&
        game.alone.moves.length > 0 &&
        h(
          "label.option",
          null,
          h("input", { name: "safety", type: "checkbox" }),
          h("span", null, msg("First, let me rule some topics out")),
        ),
      nameField(alone ? { value: recall("name") ?? msg("Robin") } : {}),
      needsKey &&
        h("label.field", null, h("span", null, msg("This server's key for making tables")), key),
      h("details", null, h("summary", null, msg("Use another content pack")), packFields(game)),
      h("button.primary", null, alone ? msg("Begin") : msg("Make the table")),
    ),
  ]);
}

/** @param {Game} game */
function packFields(game) {
  const packs = Object.entries(game.packs).map(([value, title]) =>
    h("option", { value, selected: value === game.id }, title),
  );
  return h(
    "div.stack",
    null,
    packs.length > 1 &&
      h(
        "label.field",
        null,
        h("span", null, msg("Built in")),
        h("select", { name: "pack" }, packs),
      ),
    h(
      "label.field",
      null,
      h("span", null, msg("Your own pack, a TOML file")),
      h("input", { name: "file", type: "file" }),
    ),
  );
}

/**
 * @param {Game} game
 * @param {boolean} alone
 * @param {FormData} data
 */
async function makeTable(game, alone, data) {
  const file = /** @type {File} */ (data.get("file"));
  const { table, host_key } = await enter("api/tables", {
    game: game.id,
    name: data.get("name"),
    create_key: data.get("create_key") ?? "",
    options: alone ? game.alone.options : {},
    ...(file.name ? { pack_text: await readText(file) } : { pack: data.get("pack") }),
  });
  if (!alone || data.get("name") !== msg("Robin")) remember("name", data.get("name"));
  remember(`host key ${table}`, host_key, sessionStorage);
  remember(`just sat ${table}`, alone ? "alone" : "show", sessionStorage);
  // The last move is the one that deals, so it is left to the player.
  const waits = data.has("safety");
  if (waits) remember(`safety first ${table}`, true, sessionStorage);
  const recollections = game.alone.remembers.map((name) => [name, recalled(name)]);
  for (const offer of alone ? game.alone.moves.slice(0, waits ? -1 : undefined) : [])
    await request(`api/tables/${table}/commands`, {
      id: newId(),
      offer,
      values: Object.fromEntries(offer === game.alone.moves.at(-1) ? recollections : []),
    });
  location.assign(url(`t/${table}`));
}

// Pictures at the table: those in view, one at full size, and showing one.

import { newId, recall, remember, url } from "../common/api.js";
import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { button, form } from "../common/parts.js";
import { picturePicker } from "../common/picture-picker.js";

/**
 * @import { Entry, Table } from "../common/types"
 * @typedef {{ alt: string, id?: string }} Shown
 */

const LINES_IN_VIEW = 30;
const MOST_IN_VIEW = 3;
const OF_A_SCENE = ["scene", "foe", "briefing"];

/**
 * A picture that opens at full size.
 * @param {Table} table
 * @param {Shown} picture
 */
export function thumbnail(table, picture) {
  const open = () =>
    table.open(msg("Picture"), () =>
      // It may be undone or taken back while it is open.
      JSON.stringify([table.link.journal, table.view]).includes(`"${picture.id}"`)
        ? figure(table, picture)
        : h("p", null, msg("That picture has been taken back.")),
    );
  return button(image(table, picture), open, { key: picture.id, class: "thumbnail" });
}

/**
 * The pictures of the present moment, above the game until they are put away.
 * @param {Table} table
 */
export function picturesInView(table) {
  const { gm, you } = table.view;
  const key = `pictures seen ${table.id} ${you}`;
  const lines = inView(table)
    .filter(({ n }) => n > (recall(key) ?? 0))
    // A player finds a briefing's picture in the briefing.
    .filter(({ kind }) => !you || kind !== "briefing")
    // A GM knows the pack's pictures and their own, and needs the room for the script.
    .filter(({ kind, seat }) => you !== gm || (kind === "picture" && seat !== you));
  if (!lines.length) return null;
  const putAway = () => (remember(key, lines[lines.length - 1].n), table.redraw());
  return h(
    "section.in-view",
    { "aria-label": msg("Pictures") },
    lines.map(({ picture }) => picture && thumbnail(table, picture)),
    button(h("span", { "aria-hidden": true }, "×"), putAway, {
      class: "put-away",
      "aria-label": msg("Put the pictures away"),
    }),
  );
}

/**
 * The same, beside the game on a shared screen.
 * @param {Table} table
 */
export function picturesOnDisplay(table) {
  const figures = inView(table).map(({ picture }) => picture && figure(table, picture));
  return figures.length > 0 && h("aside.on-display", null, figures);
}

/** @param {Table} table */
export function openShowing(table) {
  const { local } = table;
  const send = async () => {
    const { picture, id, to } = local.showing;
    await table.request("pictures", { ...picture, id, to: to || null });
    local.showing = null;
    table.close();
  };
  /** @param {object} changes */
  const edit = (changes) => (local.showing = { ...local.showing, ...changes, id: newId() });
  table.open(msg("Show a picture"), () => {
    const { picture, to = "" } = local.showing ?? {};
    const others = table.offer("whisper")?.fields[0].choices ?? [];
    const readers = [{ value: "", label: msg("Everyone") }, ...others];
    // If the one it was meant for has gone, it must not quietly become public.
    if (!readers.some(({ value }) => value === to))
      readers.push({ value: to, label: msg("Someone who has left") });
    return form(
      { class: "stack" },
      send,
      picturePicker({
        name: `showing ${table.view.you}`,
        value: picture,
        change: (picture) => edit({ picture }),
        redraw: () => table.redraw(),
      }),
      h(
        "label.field",
        null,
        h("span", null, msg("Show it to")),
        h(
          "select",
          { onchange: (/** @type {any} */ { target }) => edit({ to: target.value }) },
          readers.map(({ value, label }) =>
            h("option", { key: value, value, selected: value === to }, label),
          ),
        ),
      ),
      h("p.hint", null, msg("Where and when it was taken is removed. You can take it back later.")),
      h("button.primary", { disabled: !picture }, msg("Show it")),
    );
  });
}

/**
 * The latest lines that have pictures, less those of a scene that is over.
 * @param {Table} table
 */
function inView(table) {
  /** @type {Entry[]} */
  let lines = [];
  for (const line of table.link.journal.slice(-LINES_IN_VIEW)) {
    if (line.struck) continue;
    if (line.kind === "mission") lines = [];
    if (line.kind === "scene") lines = lines.filter(({ kind }) => !OF_A_SCENE.includes(kind));
    if (line.picture)
      lines = [...lines.filter(({ picture }) => picture?.id !== line.picture?.id), line];
  }
  return lines.slice(-MOST_IN_VIEW);
}

/**
 * @param {Table} table
 * @param {Shown} picture
 */
function figure(table, picture) {
  const caption = h("figcaption", { "aria-hidden": true }, picture.alt);
  return h("figure.picture", { key: picture.id }, image(table, picture), caption);
}

/**
 * @param {Table} table
 * @param {Shown} picture
 */
function image(table, { id, alt }) {
  return h("img", { loading: "lazy", alt, src: url(table.route(`pictures/${id}`)) });
}

// The page of one thing in the pack, such as a foe or the title.

import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { button } from "../common/parts.js";
import { proofs, stillNeeded } from "./answers.js";
import { notes } from "./controls.js";
import { field, fieldsOf, nameOf } from "./fields.js";
import { go } from "./address.js";
import { begin, stateOf } from "./shelves.js";

/** @import { Draft, Path, Shelf } from "./types" */

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {Shelf} [shelf]
 */
export function thingPage(draft, path, shelf) {
  const all = Object.keys(draft.shape(path)?.fields ?? {});
  const gone = shelf && !draft.get(path);
  const body = shelf
    ? [notes(draft, path), fieldsOf(draft, path, shelf.first ?? all)]
    : field(draft, path);
  return h(
    "main.desk",
    { key: path.join("/"), class: !shelf?.prints && "narrow" },
    heading(draft, path),
    !gone && [
      h("div.paper.blanks", null, body),
      h("aside", null, stillNeeded(draft, path), shelf?.prints && proofs(draft, path)),
    ],
    chores(draft, path),
  );
}

/**
 * @param {Draft} draft
 * @param {Path} path
 */
export function heading(draft, path) {
  const name =
    path.length > 1 ? nameOf(draft.get(path) ?? draft.onTable(path)) : draft.shape(path)?.label;
  const state = stateOf(draft, path) || (draft.onTable(path) && msg("On the table"));
  return h("header.desk-head", null, h("h1", null, name), state && h("span.stamp", null, state));
}

/**
 * @param {Draft} draft
 * @param {Path} path
 */
export function chores(draft, path) {
  const [now, was] = [draft.get(path), draft.onTable(path)];
  const one = path.length > 1 && now;
  const remove = () => (draft.replace(path, undefined), go([]));
  return h(
    "footer.row",
    null,
    one && button(msg("Make a copy"), () => begin(draft, String(path[0]), copyOf(now))),
    was &&
      stateOf(draft, path) &&
      button(msg("Go back to the table's"), () => draft.replace(path, was)),
    one && button(msg("Remove from the pack"), remove, { class: "quiet" }),
  );
}

/** @param {any} thing */
export function copyOf(thing) {
  const key = "title" in thing ? "title" : "name";
  const name = msg("{name} (copy)", { name: [...nameOf(thing)].slice(0, 60).join("") });
  return { ...thing, [key]: name };
}

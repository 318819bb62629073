// The workshop's first page: all that the pack holds, and its file.

import { request } from "../common/api.js";
import { h } from "../common/dom.js";
import { download, readText } from "../common/files.js";
import { languagePicker } from "../common/language.js";
import { msg } from "../common/messages.js";
import { button, form } from "../common/parts.js";
import { proofs } from "./answers.js";
import { adding, blank, field, nameOf } from "./fields.js";
import { addressOf, ask, go } from "./address.js";

/** @import { Bench, Draft, Path, Shelf } from "./types" */

const SHOWN = 8;
/** A translator's keys are kept as they are, and have no form. */
const UNWRITTEN = ["language", "translations"];

/**
 * @param {Draft} draft
 * @param {Bench} bench
 */
export function shelves(draft, bench) {
  const shown = [...UNWRITTEN, ...bench.first, ...bench.shelves.map(({ key }) => key)];
  const others = Object.entries(draft.opened.shape.fields ?? {}).filter(
    ([key]) => !shown.includes(key),
  );
  const [lead] = bench.shelves;
  return h(
    "main.shelves",
    null,
    h(
      "header.stack",
      null,
      h("h1", null, msg("The workshop")),
      h(
        "p.lede",
        null,
        msg("Only you can see what you write here, until you put it on the table."),
      ),
    ),
    bench.first.length > 0 && [
      h(
        "section.paper.blanks",
        null,
        bench.first.map((key) => field(draft, [key])),
      ),
      h("aside", null, bench.prints && proofs(draft, bench.first.slice(0, 1))),
    ],
    bench.shelves.map((each) => shelf(draft, each, each === lead)),
    h(
      "section.shelf.wide",
      null,
      h("h2", null, msg("Everything else in the pack")),
      h(
        "div.files",
        null,
        others.map(([key, { label }]) => card(draft, [key], label ?? key)),
      ),
    ),
    file(draft),
    languagePicker(),
  );
}

/**
 * Add a thing to a shelf, and open it.
 * @param {Draft} draft
 * @param {string} key
 * @param {object} thing
 */
export function begin(draft, key, thing) {
  const path = [key, draft.newId([key])];
  draft.set(path, thing);
  go(path);
}

/**
 * @param {Draft} draft
 * @param {Shelf} shelf
 * @param {boolean} leads
 */
function shelf(draft, { key, add, ways, blank: own }, leads) {
  const shape = draft.shape([key]);
  if (!shape?.item) return null;
  const { item } = shape;
  const things = { ...draft.onTable([key]), ...draft.get([key]) };
  const ids = Object.keys(things);
  const drafted = ids.filter((id) => stateOf(draft, [key, id]));
  // What was added last is most likely the writer's own.
  const rest = ids.filter((id) => !drafted.includes(id)).reverse();
  const cards = [...drafted, ...rest].map((id) => card(draft, [key, id], nameOf(things[id])));
  const most = Math.max(SHOWN, drafted.length);
  return h(
    "section.shelf",
    { key, class: leads && "wide leads", "aria-label": shape.label },
    h("h2", null, shape.label),
    h(
      "div.row",
      null,
      adding(add, () => begin(draft, key, own?.() ?? blank(item))),
      ways?.(draft),
    ),
    h("div.files", null, cards.slice(0, most)),
    cards.length > most &&
      h(
        "details",
        null,
        h("summary", null, msg("The other {n}", { n: cards.length - most })),
        h("div.files", null, cards.slice(most)),
      ),
  );
}

/**
 * How a part stands, if it is not as the table has it.
 * @param {Draft} draft
 * @param {Path} path
 */
export function stateOf({ verdict, whole }, path) {
  const name = path.join("/");
  if (verdict.held.includes(name)) return msg("Unfinished");
  if (!verdict.ready.includes(name)) return "";
  return path.length > 1 && !whole[path[0]]?.[path[1]] ? msg("Removed") : msg("Ready");
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {string} name
 */
function card(draft, path, name) {
  const state = stateOf(draft, path);
  return h(
    "a.file",
    { key: path.join("/"), href: addressOf(path), class: state && "changed" },
    h("span", null, name),
    state && h("span.tag", null, state),
  );
}

/** @param {Draft} draft */
function file(draft) {
  const erase = () =>
    ask(draft, msg("Erase your draft"), (close) => [
      h(
        "p",
        null,
        msg("All that you have not put on the table is erased from the server, for good."),
      ),
      form({}, () => draft.erase().then(close), h("button.grave", null, msg("Yes, erase it"))),
    ]);
  const save = () =>
    draft.attempt(() => draft.save().then(() => download(draft.route("/workshop/file"))));
  return h(
    "section.shelf.wide",
    null,
    h("h2", null, msg("The pack file")),
    h("p.hint", null, msg("One file holds all of this, finished or not. Any table can open it.")),
    h(
      "div.row",
      null,
      button(msg("Export"), save),
      button(msg("Import"), () =>
        ask(draft, msg("Import a pack"), (close) => importing(draft, close)),
      ),
      button(msg("Erase your draft"), erase, { class: "quiet" }),
    ),
  );
}

/**
 * @param {Draft} draft
 * @param {() => void} close
 */
function importing(draft, close) {
  /** @param {FormData} data */
  async function submit(data) {
    const chosen = /** @type {File} */ (data.get("file"));
    const body = {
      pack_text: await readText(chosen),
      filename: chosen.name.slice(-60),
      replace: data.get("how") === "replace",
    };
    await draft.save();
    await request(draft.route("/workshop/file"), body);
    await draft.reload();
    draft.news = { text: msg("It is in your draft. Nothing has changed at the table.") };
    close();
  }
  const how = (/** @type {string} */ value, /** @type {string} */ label) =>
    h(
      "label.option",
      null,
      h("input", { type: "radio", name: "how", value, checked: value === "add" }),
      h("span", null, label),
    );
  return form(
    {},
    submit,
    h(
      "label.field",
      null,
      h("span", null, msg("A TOML file")),
      h("input", { type: "file", name: "file", required: true }),
    ),
    how("add", msg("Add what it holds to my draft")),
    how("replace", msg("Use it in place of my draft and this table's pack")),
    h("button.primary", null, msg("Import it")),
  );
}

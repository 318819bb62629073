// What the server works out about a part as it is written: its printed pages, and what it needs.

import { request } from "../common/api.js";
import { h } from "../common/dom.js";
import { downloadButton } from "../common/files.js";
import { msg } from "../common/messages.js";
import { button } from "../common/parts.js";
import { within } from "./draft.js";
import { nameOf, reveal } from "./fields.js";

/** @import { Draft, Path } from "./types" */

const PAPER = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";
/** Slow questions wait for a pause in the typing. */
const SETTLE_MS = 900;
/** @type {Map<string, { version: number, busy?: boolean, value?: any, refusal?: string }>} */
const answers = new Map();

/**
 * The latest answer to a slow question. Drawing it asks again, if the draft has changed since.
 * @param {Draft} draft
 * @param {string} path under the workshop's
 */
export function answer(draft, path) {
  const known = answers.get(path) ?? { version: -1 };
  answers.set(path, known);
  if (known.busy || known.version === draft.version) return known;
  known.busy = true;
  const ask = async () => {
    if (draft.unsaved.length && !draft.unsavedBecause) return void setTimeout(ask, SETTLE_MS);
    known.version = draft.version;
    try {
      [known.value, known.refusal] = [await request(draft.route(`/workshop/${path}`)), undefined];
    } catch (error) {
      [known.value, known.refusal] = [undefined, /** @type {Error} */ (error).message];
    }
    known.busy = false;
    draft.redraw();
  };
  setTimeout(ask, known.value ? SETTLE_MS : 0);
  return known;
}

/** @param {Path} path */
export function at(path) {
  return `at=${encodeURIComponent(path.join("/"))}`;
}

/**
 * @param {Draft} draft
 * @param {Path} path
 */
export function proofs(draft, path) {
  const query = `${at(path)}&paper=${PAPER}`;
  const { value, refusal, busy } = answer(draft, `proofs?${query}`);
  /** @type {string[]} */
  const pages = value?.pages ?? [];
  return h(
    "section.proofs",
    { "aria-label": msg("The printed page"), class: busy && "stale" },
    !value && h("p.hint", { role: "status" }, refusal ?? msg("Setting the type…")),
    pages.map((page, n) =>
      h("img", {
        src: `data:image/png;base64,${page}`,
        alt: msg("Page {n}, as it will print", { n: n + 1 }),
      }),
    ),
    value &&
      h(
        "div.row",
        null,
        downloadButton(draft.route(`/workshop/pages?${query}`), msg("Save as a PDF")),
      ),
  );
}

/**
 * What keeps a part off the table. Each leads to its box.
 * @param {Draft} draft
 * @param {Path} path
 * @param {(path: Path) => void} [go] to the page that has it
 */
export function stillNeeded(draft, path, go) {
  const needs = draft.verdict.needs.filter((note) => within(note.path, path));
  const link = (/** @type {Path} */ to) =>
    button(labelOf(draft, to, path.length), () => (reveal(to), go?.(to), draft.redraw()), {
      class: "chip",
    });
  return (
    needs.length > 0 &&
    h(
      "section.needed",
      null,
      h("h2.tag", null, msg("Play still needs")),
      h(
        "div.chips",
        null,
        needs.map((note) => link(note.path)),
      ),
    )
  );
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {number} from how much of it goes without saying
 */
function labelOf(draft, path, from) {
  const outer = path.slice(0, -1);
  const what = draft.shape(path)?.label || nameOf(draft.get(path));
  const among = draft.shape(path.slice(0, -2));
  if (outer.length <= from || !among?.item) return what;
  const n = Object.keys(draft.get(path.slice(0, -2)) ?? {}).indexOf(String(outer.at(-1))) + 1;
  return msg("{what} ({n})", { what, n });
}

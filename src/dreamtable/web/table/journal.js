// The journal. By post it is the main screen.

import { keyOf } from "../common/api.js";
import { h } from "../common/dom.js";
import { withLinks } from "../common/links.js";
import { msg } from "../common/messages.js";
import { button } from "../common/parts.js";
import { composer } from "./composer.js";
import { offerButton } from "./forms.js";
import { thumbnail } from "./pictures.js";
import { atHand, byPost, byline, dialogue, turnNews } from "./post.js";

/** @import { Entry, Node, Screen, Table } from "../common/types" */

const MOST_DRAWN = 200;
/** @type {WeakMap<Entry, Node>} A line never changes, so it is described once. */
const described = new WeakMap();
let following = true;
/** @type {WeakSet<Element>} The lines that the reader has been taken to. */
const begun = new WeakSet();

/**
 * @param {Table} table
 * @param {Screen} screen
 */
export function journal(table, screen) {
  const { link } = table;
  const post = byPost(table);
  const drawn = (/** @type {Entry} */ entry) => line(table, entry, screen);
  if (following) link.journal = link.journal.slice(-MOST_DRAWN);
  const follow = () => void (following = true);
  const onscroll = (/** @type {Event} */ event) => {
    following = atTheEnd(/** @type {Element} */ (event.target));
  };
  const undo = offerButton(table, table.offer("undo"), { class: "quiet undo" });
  return h(
    "aside.journal",
    { "aria-label": post ? msg("The story") : msg("Journal") },
    h(
      "div.lines",
      {
        tabindex: 0,
        role: "group",
        "aria-label": msg("What has happened"),
        onscroll,
        onsubmit: follow,
      },
      link.journal[0]?.n > 1 &&
        button(msg("Show earlier lines"), () => table.attempt(() => earlier(table)), {
          class: "quiet",
        }),
      h("ol", null, post ? dialogue(table, drawn) : link.journal.map(drawn)),
      link.unsent.map(
        ({ id, offer, values }) =>
          keyOf({ id: offer }) in SPOKEN &&
          values.text &&
          h(
            "p.line.unsent",
            { key: id },
            msg("Not sent yet: {words}", { words: String(values.text) }),
          ),
      ),
      post && atHand(table, screen),
      // Once people have written on, undo is in the menu, out of reach of a stray tap.
      post && !link.journal.slice(-2).some(({ seat }) => seat) && undo,
    ),
    post ? turnNews(table) : undo,
    composer(table, follow),
  );
}

const SPOKEN = { say: true, whisper: true, over: true };

/** Keep the latest line in view, unless the reader has scrolled back. */
export function followJournal() {
  const lines = document.querySelector(".lines");
  if (!lines) return;
  if (following) lines.scrollTop = lines.scrollHeight;
  // By post, reading starts where it left off, or else at the top of a line too long to fit.
  const latest = [...lines.querySelectorAll(".post .spoken:nth-last-child(-n + 4)")].pop();
  const [start] = [lines.querySelector(".unread"), following && latest].filter(
    (mark) => mark && !begun.has(mark),
  );
  if (!start || !lines.clientHeight) return;
  begun.add(start);
  if (latest) begun.add(latest);
  if (start.getBoundingClientRect().top < lines.getBoundingClientRect().top) start.scrollIntoView();
  following = atTheEnd(lines);
}

/** @param {Element} lines */
function atTheEnd({ scrollHeight, scrollTop, clientHeight }) {
  return scrollHeight - scrollTop - clientHeight < 40;
}

/** @param {Entry} entry */
export function spoken(entry) {
  const words = entry.text;
  return entry.name ? msg("{speaker}: {words}", { speaker: speaker(entry), words }) : words;
}

/** @param {Entry} entry */
function speaker({ name, kind, data }) {
  const from = name ?? "";
  return kind === "whisper" ? msg("{from} whispers to {to}", { from, to: data.to }) : from;
}

/**
 * @param {Table} table
 * @param {Entry} entry
 * @param {Screen} screen
 */
function line(table, entry, screen) {
  if (!described.has(entry)) {
    const whisper = entry.kind === "whisper";
    const words = [
      entry.name && h("span.speaker", null, entry.character ?? speaker(entry), " "),
      byline(entry, table),
      h("span.words", null, entry.name ? withLinks(entry.text) : entry.text),
      screen.line?.(entry),
    ];
    const classes = [entry.private && "private", entry.name && "spoken"].filter(Boolean).join(" ");
    const props = { key: entry.n, "data-kind": entry.kind, class: classes };
    const mark = entry.struck ? msg("undone") : entry.private && !whisper && msg("private");
    const body = entry.struck ? h("s", null, words) : words;
    const tag = mark && h("span.tag", null, " ", mark);
    const picture = entry.picture && thumbnail(table, entry.picture);
    described.set(entry, h("li.line", props, body, tag, picture));
  }
  return described.get(entry);
}

/** @param {Table} table */
async function earlier(table) {
  const { link } = table;
  const before = link.journal[0].n;
  const page = await table.request(`journal?before=${before}`);
  if (link.journal[0].n !== before) return;
  following = false;
  link.journal.unshift(...page.journal);
  table.redraw();
}

// The journal, and the box to write in it.

import { recall, remember } from "../common/api.js";
import { h } from "../common/dom.js";
import { sendForm } from "../common/drafts.js";
import { withLinks } from "../common/links.js";
import { msg } from "../common/messages.js";
import { button, isComposing } from "../common/parts.js";
import { offerButton } from "./forms.js";
import { thumbnail } from "./pictures.js";

/** @import { Entry, Node, Screen, Table } from "../common/types" */

const MOST_DRAWN = 200;
/** @type {WeakMap<Entry, Node>} A line never changes, so it is described once. */
const described = new WeakMap();
let following = true;

/**
 * @param {Table} table
 * @param {Screen} screen
 */
export function journal(table, screen) {
  const { link } = table;
  if (following) link.journal = link.journal.slice(-MOST_DRAWN);
  const onscroll = (/** @type {Event} */ event) => {
    const { scrollHeight, scrollTop, clientHeight } = /** @type {Element} */ (event.target);
    following = scrollHeight - scrollTop - clientHeight < 40;
  };
  return h(
    "aside.journal",
    { "aria-label": msg("Journal") },
    h(
      "div.lines",
      { tabindex: 0, role: "group", "aria-label": msg("What has happened"), onscroll },
      link.journal[0]?.n > 1 &&
        button(msg("Show earlier lines"), () => table.attempt(() => earlier(table)), {
          class: "quiet",
        }),
      h(
        "ol",
        null,
        link.journal.map((entry) => line(table, entry, screen)),
      ),
      link.unsent.map(
        ({ id, offer, values }) =>
          offer in SPOKEN &&
          h(
            "p.line.unsent",
            { key: id },
            msg("Not sent yet: {words}", { words: String(values.text) }),
          ),
      ),
    ),
    offerButton(table, table.offer("undo"), { class: "quiet undo" }),
    composer(table),
  );
}

const SPOKEN = { say: true, whisper: true };

/** Keep the latest line in view, unless the reader has scrolled back. */
export function followJournal() {
  const lines = document.querySelector(".lines");
  if (lines && following) lines.scrollTop = lines.scrollHeight;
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
      entry.name && h("span.speaker", null, speaker(entry), " "),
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

/** @param {Table} table */
function composer(table) {
  const say = table.offer("say");
  if (!say) return null;
  const [text, voice] = say.fields;
  const voices = [
    ...(voice.choices ?? []).map(({ value, label }) => [`voice ${value}`, label]),
    ...(table.offer("whisper")?.fields[0].choices ?? []).map(({ value, label }) => [
      `to ${value}`,
      msg("Whisper to {name}", { name: label }),
    ]),
  ];
  // If the one being whispered to has gone, the whisper must not quietly become public.
  // Nor must it after a reload, so the voice is kept as the draft is.
  const voiceKey = `voice ${table.id} ${table.view.you}`;
  const chosen = recall(voiceKey) ?? voices[0][0];
  if (!voices.some(([value]) => value === chosen))
    voices.push([chosen, msg("Whisper (they have left)")]);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const box = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
    const [field, value] = chosen.split(" ");
    const offer = table.offer(field === "to" ? "whisper" : "say");
    const words = box.value;
    if (!offer || !words.trim()) return;
    box.value = "";
    following = true;
    await sendForm(form, () => table.act(offer, { text: words, [field]: value }));
  }

  /**
   * Enter sends, except on a touch screen, whose keyboard has no other way to a new line.
   * @param {KeyboardEvent} event
   */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    if (matchMedia("(pointer: coarse)").matches && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    /** @type {HTMLTextAreaElement} */ (event.target).form?.querySelector("button")?.click();
  }

  /** @param {any} event */
  function onchange(event) {
    remember(voiceKey, event.target.value);
    table.redraw();
  }

  return h(
    "form.composer",
    { onsubmit, "data-draft": "say" },
    h("textarea", {
      name: "text",
      rows: 1,
      maxlength: text.max_length,
      "aria-label": msg("Write in the journal"),
      placeholder: msg("Write, or just talk"),
      onkeydown,
    }),
    h(
      "select",
      { "aria-label": msg("How to say it"), onchange },
      voices.map(([value, label]) =>
        h("option", { key: value, value, selected: value === chosen }, label),
      ),
    ),
    h("button", null, msg("Send")),
  );
}

// The journal, and the box to write in it.

import { h } from "../common/dom.js";
import { button } from "../common/parts.js";
import { offerButton } from "./forms.js";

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
    { "aria-label": "Journal" },
    h(
      "div.lines",
      { tabindex: 0, role: "group", "aria-label": "What has happened", onscroll },
      link.journal[0]?.n > 1 &&
        button("Show earlier lines", () => table.attempt(() => earlier(table)), { class: "quiet" }),
      h(
        "ol",
        null,
        link.journal.map((entry) => line(entry, screen)),
      ),
      link.unsent.map(
        ({ id, offer, values }) =>
          offer in SPOKEN && h("p.line.unsent", { key: id }, `Not sent yet: ${values.text}`),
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
export function spoken({ name, text, kind, data }) {
  return name ? `${name}${kind === "whisper" ? ` whispers to ${data.to}` : ""}: ${text}` : text;
}

/**
 * @param {Entry} entry
 * @param {Screen} screen
 */
function line(entry, screen) {
  if (!described.has(entry)) {
    const whisper = entry.kind === "whisper";
    const words = [
      entry.name &&
        h("span.speaker", null, entry.name, whisper && ` whispers to ${entry.data.to}`, " "),
      h("span.words", null, entry.text),
      screen.line?.(entry),
    ];
    const props = { key: entry.n, "data-kind": entry.kind, class: entry.private && "private" };
    const mark = entry.struck ? " undone" : entry.private && !whisper && " private";
    const body = entry.struck ? h("s", null, words) : words;
    described.set(entry, h("li.line", props, body, mark && h("span.tag", null, mark)));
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
      `Whisper to ${label}`,
    ]),
  ];
  // If the one being whispered to has gone, the whisper must not quietly become public.
  const chosen = table.local.voice ?? voices[0][0];
  if (!voices.some(([value]) => value === chosen))
    voices.push([chosen, "Whisper (they have left)"]);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const box = /** @type {HTMLTextAreaElement} */ (
      /** @type {Element} */ (event.target).querySelector("textarea")
    );
    const [field, value] = chosen.split(" ");
    const offer = table.offer(field === "to" ? "whisper" : "say");
    const words = box.value;
    if (!offer || !words.trim()) return;
    box.value = "";
    following = true;
    if (!(await table.act(offer, { text: words, [field]: value }))) box.value = words + box.value;
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    /** @type {HTMLTextAreaElement} */ (event.target).form?.requestSubmit();
  }

  const onchange = (/** @type {any} */ event) => table.set({ voice: event.target.value });
  return h(
    "form.composer",
    { onsubmit },
    h("textarea", {
      rows: 1,
      maxlength: text.max_length,
      "aria-label": "Write in the journal",
      placeholder: "Write, or just talk",
      onkeydown,
    }),
    h(
      "select",
      { "aria-label": "How to say it", onchange },
      voices.map(([value, label]) => h("option", { key: value, value }, label)),
    ),
    h("button", null, "Send"),
  );
}

// The box to write in, under the journal.

import { recall, remember } from "../common/api.js";
import { h } from "../common/dom.js";
import { sendForm } from "../common/drafts.js";
import { msg } from "../common/messages.js";
import { isComposing } from "../common/parts.js";
import { byPost, showWriting } from "./post.js";

/** @import { Offer, Table } from "../common/types" */

/**
 * @param {Table} table
 * @param {() => void} sent
 */
export function composer(table, sent) {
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
  // Nor must it after a reload, so the voice is kept as the draft is; nor when another tab picks.
  const voiceKey = `voice ${table.id} ${table.view.you}`;
  table.local[voiceKey] ??= recall(voiceKey);
  const chosen = table.local[voiceKey] ?? `voice ${voice.default}`;
  if (!voices.some(([value]) => value === chosen))
    voices.push([chosen, msg("Whisper (they have left)")]);

  const whispering = chosen.startsWith("to ");
  const post = byPost(table);
  const over = !whispering && table.offer("over");

  /**
   * @param {HTMLFormElement} form
   * @param {Offer | undefined} aloud what to do unless the form shows a whisper
   * @param {Record<string, string>} [more]
   */
  async function send(form, aloud, more) {
    const box = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
    const words = box.value;
    const [field, value] = shownVoice(form);
    const offer = field === "to" ? table.offer("whisper") : aloud;
    if (!offer || (offer.fields.some(isNeededText) && !words.trim())) return;
    box.value = "";
    sent();
    await sendForm(form, () => table.act(offer, { text: words, ...more, [field]: value }));
  }

  /** @param {any} event */
  function onsubmit(event) {
    event.preventDefault();
    return send(event.target, table.offer("say"));
  }

  /**
   * Enter sends, except on a touch screen, whose keyboard has no other way to a new line, and by
   * post, where people write paragraphs.
   * @param {KeyboardEvent} event
   */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    if ((post || matchMedia("(pointer: coarse)").matches) && !event.ctrlKey && !event.metaKey)
      return;
    event.preventDefault();
    /** @type {HTMLTextAreaElement} */ (event.target).form?.querySelector("button")?.click();
  }

  /** @param {any} event */
  function onchange(event) {
    remember(voiceKey, event.target.value);
    table.set({ [voiceKey]: event.target.value });
  }

  return h(
    "form.composer",
    { onsubmit, "data-draft": "say" },
    h("textarea", {
      name: "text",
      rows: over ? 2 : 1,
      maxlength: text.max_length,
      "aria-label": msg("Write in the journal"),
      placeholder: post
        ? over
          ? msg("What do you say, or do?")
          : msg("Add a line, or an aside")
        : msg("Write, or just talk"),
      oninput: !whispering && showWriting(table),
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
    over && handOver(table, over, send),
  );
}

/**
 * What the form shows is what counts, even before its picker has reported a change.
 * @param {HTMLFormElement} form
 */
function shownVoice(form) {
  return /** @type {HTMLSelectElement} */ (form.querySelector("select")).value.split(" ");
}

/** @param {Offer["fields"][number]} field */
function isNeededText({ name, required }) {
  return name === "text" && required;
}

/**
 * "Over to you", and to whom. The choice lasts for this turn only.
 * @param {Table} table
 * @param {Offer} offer
 * @param {(form: HTMLFormElement, offer: Offer, more: Record<string, string>) => unknown} send
 */
function handOver(table, offer, send) {
  const { choices = [], default: usual } = offer.fields[2];
  /** @param {any} event */
  const onclick = ({ currentTarget: { form } }) =>
    table.busy(offer) || send(form, offer, { to: form.querySelector(".to")?.value ?? usual });
  const options = choices.map(({ value, label }) =>
    h(
      "option",
      { key: value, value, selected: value === usual },
      table.name(value) ? msg("To {name}", { name: label }) : msg("To everyone"),
    ),
  );
  const among = choices.length > 1;
  return h(
    "div.handing",
    { class: among && "among" },
    among && h("select.to", { key: offer.id, "aria-label": msg("Whose turn is next") }, options),
    h("button.primary", { type: "button", onclick }, offer.label),
  );
}

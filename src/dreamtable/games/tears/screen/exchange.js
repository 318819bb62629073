// A scene's words: the opening, the answer and what it was doing, the reply, and the verdict.

import { h } from "../../../web/common/dom.js";
import { msg, plural } from "../../../web/common/messages.js";
import { form } from "../../../web/common/parts.js";
import { answerForm, control, valuesOf } from "../../../web/table/forms.js";
import { byPost, showWriting } from "../../../web/table/post.js";

/**
 * @import { Child, Offer } from "../../../web/common/types"
 * @import { Scene, Tears } from "./types"
 */

/** @param {string} text */
export function paragraphs(text) {
  return text.split("\n\n").map((words) => h("p", null, words));
}

/**
 * @param {Tears} table
 * @param {Scene} scene
 */
export function dialogue(table, { opening, answer, decision, reply, speaker, crewmember }) {
  const made = (/** @type {Element} */ element) =>
    table.display ||
    byPost(table) ||
    requestAnimationFrame(() => element.scrollIntoView({ block: "center" }));
  return [
    opening &&
      !(table.display && reply) &&
      h("div.opening", { key: "opening", class: speaker && "asks" }, paragraphs(opening)),
    (answer || decision) &&
      h(
        "div.opening.answered",
        { key: "answer", made: speaker ? null : made },
        h("p.tag", null, table.name(crewmember)),
        decision && h("p.decided", null, decision),
        answer && paragraphs(answer),
      ),
    reply &&
      h("div.opening.reply", { key: "reply", made }, h("p.tag", null, speaker), paragraphs(reply)),
  ];
}

/**
 * Under a stand-in's question, not in the dock: the scene has to be read first.
 * @param {Tears} table
 * @param {Offer} offer
 * @param {Child} [ending] the `efforts`, which share the form so that a verdict keeps what is typed
 */
export function answering(table, offer, ending) {
  /** @param {FormData} data */
  const submit = (data) => {
    const chosen = (data.has("effort") && table.offer("judge")) || offer;
    return table.submit(chosen, valuesOf(chosen, data));
  };
  const field = (/** @type {string} */ name) => offer.fields.find((each) => each.name === name);
  const [answer, name, doing] = ["answer", "name", "doing"].map(field);
  if (!doing)
    return form(
      { key: offer.id, class: "answering" },
      submit,
      answer && control(answer, { rows: 3, placeholder: msg("Say it aloud, or write it here") }),
      h("button", { class: offer.group === "turn" && "primary" }, msg("Send your answer")),
      ending,
    );
  const writing = byPost(table)
    ? msg("What do you say, or do?")
    : msg("Say it aloud, or write it here");
  const choices = doing.choices?.map(({ value, label, hint }) =>
    h(
      "button",
      { name: "doing", value },
      h("span", null, label),
      hint && h("span.hint", null, hint),
    ),
  );
  return form(
    { key: offer.id, class: "answering" },
    submit,
    answer && control(answer, { rows: 2, placeholder: writing, oninput: showWriting(table) }),
    name &&
      control(name, {
        autocomplete: "off",
        // Enter would press the first button, and so choose for the player.
        onkeydown: (/** @type {KeyboardEvent} */ event) =>
          void (event.key === "Enter" && !event.isComposing && event.preventDefault()),
      }),
    h("fieldset", null, h("legend", null, doing.label), h("div.doings", null, choices)),
    ending,
  );
}

/**
 * The verdict, with room for an answer where there is no visitor to reply to one.
 * @param {Tears} table
 * @param {Offer} offer
 * @param {string} question
 * @param {Record<string, any>} props
 */
export function verdict(table, offer, question, props) {
  const [, answer] = offer.fields;
  return answerForm(
    table,
    offer,
    { key: offer.id, ...props },
    answer && control(answer, { rows: 2, placeholder: msg("Your answer, if you wish") }),
    efforts(offer, question),
  );
}

/**
 * @param {Offer} offer a verdict's
 * @param {string} question
 */
export function efforts(offer, question) {
  const [effort] = offer.fields;
  const buttons = effort.choices?.map(({ value, hint }) => {
    const { word, beads } = offer.data[value];
    const cost = h("span.hint", null, plural("{n} bead", "{n} beads", beads));
    return h(
      "button",
      { name: "effort", value, title: hint, formnovalidate: true },
      h("span", null, word),
      " ",
      cost,
    );
  });
  return h(
    "fieldset.verdict",
    null,
    h("legend.hint", null, question),
    h("div.efforts", null, buttons),
  );
}

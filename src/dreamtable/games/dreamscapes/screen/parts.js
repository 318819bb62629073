// What the whole screen is made from: stamps, folders, figures, and ways to answer an offer.

import { keyOf } from "../../../web/common/api.js";
import { h } from "../../../web/common/dom.js";
import { msg, plural } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { answerForm, control, openOffer, openWith } from "../../../web/table/forms.js";

/**
 * @import { Child, Field, Offer, Values } from "../../../web/common/types"
 * @import { Agent, Dream, Figure } from "./types"
 */

/** @type {Record<string, string>} */
const STAMPS = {
  deleted: msg("Gone away"),
  spared: msg("Spared"),
  third: msg("Irregular"),
  late: msg("Too late"),
  lost: msg("Team lost"),
  abandoned: msg("Abandoned"),
  other: msg("Closed"),
};

const PERCENT = new Intl.NumberFormat(document.documentElement.lang, {
  style: "percent",
  maximumFractionDigits: 2,
});

/**
 * The offers that say they belong in one part of the screen, in the server's order.
 * @param {Dream} table
 * @param {string} place
 * @param {{ id: string }} [agent] leaves out those that are about this seat's other agents
 */
export function placed(table, place, agent) {
  const others = ownAgents(table).filter(({ id }) => agent && id !== agent.id);
  const about = (/** @type {Offer} */ offer) => offer.id.split(".")[0].split(":")[1];
  return table.offers.filter(
    (offer) => (offer.place ?? "") === place && !others.some(({ id }) => id === about(offer)),
  );
}

/**
 * A plain button for each of the game's offers that asks for no place of its own.
 * @param {Dream} table
 * @param {{ id: string }} [agent] as for `placed`
 */
export function otherOffers(table, agent) {
  const plain = placed(table, "", agent).filter(({ group = "game" }) =>
    ["game", "turn"].includes(group),
  );
  return (
    plain.length > 0 &&
    h(
      "div.moves.others",
      null,
      plain.map((offer) => moveButton(table, offer)),
    )
  );
}

/**
 * A button for any offer, which asks for no more than it must.
 * @param {Dream} table
 * @param {Offer} offer
 * @param {() => unknown} [action]
 */
export function moveButton(table, offer, action = () => answer(table, offer)) {
  const props = { key: keyOf(offer), class: offer.bright && "primary", busy: table.busy(offer) };
  return button(captioned(offer.label, offer.data?.caption), action, props);
}

/**
 * @param {Dream} table
 * @param {Offer} offer
 */
function answer(table, offer) {
  const { fields } = offer;
  const last = fields.at(-1);
  if (offer.data?.read_first) return openChoices(table, offer, { by: last?.name });
  if (!last) return table.act(offer);
  if (fields.every(({ choices, default: usual }) => choices?.length === 1 && usual))
    return table.act(offer);
  const by = fields.every(({ choices }) => choices) ? last.name : undefined;
  const above = () => by && last.hint && h("p", null, h("b", null, last.label, ". "), last.hint);
  openChoices(table, offer, { by, above });
}

/**
 * @param {Offer | undefined} offer
 * @param {string} name
 */
export function fieldOf(offer, name) {
  return offer?.fields.find((field) => field.name === name);
}

/**
 * @param {Offer | undefined} offer
 * @param {string} name
 */
export function choicesOf(offer, name) {
  return fieldOf(offer, name)?.choices ?? [];
}

/**
 * A button that shows an offer's warning and form before anything is done.
 * @param {Dream} table
 * @param {Offer | undefined} offer
 * @param {{ label?: Child } & Record<string, any>} [props]
 */
export function askFirst(table, offer, { label, ...props } = {}) {
  return (
    offer &&
    button(label ?? offer.label, () => openOffer(table, offer), { key: offer.kind, ...props })
  );
}

/**
 * An offer's form in a sheet. Tapping one of the choices of the field `by` sends it, and
 * `given` values are not asked for.
 * @param {Dream} table
 * @param {Offer} offer
 * @param {{ by?: string, given?: Values, title?: string, above?: () => Child, caption?: (value: string) => Child }} how
 */
export function openChoices(table, offer, { by, given = {}, title, above, caption }) {
  /** @param {Field} field */
  const ask = (field) => {
    if (field.name in given)
      return h("input", { type: "hidden", name: field.name, value: String(given[field.name]) });
    return (
      field.name !== by &&
      (field.choices && field.default && field.choices.length < 9 ? chips(field) : control(field))
    );
  };
  /** @param {Offer} now */
  const body = (now) => {
    const picks = choicesOf(now, by ?? "").map(({ value, label, hint }) =>
      h("button.pick", { key: value, name: by, value }, captioned(label, caption?.(value) ?? hint)),
    );
    const brief = choicesOf(now, by ?? "").every(({ label, hint }) => !hint && label.length < 28);
    const send = by
      ? [NO_ENTER, h("div.picks", { class: brief && "brief" }, picks)]
      : h("button.primary", null, now.label);
    return answerForm(
      table,
      now,
      { done: () => table.close() },
      above?.(),
      now.hint && h("p", null, now.hint),
      now.fields.map(ask),
      send,
    );
  };
  openWith(table, offer, body, title);
}

/** First in a form whose buttons mean different things, it stops Enter from choosing one. */
export const NO_ENTER = h("button", { disabled: true, hidden: true });

/** @param {Field} field */
export function chips({ name, label, choices = [], default: usual }) {
  const each = choices.map(({ value, label }) =>
    h(
      "label",
      { key: value },
      h("input", { type: "radio", name, value, checked: value === usual }),
      label,
    ),
  );
  return h("fieldset.field", { key: name }, h("legend", null, label), h("div.chips", null, each));
}

/**
 * A button's label, with small print under it.
 * @param {Child} label
 * @param {Child} [small]
 */
export function captioned(label, small) {
  return [h("span", null, label), small && [" ", h("small", null, small)]];
}

/**
 * A chance in full, with its decimals set small. Only the certain shows as 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const shown = chance > 0 && chance < 1 ? Math.min(0.9999, Math.max(0.0001, chance)) : chance;
  const parts = PERCENT.formatToParts(shown);
  return h(
    "span.percent",
    null,
    parts.map(({ type, value }) => (type === "integer" ? value : h("span", null, value))),
  );
}

/** @param {number} count */
export function beats(count) {
  return plural("+{n} beat", "+{n} beats", Math.round(count));
}

/**
 * @param {string} words
 * @param {string} [look]
 */
export function stamp(words, look) {
  return words && h("span.stamp", { key: words, class: look }, words);
}

/**
 * @param {Child} words
 * @param {string} [look]
 */
export function prompt(words, look) {
  return h("p.prompt", { class: look }, words);
}

/**
 * A headed part of a page.
 * @param {Child} title
 * @param {Child[]} children
 */
export function part(title, ...children) {
  return h("section.part", null, h("h2", null, title), children);
}

/** @param {Record<string, Child>} facts */
export function figures(facts) {
  return h(
    "dl.figures",
    null,
    Object.entries(facts).map(([name, value]) =>
      h("div", null, h("dt", null, name), h("dd", null, value)),
    ),
  );
}

/**
 * A manila folder, open at one of its tabs.
 * @param {Dream} table
 * @param {Record<string, () => Child>} pages by the names on their tabs
 */
export function folder(table, pages) {
  const names = Object.keys(pages);
  const open = names.includes(table.local.tab) ? table.local.tab : names[0];
  const tabs = names.map((name) =>
    button(name, () => table.set({ tab: name }), { key: name, "aria-pressed": name === open }),
  );
  return h(
    "div.folder",
    null,
    h("nav.tabs", { "aria-label": msg("The file") }, tabs),
    h(
      "div.paper",
      { key: open, tabindex: 0, role: "group", "aria-label": open },
      pages[open](),
      h("i.marker.last", { made: watchForMore }),
    ),
  );
}

/**
 * Mark the desk while the end of its page is out of sight, so that it can say that there is more.
 * @param {Element} end
 */
function watchForMore(end) {
  new IntersectionObserver((seen) =>
    end.closest(".desk")?.toggleAttribute("data-more", !seen.at(-1)?.isIntersecting),
  ).observe(end);
}

/**
 * Something that happens once, when `key` is first drawn, unless the player is typing.
 * @param {string | number} key
 * @param {(mark: Element) => void} action
 */
export function whenNew(key, action) {
  const made = (/** @type {Element} */ mark) =>
    queueMicrotask(() => document.activeElement?.matches("input, textarea") || action(mark));
  return h("i.marker", { key, made });
}

/**
 * Each new place starts at the top of the file's first page.
 * @param {Dream} table
 */
export function turnThePage(table) {
  const { phase, mission } = table.view;
  return whenNew(`${phase} ${mission.number} ${mission.steps} ${mission.scene_title}`, () => {
    toTheTop();
    table.set({ tab: null });
  });
}

/**
 * On a small screen the console scrolls, so each new bright button is brought into sight.
 * @param {Dream} table
 */
export function showTheNextStep(table) {
  const bright = table.offers.filter(({ bright }) => bright).map(({ id }) => id);
  return whenNew(bright.join(), (mark) => {
    const dock = mark.closest(".console");
    const step = dock?.querySelector(".primary");
    if (!dock || !step) return;
    dock.scrollTo(0, 0);
    const hidden = step.getBoundingClientRect().bottom + 4 - dock.getBoundingClientRect().bottom;
    dock.scrollTo(0, Math.max(0, hidden));
  });
}

/** Which of these scrolls depends on the size of the screen. */
export function toTheTop() {
  for (const pane of document.querySelectorAll("main, .desk, .bureau, .board, .folder, .paper"))
    pane.scrollTo(0, 0);
}

/** @param {Agent} agent */
export function inDream({ status }) {
  return status === "active" || status === "crisis";
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
export function playbookOf({ view }, agent) {
  return view.handbook.classes[agent.file.class];
}

/**
 * What this agent's class calls its uses, such as "call" and "calls".
 * @param {Dream} table
 * @param {Agent} agent
 */
export function useNames(table, agent) {
  const [use, uses] = playbookOf(table, agent).use_names ?? [msg("use"), msg("uses")];
  return { use, uses };
}

/**
 * @param {Dream} table
 * @param {string} what an attribute or a save
 */
export function rollName({ view: { handbook } }, what) {
  return handbook.attributes[what] ?? msg("{name} save", { name: handbook.saves[what] });
}

/**
 * The agents whom this seat plays, oldest first.
 * @param {Dream} table
 */
export function ownAgents({ view }) {
  return view.agents.filter(({ id }) => view.private?.agents.includes(id));
}

/**
 * Alike things together, in the order first met.
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => string} likeness
 * @returns {T[][]}
 */
export function grouped(things, likeness) {
  return [...new Set(things.map(likeness))].map((like) =>
    things.filter((thing) => likeness(thing) === like),
  );
}

/**
 * Each sort of foe that still has one standing, with its fallen.
 * @param {Dream} table
 * @returns {Figure[][]}
 */
export function foeGroups({ view }) {
  return grouped(view.foes, ({ group }) => group).filter((foes) =>
    foes.some(({ status }) => status === "standing"),
  );
}

/**
 * @param {string} ending
 * @param {string} look
 */
export function endingStamp(ending, look) {
  return stamp(STAMPS[ending] ?? ending, look);
}

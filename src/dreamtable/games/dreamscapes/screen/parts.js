// What the whole screen is made from: stamps, folders, figures, and ways to answer an offer.

import { h } from "../../../web/common/dom.js";
import { button } from "../../../web/common/parts.js";
import { answerForm, control, offerButton, openOffer, openWith } from "../../../web/table/forms.js";

/**
 * @import { Child, Field, Offer, Values } from "../../../web/common/types"
 * @import { Agent, Dream, Figure } from "./types"
 */

/** Each kind of offer that has a place of its own on the screen. */
const PLACED =
  `take_back_seat start next_mission create_agent pick_agent roll_up_agent import_agent retire_agent take_advance
  standing_orders roll_attribute roll_save roll_free answer_call attack roll_damage keep reroll crisis_save rest skip_rest
  ability hold_back eject ask_oracle take_exit abandon get_past start_fight retreat search talk decide_fate go call_rest
  control gm_roll note release_briefing move_to bring_foes spring_hazard reveal set_scene tick_clock set_clock end_mission
  answer_request call_roll harm withdraw_calls set_condition correct add_foe invent_foe dismiss_foe correct_foe foe_attack
  foes_act`.split(/\s+/);

/**
 * A plain button for each of the game's offers that this screen has never heard of.
 * @param {Dream} table
 */
export function otherOffers(table) {
  const strange = table.offers.filter(
    ({ kind, place, group = "game" }) =>
      ["game", "turn"].includes(group) && !place && !PLACED.includes(kind),
  );
  return (
    strange.length > 0 &&
    h(
      "div.row",
      null,
      strange.map((offer) => offerButton(table, offer)),
    )
  );
}

/**
 * @param {Dream} table
 * @param {string[]} kinds in the order wanted
 */
export function offersOf(table, ...kinds) {
  return kinds.flatMap((kind) => table.offers.filter((offer) => offer.kind === kind));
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
  const hundredths =
    chance > 0 && chance < 1
      ? Math.min(9999, Math.max(1, Math.round(chance * 10_000)))
      : chance * 10_000;
  const [whole, part] = String(hundredths / 100).split(".");
  return h("span.percent", null, whole, h("span", null, part && `.${part}`, "%"));
}

/** @param {number} count */
export function beats(count) {
  return `+${Math.round(count)} beat${Math.round(count) === 1 ? "" : "s"}`;
}

/**
 * @param {string} words
 * @param {string} [look]
 */
export function stamp(words, look) {
  return h("span.stamp", { key: words, class: look }, words);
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
 * @param {Record<string, () => Child>} pages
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
    h("nav.tabs", { "aria-label": "The file" }, tabs),
    h(
      "div.paper",
      { key: open, tabindex: 0, role: "group", "aria-label": open },
      pages[open](),
      h("i.marker.last", { made: watchForMore }),
    ),
  );
}

/**
 * Mark the end of a page while it is out of sight, so that the desk can say that there is more.
 * @param {Element} end
 */
function watchForMore(end) {
  new IntersectionObserver((seen) =>
    end.toggleAttribute("data-unseen", !seen.at(-1)?.isIntersecting),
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
 * Whether a rest is worth suggesting: two ordinary rolls might bring on a crisis.
 * @param {Agent} agent
 */
export function weary(agent) {
  return inDream(agent) && agent.stats.bands.maximum - agent.heart_rate <= 30;
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
export function playbookOf({ view }, agent) {
  return view.handbook.classes[agent.file.class];
}

/**
 * What this agent's class calls its uses, such as "calls".
 * @param {Dream} table
 * @param {Agent} agent
 */
export function useName(table, agent, count = 0) {
  return (playbookOf(table, agent).use_names ?? ["use", "uses"])[Number(count !== 1)];
}

/**
 * @param {Dream} table
 * @param {string} what an attribute or a save
 */
export function rollName({ view: { handbook } }, what) {
  return handbook.attributes[what] ?? `${handbook.saves[what]} save`;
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

// Rolling: every button shows its chances and its price before it is pressed.

import { recall, remember } from "../../../web/common/api.js";
import { h } from "../../../web/common/dom.js";
import { msg, msgAs, plural, rich } from "../../../web/common/messages.js";
import { button, form } from "../../../web/common/parts.js";
import { control, openWith } from "../../../web/table/forms.js";
import { beats, captioned, choicesOf, fieldOf, grouped, NO_ENTER, percent } from "./parts.js";

/**
 * @import { Child, Choice, Offer, Values } from "../../../web/common/types"
 * @import { Agent, Dream, Figure } from "./types"
 */

/**
 * A form whose buttons each make one roll, with this device's real dice if it uses them.
 * @param {Dream} table
 * @param {Offer} offer
 * @param {Child[]} children
 */
export function rollForm(table, offer, ...children) {
  /** @param {FormData} data */
  async function submit(data) {
    const dice = data.getAll("face").join(" ").trim();
    const { sheet } = table;
    const typed = Object.fromEntries(
      offer.fields.flatMap(({ name }) => (data.get(name) ? [[name, data.get(name)]] : [])),
    );
    await table.submit(offer, {
      ...typed,
      ...JSON.parse(String(data.get("roll"))),
      ...(dice && { dice }),
    });
    if (sheet && table.sheet === sheet) table.close();
  }
  return form({ key: offer.id, class: "rolling" }, submit, children);
}

/**
 * @param {Values} values
 * @param {Child} label
 * @param {Record<string, any>} [props]
 */
export function rollButton(values, label, props) {
  return h("button", { name: "roll", value: JSON.stringify(values), ...props }, label);
}

/**
 * Boxes for the faces of real dice, for those who have asked for them and for a GM's paper players.
 * @param {Dream} table
 * @param {Offer | undefined} offer
 * @param {number} [count] how many may be thrown; 0 for any number
 */
export function faceBoxes(table, offer, count = diceIn(offer)) {
  const field = fieldOf(offer, "dice");
  if (!field || !(recall("real dice") || table.view.private?.screen)) return null;
  const box = (/** @type {number} */ at) =>
    h("input", {
      name: "face",
      inputmode: "numeric",
      "aria-label": msg("Real die {n}", { n: at + 1 }),
    });
  const boxes =
    count && count <= 3
      ? Array.from({ length: count }, (_, at) => box(at))
      : h("input.several", {
          name: "face",
          "aria-label": field.label,
          placeholder: msg("such as 3 5"),
        });
  return h("div.faces", null, h("span.hint", null, msg("Real dice, if any")), boxes);
}

/** @param {Offer | undefined} offer */
function diceIn(offer) {
  if (choicesOf(offer, "manner").some(({ value }) => value !== "plain")) return 2;
  return parseInt(offer?.data?.dice) || 1;
}

/** @param {Dream} table */
export function realDiceSwitch(table) {
  return (
    table.view.options.real_dice === "allowed" &&
    preference(table, "real dice", msg("I roll real dice, and type them in"))
  );
}

/**
 * A tick box that this device remembers.
 * @param {Dream} table
 * @param {string} key
 * @param {string} label
 */
export function preference(table, key, label) {
  const onchange = (/** @type {any} */ event) => (
    remember(key, event.target.checked || null),
    table.redraw()
  );
  return h(
    "label.option.hint",
    { key },
    h("input", { type: "checkbox", checked: Boolean(recall(key)), onchange }),
    label,
  );
}

/**
 * What a throw costs.
 * @param {{ beats: number, crisis: number }} odds
 */
export function price({ beats: mean, crisis }) {
  return [
    h("span.cost", null, msg("about {beats}", { beats: beats(mean) })),
    " ",
    h(
      "span.cost",
      { class: crisis > 0 && "risk" },
      crisis > 0 ? rich("{chance} crisis", { chance: percent(crisis) }) : msg("no crisis"),
    ),
  ];
}

/**
 * @param {{ beats: Record<string, number>, crisis: Record<string, number> }} data
 * @param {string} manner
 */
function priceOf(data, manner) {
  return price({ beats: data.beats[manner], crisis: data.crisis[manner] });
}

/**
 * A roll that has been called for: one tap, on its manner.
 * @param {Dream} table
 * @param {Offer} offer
 */
export function calledRoll(table, offer) {
  const { data } = offer;
  const [success] = Object.values(data.success);
  const manner = (/** @type {Choice} */ { value, label, hint }) => {
    const approach = data.approaches?.[value];
    const odds = [label, " ", percent(success[value])];
    const words = approach
      ? [
          h("span.odds", null, captioned(odds, priceOf(data, value))),
          " ",
          h("span.deed", null, captioned(approach.text, approach.terms)),
        ]
      : captioned(odds, priceOf(data, value));
    const props = { class: data.safest.includes(value) && "primary", title: !approach && hint };
    return rollButton({ manner: value }, words, props);
  };
  const look = data.approaches ? "div.moves.approaches" : "div.moves.even.manners";
  return rollForm(
    table,
    offer,
    NO_ENTER,
    faceBoxes(table, offer),
    h(look, null, choicesOf(offer, "manner").map(manner)),
    offer.hint && h("p.small-print", null, offer.hint),
  );
}

/**
 * Every choice against every manner. One tap on a chance makes that roll.
 * @param {Dream} table
 * @param {Agent} agent
 * @param {Offer} offer an attribute roll, a save or an attack
 */
export function openGrid(table, agent, offer) {
  openWith(table, offer, (now) => {
    const { name, choices = [] } = now.fields[0];
    const manners = choicesOf(now, "manner");
    const each = now.data.by_choice;
    const rows = name === "target" ? targets(table, choices) : choices;
    const heading = (/** @type {Choice} */ { value, label, hint }) =>
      h(
        "th",
        { scope: "col" },
        captioned(label, [h("span.cost", null, hint), " ", !each && priceOf(now.data, value)]),
      );
    /** @param {Choice} row */
    const line = ({ value, label, hint }) => {
      const cell = (/** @type {Choice} */ manner) => {
        const chance = now.data.success[value][manner.value];
        const words = [
          h("span.unseen", null, `${label}, ${manner.label}: `),
          percent(chance),
          each && h("small", null, priceOf(each[value], manner.value)),
        ];
        return h(
          "td",
          null,
          rollButton({ [name]: value, manner: manner.value }, words, {
            class: "chance",
            vars: { chance },
          }),
        );
      };
      return h(
        "tbody",
        { key: value },
        h(
          "tr",
          null,
          h("th", { colspan: manners.length, scope: "rowgroup" }, captioned(label, hint)),
        ),
        h("tr", null, manners.map(cell)),
      );
    };
    const grid = h(
      "table.chances",
      null,
      h("thead", null, h("tr", null, manners.map(heading))),
      rows.map(line),
    );
    const lead = h(
      "p.hint",
      null,
      msg("Heart Rate {rate} of {maximum}. Tap to roll.", {
        rate: agent.heart_rate,
        maximum: agent.stats.bands.maximum,
      }),
    );
    return [
      rollForm(
        table,
        now,
        NO_ENTER,
        lead,
        faceBoxes(table, now),
        grid,
        now.hint && h("p.hint", null, now.hint),
      ),
      name === "target" && eachFoe(table, choices),
      realDiceSwitch(table),
    ];
  });
}

/**
 * Foes who look alike are one choice, which goes to one that nobody else is busy with.
 * @param {Dream} table
 * @param {Choice[]} choices
 * @returns {Choice[]}
 */
export function targets(table, choices) {
  const { foes, agents } = table.view;
  const figure = (/** @type {Choice} */ { value }) =>
    /** @type {Figure} */ (foes.find(({ id }) => id === value));
  const likeness = (/** @type {Choice} */ choice) =>
    table.local.eachFoe
      ? choice.value
      : [figure(choice).group, figure(choice).wounds, choice.hint].join();
  const taken = agents.flatMap(({ hit, pending }) => [hit, pending?.check.target]);
  return grouped(choices, likeness).map((alike) => {
    const choice = alike.find(({ value }) => !taken.includes(value)) ?? alike[0];
    const { wounds, hostile } = figure(choice);
    const notes = [
      alike.length > 1 && msg("one of {n} alike", { n: alike.length }),
      wounds && plural("{n} HP lost", "{n} HP lost", wounds),
      choice.hint,
      !hostile && msg("not hostile"),
    ];
    return { ...choice, hint: notes.filter(Boolean).join(", ") };
  });
}

/**
 * @param {Dream} table
 * @param {Choice[]} choices
 */
export function eachFoe(table, choices) {
  const { eachFoe } = table.local;
  const flip = () => table.set({ eachFoe: !eachFoe });
  return (
    (eachFoe || targets(table, choices).length < choices.length) &&
    button(eachFoe ? msg("Group foes that are alike") : msg("List every foe"), flip, {
      class: "quiet",
    })
  );
}

/**
 * The dice tray.
 * @param {Dream} table
 * @param {Offer} offer
 */
export function openTray(table, offer) {
  openWith(table, offer, (now) => {
    const dice = Object.entries(now.data)
      .filter(([, odds]) => odds.dice)
      .map(([expression, odds]) =>
        rollButton({ expression }, captioned(expression, price(odds)), { formnovalidate: true }),
      );
    const own = h(
      "div.beside",
      null,
      control({ ...now.fields[0], label: msg("Any other dice") }),
      rollButton({}, msgAs("a button: roll the dice", "Roll"), { class: "primary" }),
    );
    const warning = h("p.hint", null, msg("Whatever you roll is added to your Heart Rate."));
    return [
      rollForm(table, now, warning, faceBoxes(table, now, 0), own, h("div.tray", null, dice)),
      realDiceSwitch(table),
    ];
  });
}

/**
 * The faces of a throw. Of two d20s, the one that does not count is struck out.
 * @param {{ dice: number[], result?: number, outcome?: string }} roll
 */
export function faces({ dice, result, outcome }) {
  const counts = (/** @type {number} */ at) => !outcome || at === dice.indexOf(result ?? 0);
  return h(
    "span.thrown",
    null,
    dice.slice(0, 6).map((face, at) => [h(counts(at) ? "b" : "s", null, face), " "]),
    dice.length > 6 && "…",
  );
}

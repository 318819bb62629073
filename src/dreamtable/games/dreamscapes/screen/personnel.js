// Agents on paper: recruiting one, their personnel file, and their advances.

import { h } from "../../../web/common/dom.js";
import { msg } from "../../../web/common/messages.js";
import { readText } from "../../../web/common/files.js";
import { button } from "../../../web/common/parts.js";
import { answerForm, control, offerButton, openWith } from "../../../web/table/forms.js";
import { belongings } from "./notes.js";
import {
  askFirst,
  captioned,
  chips,
  choicesOf,
  fieldOf,
  figures,
  part,
  placed,
  playbookOf,
  stamp,
  toTheTop,
} from "./parts.js";

/**
 * @import { Field, Offer, Values } from "../../../web/common/types"
 * @import { Agent, Dream, Playbook } from "./types"
 */

/**
 * Every way to get an agent. Rolled and ready-made ones take one tap.
 * @param {Dream} table
 */
export function recruiting(table) {
  const ways = placed(table, "recruiting");
  const {
    rolled: roll,
    ready_made: pick,
    typed: create,
    saved: bring,
  } = Object.fromEntries(ways.map((offer) => [offer.data.way, offer]));
  if (!roll) return null;
  /** @type {(offer: Offer, values: Values) => Promise<unknown>} */
  const enlist = async (offer, values) => (await table.act(offer, values)) && enlisted(table);
  /** @param {[string, Playbook]} entry */
  const card = ([id, playbook]) => {
    const serving = table.view.agents.filter(
      ({ file, status }) => file.class === id && status !== "arrest",
    );
    const taken = (/** @type {string} */ name) =>
      table.view.agents.some((agent) => agent.name === name);
    const ready = Object.entries(playbook.ready_made ?? {}).filter(([, { name }]) => !taken(name));
    return h(
      "section.card",
      { key: id, "aria-label": playbook.name },
      h(
        "header.heading",
        null,
        h("h3", null, playbook.name),
        serving.length > 0 && stamp(msg("{n} on the team", { n: serving.length }), "small"),
      ),
      h("p", null, playbook.role),
      figures({
        [msg("To hit")]: `${playbook.to_hit}+`,
        [msg("Defence")]: playbook.defence,
        [msg("HP")]: playbook.hp,
        [msg("Damage")]: playbook.damage,
      }),
      pick &&
        ready.map(([who, { name, text }]) =>
          button(captioned(name, text), () => enlist(pick, { agent: `${id}:${who}` }), {
            key: who,
            class: "pick",
            busy: table.busy(pick),
          }),
        ),
      button(
        msg("Roll up a new {playbook} agent", { playbook: playbook.name }),
        () => enlist(roll, { class: id }),
        {
          busy: table.busy(roll),
        },
      ),
    );
  };
  return h(
    "div.recruiting.stack",
    null,
    reserve(table),
    h(
      "div.row",
      null,
      button(msg("Roll me an agent"), () => enlist(roll, {}), {
        class: "primary",
        busy: table.busy(roll),
      }),
      create &&
        button(msg("Type one in"), () =>
          openWith(table, create, (now) => creation(table, now), msg("Type in an agent")),
        ),
      bring && filePicker(table, bring, (file) => enlist(bring, { file })),
    ),
    h("p.hint", null, msg("Or take one of these. A team does best with one of each class.")),
    h("div.cards", null, Object.entries(table.view.handbook.classes).map(card)),
  );
}

/** @param {Dream} table */
function enlisted(table) {
  table.close();
  toTheTop();
}

/**
 * @param {Dream} table
 * @param {Offer} offer
 * @param {(text: string) => unknown} chosen
 */
function filePicker(table, offer, chosen) {
  const most = fieldOf(offer, "file")?.max_length ?? Infinity;
  const tooLarge = msg(
    "That file is too large to be an agent. Choose one made by “Save this agent”.",
  );
  /** @param {any} event */
  async function onchange({ target }) {
    const [file] = target.files;
    try {
      // A character takes up to four bytes.
      const text = file.size > 4 * most ? null : await readText(file);
      if (text === null || text.length > most) table.tell(tooLarge);
      else chosen(text);
    } catch (error) {
      table.tell(/** @type {Error} */ (error).message);
    }
    target.value = "";
  }
  return h(
    "label.button.upload",
    null,
    msg("Load a saved one"),
    h("input.unseen", { type: "file", accept: ".json,application/json", onchange }),
  );
}

/**
 * @param {Dream} table
 * @param {Offer} offer
 */
function creation(table, offer) {
  const chosen = table.local.class ?? choicesOf(offer, "class")[0].value;
  const { role, abilities } = table.view.handbook.classes[chosen];
  const own = choicesOf(offer, "ability").filter(({ value }) => abilities[value]?.optional);
  /** @param {Field} field */
  const ask = (field) => {
    if (field.name === "class")
      return [
        h(
          "div",
          { onchange: (/** @type {any} */ event) => table.set({ class: event.target.value }) },
          chips({ ...field, default: chosen }),
        ),
        h("p.hint", null, role),
      ];
    if (field.name === "resting") return chips({ ...field, default: field.choices?.[0].value });
    if (field.name === "ability")
      return own.length > 0 && control({ ...field, choices: own, hint: "" });
    return field.type !== "integer" && control(field);
  };
  const numbers = offer.fields
    .filter(({ type }) => type === "integer")
    .map((field) => control({ ...field, hint: "" }, { placeholder: `${field.min}–${field.max}` }));
  const rolled = h("p.hint", null, msg("Whatever you leave blank is rolled for you."));
  return answerForm(
    table,
    offer,
    { done: () => enlisted(table) },
    offer.fields.map(ask),
    h("div.pairs", null, numbers),
    rolled,
    h("button.primary", null, msg("Report for duty")),
  );
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
export function personnelFile(table, agent) {
  const { attributes, saves, conditions } = table.view.handbook;
  const { stats, file } = agent;
  const playbook = playbookOf(table, agent);
  /** @type {(names: Record<string, string>, sign: string) => Record<string, string>} */
  const scores = (names, sign) =>
    Object.fromEntries(Object.entries(names).map(([id, name]) => [name, stats.scores[id] + sign]));
  const entries = (/** @type {{ name: string, text: string }[]} */ list) =>
    list.map(({ name, text }) => h("p", null, h("b", null, name, ". "), text));
  const service = [
    msg("{playbook}, aged {age}.", { playbook: playbook.name, age: file.age }),
    file.missions > 0 && msg("Missions: {n}.", { n: file.missions }),
    agent.crises > 0 && msg("Crises this mission: {n}.", { n: agent.crises }),
  ];
  return [
    h("p", null, service.filter(Boolean).join(" ")),
    figures({
      [msg("To hit")]: `${stats.to_hit}+`,
      [msg("Defence")]: stats.defence,
      [msg("HP")]: `${agent.hp}/${stats.max_hp}`,
      [msg("Damage")]: stats.damage,
    }),
    agent.conditions.length > 0 &&
      part(msg("Conditions"), entries(agent.conditions.map((id) => conditions[id]))),
    part(msg("Attributes: roll this or under"), figures(scores(attributes, ""))),
    part(msg("Saves: roll this or more"), figures(scores(saves, "+"))),
    part(
      msg("Abilities"),
      entries(Object.keys(stats.abilities).map((id) => playbook.abilities[id])),
    ),
    file.advances.length > 0 &&
      part(msg("Advances"), entries(file.advances.map((id) => playbook.advances[id]))),
    part(
      msg("Equipment"),
      h(
        "ul.kit",
        null,
        [...playbook.equipment, ...agent.items].map((item) => h("li", null, item)),
      ),
      belongings(table, agent),
    ),
  ];
}

/** @param {Agent} agent */
export function heartAdvice({ stats: { bands } }) {
  const text = msg(
    "Every die you roll is added to your Heart Rate. From {low} to {high} you are at your best, and may reroll, though ignored dice count too. Past {maximum} you risk cardiac arrest.",
    { ...bands },
  );
  return h("p.pencil", null, text);
}

/**
 * Take an agent away as a file or, between missions, make room for another.
 * @param {Dream} table
 * @param {Agent} agent
 */
export function filing(table, agent) {
  return h(
    "div.row",
    null,
    placed(table, "file", agent).map((offer) => askFirst(table, offer)),
    button(msg("Save this agent"), () => save(agent)),
  );
}

/**
 * The choice among a player's agents, or of one from the reserve.
 * @param {Dream} table
 */
export function reserve(table) {
  const [offer] = placed(table, "reserve");
  const picks = choicesOf(offer, "agent").map(({ value, label, hint }) => {
    const going = value === offer.data.going;
    const words = captioned([label, " ", going && stamp(msg("Going"), "small")], hint);
    const send = async () => going || ((await table.act(offer, { agent: value })) && table.close());
    return button(words, send, { key: value, class: "pick", "aria-pressed": going });
  });
  return offer && part(offer.label, h("div.picks", null, picks), h("p.hint", null, offer.hint));
}

/** @param {Agent} agent */
function save({ name, file }) {
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(file, null, 2)], { type: "application/json" }),
  );
  Object.assign(document.createElement("a"), { href, download: `${name}.agent.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Dream} table
 * @param {Agent} agent
 */
export function advances(table, agent) {
  const [offer] = placed(table, "advances", agent);
  const picks = choicesOf(offer, "advance").map(({ value, label, hint }) =>
    offerButton(table, offer, {
      label: captioned(label, hint),
      values: { advance: value },
      class: "pick",
    }),
  );
  return offer && part(offer.label, h("div.picks", null, picks));
}

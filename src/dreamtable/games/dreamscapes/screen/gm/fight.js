// What presses on the GM: calls to Control, the foes with their hidden numbers, and the danger.

import { h } from "../../../../web/common/dom.js";
import { msg, plural } from "../../../../web/common/messages.js";
import { button, form } from "../../../../web/common/parts.js";
import { control, offerButton } from "../../../../web/table/forms.js";
import { captioned, choicesOf, figures, foeGroups, openChoices, playbookOf } from "../parts.js";
import { correctFoe } from "./corrections.js";
import { secrets, suggestedRoll, tool } from "./tools.js";

/**
 * @import { Dream, Figure } from "../types"
 * @typedef {{ value: number }} Estimate
 * @typedef {{ rating: string, runs: number, win: Estimate, crisis: Estimate, arrest: Estimate,
 *   ejected: Estimate, rounds: Estimate }} Danger
 */

/** So that a flurry of moves costs the server one simulation. */
const BETWEEN_ESTIMATES_MS = 4000;

/** @param {Dream} table */
export function requests(table) {
  return table.view.requests.map(({ id, agent: who, ability, text }) => {
    const agent = table.view.agents.find((each) => each.id === who);
    const offer = table.offer("answer_request", id);
    if (!agent || !offer) return null;
    const asked = playbookOf(table, agent).abilities[ability];
    const submit = (/** @type {FormData} */ data) =>
      table.submit(offer, {
        granted: data.has("granted"),
        ...(data.get("text") && { text: String(data.get("text")) }),
      });
    return form(
      { key: id, class: "ringing", "aria-label": offer.label },
      submit,
      h("h2", null, msg("{name}: {ability}", { name: agent.name, ability: asked.name })),
      text && h("p", null, h("q", null, text)),
      h("p.hint", null, asked.text),
      control(offer.fields[0], { rows: 2 }),
      h(
        "div.moves",
        null,
        h("button.primary", { name: "granted", value: "yes" }, msg("Grant it")),
        h("button", null, msg("Turn it down")),
      ),
    );
  });
}

/** @param {Dream} table */
export function foes(table) {
  const { round } = table.view;
  const groups = foeGroups(table);
  const danger = dangerOf(table);
  if (!groups.length)
    return [
      danger &&
        h(
          "section.part.forecast",
          null,
          h("h2", null, msg("If it comes to a fight")),
          forecast(danger),
        ),
      fallen(table),
    ];
  const act = table.offer("foes_act");
  return h(
    "section.part",
    { "aria-label": msg("Foes") },
    round
      ? h(
          "div.row.round-head",
          null,
          h("h2.alarm", null, msg("Fight: round {n}", { n: round })),
          tool(table, "end_fight", { by: "how" }),
        )
      : h("h2", null, msg("In the scene")),
    danger && !round && forecast(danger),
    groups.map((group) => pack(table, group)),
    h(
      "div.row",
      null,
      act?.group !== "turn" &&
        offerButton(table, act, {
          label: round ? msg("Foes act now") : msg("Foes strike first"),
          title: act?.hint,
        }),
      tool(table, "add_foe", { label: msg("Add a foe"), by: "foe" }),
    ),
    // In a fight the foes and their buttons come first: a small laptop has room for no more.
    danger && round > 0 && forecast(danger),
    fallen(table),
  );
}

/**
 * A foe that dropped by mistake can be given its HP back.
 * @param {Dream} table
 */
function fallen(table) {
  const dropped = table.view.foes.filter(({ status }) => status === "dropped");
  return (
    dropped.length > 0 &&
    h(
      "details.fallen",
      null,
      h("summary", null, plural("{n} has dropped", "{n} have dropped", dropped.length)),
      h(
        "div.tags",
        null,
        dropped.map((foe) => correctFoe(table, foe, foe.name)),
      ),
    )
  );
}

/**
 * One sort of foe: a tag for each, and how to play them.
 * @param {Dream} table
 * @param {Figure[]} group
 */
function pack(table, group) {
  const { threats, binder } = secrets(table);
  const standing = group.filter(({ status }) => status === "standing");
  const { kind, to_hit, defence, damage, attacks } = threats[standing[0].id];
  const foe = binder.bestiary[kind];
  /** @param {Figure} figure */
  const tag = (figure) => {
    const { hp, max_hp } = threats[figure.id];
    // An older game's foes have a number only in their names.
    const words =
      figure.number || figure.name === figure.group
        ? [h("span.unseen", null, figure.group), figure.number > 0 && ` ${figure.number}`]
        : figure.name;
    return button(
      captioned(words, msg("{hp}/{full} HP", { hp, full: max_hp })),
      () => openFoe(table, figure),
      {
        key: figure.id,
        vars: { chance: hp / max_hp },
        class: "chance",
      },
    );
  };
  const notes = foe && {
    [msg("Look")]: foe.look,
    [msg("Tell")]: foe.tell,
    [msg("Wants")]: foe.want,
    [msg("Way past")]: foe.way_past.text,
    [msg("Fights")]: foe.behaviour.text,
  };
  const hostile = standing.some((figure) => figure.hostile);
  const { rule } = table.view.foe_notes[group[0].group];
  return h(
    "section.pack",
    { key: group[0].group, "aria-label": group[0].group },
    h(
      "h3",
      null,
      group[0].group,
      group.length > 1 && ` × ${standing.length}`,
      !hostile && [" ", h("span.tag", null, msg("Resident"))],
    ),
    rule && h("p.hint", null, rule),
    hostile &&
      h(
        "p.hint",
        null,
        plural(
          "Hits {to_hit}+ for {damage}. Defence {defence}.",
          "Hits {to_hit}+ for {damage} × {n}. Defence {defence}.",
          attacks,
          { to_hit, damage, defence },
        ),
      ),
    h("div.tags", null, standing.map(tag)),
    h(
      "details",
      { key: Boolean(table.view.round), open: !table.view.round },
      h("summary", null, msg("How to play it")),
      notes &&
        h(
          "dl",
          null,
          Object.entries(notes).map(
            ([name, text]) =>
              text && h("div", null, h("dt.tag", null, name), " ", h("dd", null, text)),
          ),
        ),
      h(
        "div.row",
        null,
        foe && suggestedRoll(table, foe.way_past.attribute),
        offerButton(table, table.offer("dismiss_foe"), {
          label: msg("It lets them by"),
          values: { foe: standing[0].id, how: "passed", alike: true },
        }),
      ),
    ),
  );
}

/**
 * @param {Dream} table
 * @param {Figure} figure
 */
function openFoe(table, figure) {
  const { id, name } = figure;
  table.open(name, () => {
    const [attack, dismiss] = [table.offer("foe_attack"), table.offer("dismiss_foe")];
    if (!dismiss || !choicesOf(dismiss, "foe").some(({ value }) => value === id))
      return h("p", null, msg("It is out of the scene."));
    const { hp, max_hp, to_hit, defence, damage, attacks } = secrets(table).threats[id];
    const given = { foe: id };
    const ways = choicesOf(dismiss, "how").map(({ value, label }) =>
      button(
        label,
        async () => (await table.act(dismiss, { ...given, how: value })) && table.close(),
      ),
    );
    return [
      figures({
        [msg("HP")]: `${hp}/${max_hp}`,
        [msg("To hit")]: `${to_hit}+`,
        [msg("Defence")]: defence,
        [msg("Damage")]: damage,
        [msg("Attacks")]: attacks,
      }),
      h(
        "div.row",
        null,
        attack &&
          button(
            msg("Roll its attack"),
            () =>
              openChoices(table, attack, {
                by: "target",
                given,
                title: msg("{name} attacks", { name }),
              }),
            { class: "primary" },
          ),
        correctFoe(table, figure),
      ),
      h(
        "section.part",
        null,
        h("h3", null, msg("Take it out of the scene")),
        h("div.row", null, ways),
      ),
    ];
  });
}

/**
 * The latest estimate for this place. Whenever things have changed, another is fetched.
 * @param {Dream} table
 * @returns {Danger | null}
 */
function dangerOf(table) {
  const { view, local } = table;
  const place = `${view.mission.number} ${view.mission.place}`;
  const team = view.agents.map(({ heart_rate, hp, status, conditions }) => [
    heart_rate,
    hp,
    status,
    conditions,
  ]);
  const state = JSON.stringify([place, view.round, view.foes, secrets(table).threats, team]);
  const hostile = view.foes.some(({ hostile, status }) => hostile && status === "standing");
  if (!hostile && !table.offer("bring_foes")) return null;
  if (local.weighed !== state && !local.weighing && table.link.live) {
    Object.assign(local, { weighed: state, weighing: true });
    weigh(table, place);
  }
  return local.estimate?.place === place ? local.estimate.danger : null;
}

/**
 * @param {Dream} table
 * @param {string} place
 */
async function weigh(table, place) {
  const { local } = table;
  // With no answer there is no estimate, and the next change asks again.
  const { danger } = await table.request("danger").catch(() => ({ danger: null }));
  local.estimate = { place, danger };
  table.redraw();
  setTimeout(() => ((local.weighing = false), table.redraw()), BETWEEN_ESTIMATES_MS);
}

/** @param {Danger} danger */
function forecast({ rating, runs, win, crisis, arrest, ejected, rounds }) {
  /** @type {Record<string, string>} */
  const ratings = {
    easy: msg("easy"),
    risky: msg("risky"),
    dangerous: msg("dangerous"),
    deadly: msg("deadly"),
  };
  const share = (/** @type {Estimate} */ { value }) => `${Math.round(value * 100)}%`;
  return h(
    "div.danger",
    { "data-rating": rating },
    h(
      "p",
      null,
      h("b", null, ratings[rating]),
      " ",
      h("span.hint", null, plural("Simulated once", "Simulated {n} times", runs)),
    ),
    figures({
      [msg("Rounds")]: Math.max(1, Math.round(rounds.value)),
      [msg("Win")]: share(win),
      [msg("Crisis")]: share(crisis),
      [msg("Ejection")]: share(ejected),
      [msg("Arrest")]: share(arrest),
    }),
  );
}

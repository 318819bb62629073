// The campaign's file: what has been played and learnt, and who is left. It is fetched when opened.

import { recall, remember } from "../../../web/common/api.js";
import { h } from "../../../web/common/dom.js";
import { downloadButton } from "../../../web/common/files.js";
import { listed, msg, plural } from "../../../web/common/messages.js";
import { button } from "../../../web/common/parts.js";
import { PAPER } from "../../../web/table/menu.js";
import { savingButton } from "../../../web/table/saving.js";
import { memo } from "./casefile.js";
import { endingStamp, figures, part } from "./parts.js";

/**
 * @import { Child } from "../../../web/common/types"
 * @import { Campaign, Dream, RecordView, Serving } from "./types"
 */

/** After so long away from the table, it is another evening. */
const EVENING_MS = 6 * 3_600_000;

/**
 * Open a sheet drawn from the campaign, which is fetched again whenever the offers change.
 * @param {Dream} table
 * @param {string} title
 * @param {(campaign: Campaign) => Child} body
 */
export function openFromCampaign(table, title, body) {
  /** @type {Campaign | undefined} */
  let campaign;
  let [asked, problem] = ["", ""];
  table.open(title, () => {
    const now = `${table.link.journal.at(-1)?.n} ${table.offers.map(({ id }) => id)} ${table.local.planned}`;
    if (now !== asked) {
      asked = now;
      table
        .request("campaign")
        .then(
          (fetched) => asked === now && ((campaign = fetched), (problem = "")),
          (error) => (problem = error.message),
        )
        .then(() => table.redraw());
    }
    const again = () => ((asked = problem = ""), table.redraw());
    return [
      problem && h("p.problem", { role: "alert" }, problem),
      problem && button(msg("Try again"), again),
      campaign ? body(campaign) : !problem && h("p.hint", null, msg("Fetching the file…")),
    ];
  });
}

/**
 * @param {Dream} table
 * @param {Record<string, any>} [props]
 */
export function campaignButton(table, props) {
  return button(msg("The campaign"), () => openCampaign(table), props);
}

/** @param {Dream} table */
export function openCampaign(table) {
  openFromCampaign(table, msg("The campaign"), (campaign) => page(table, campaign));
}

/**
 * Open “Previously” for whoever comes back after a while. A new device is offered it instead.
 * @param {Dream} table
 */
export function welcomeBack(table) {
  const { you, phase, mission } = table.view;
  const key = `last here ${table.id} ${you}`;
  const [last, now] = [recall(key), Date.now()];
  const open = () => (table.set({ previously: false }), openPreviously(table));
  if (!last)
    table.local.previously = phase === "debrief" || mission.number > 1 || mission.steps > 1;
  else if (now - last > EVENING_MS)
    setTimeout(() => (table.sheet ? table.set({ previously: true }) : open()));
  if (!last || now - last > 60_000) remember(key, now);
  return (
    table.local.previously && button(msg("Previously…"), open, { key: "recap", class: "envelope" })
  );
}

/** @param {Dream} table */
function openPreviously(table) {
  openFromCampaign(table, msg("Previously"), (campaign) => [
    previously(campaign),
    h(
      "div.row",
      null,
      button(msg("On with it"), () => table.close(), { class: "primary" }),
      campaignButton(table),
    ),
  ]);
}

/** @param {Campaign} campaign */
function previously({ previously: lines }) {
  const own = lines.filter(({ kind }) => kind === "own");
  return h(
    "div.previously",
    null,
    lines.map(({ kind, text }) => kind !== "own" && h("p.prose", { class: kind }, text)),
    own.length > 0 &&
      h(
        "div.pencil",
        null,
        h("span.tag", null, msg("For you alone")),
        own.map(({ text }) => h("p.prose", null, text)),
      ),
  );
}

/**
 * @param {Dream} table
 * @param {Campaign} campaign
 */
function page(table, campaign) {
  const { missions, briefings, team, reserve, fallen } = campaign;
  const ended = (/** @type {string} */ how) => missions.filter(({ ending }) => ending === how);
  /** @type {(title: string, agents: Serving[]) => Child} */
  const roll = (title, agents) =>
    agents.length > 0 && part(title, h("div.cards", null, agents.map(serving)));
  return h(
    "div.campaign",
    null,
    figures({
      [msg("Missions")]: missions.length,
      [msg("Deleted")]: ended("deleted").length,
      [msg("Spared")]: ended("spared").length,
      [msg("Fallen")]: fallen.length,
    }),
    campaign.previously.length > 0 && part(msg("Previously"), previously(campaign)),
    part(
      msg("Closed files"),
      missions.length
        ? h("div", null, missions.map((mission) => closed(table, mission)).reverse())
        : h("p.hint", null, msg("Each mission is filed here when it ends.")),
    ),
    briefings.length > 0 &&
      part(
        msg("Briefings"),
        h(
          "div",
          null,
          briefings.map((each) =>
            h("details", { key: each.id }, h("summary", null, each.title), memo(table, each)),
          ),
        ),
      ),
    roll(msg("The team"), team),
    roll(msg("The reserve"), reserve),
    fallen.length > 0 &&
      part(
        msg("The fallen"),
        h(
          "ul.fallen",
          null,
          fallen.map(({ name, number, title }) =>
            h(
              "li",
              null,
              h("b", null, name),
              " ",
              msg("Mission {number}: {title}", { number, title }),
            ),
          ),
        ),
      ),
    keeping(table),
  );
}

/**
 * @param {Dream} table
 * @param {RecordView} mission
 */
function closed({ view: { handbook } }, mission) {
  const { number, title, target, ending, places, team } = mission;
  const learnt = mission.findings.filter(({ kind }) => kind !== "hazard" && kind !== "exit");
  /** @type {(name: string, text: string) => Child} */
  const fact = (name, text) => text && [h("dt.tag", null, name), h("dd", null, text)];
  const names = team.map(({ name, status }) =>
    status === "arrest" ? msg("{name} (deceased)", { name }) : name,
  );
  return h(
    "details.closed-file",
    { key: number },
    h(
      "summary",
      null,
      h("span.number", null, number),
      h("span.what", null, h("b", null, title), " ", h("small", null, target)),
      endingStamp(ending, "small"),
    ),
    h(
      "div.stack",
      null,
      h("p", null, h("b", null, msg("{ending}.", { ending: handbook.endings[ending] }))),
      [mission.epilogue, mission.debrief].map((text) => text && h("p.prose.aloud", null, text)),
      h(
        "dl.orders",
        null,
        fact(msg("Dreamer"), mission.dreamer),
        fact(msg("Orders"), mission.orders),
        fact(msg("Who went"), listed(names)),
        fact(msg("Where they went"), listed(places)),
      ),
      learnt.map(({ kind, heading, text }) =>
        h(
          "p",
          { class: kind === "truth" && "card" },
          h("b", null, heading),
          " ",
          h("span", null, text),
        ),
      ),
    ),
  );
}

/** @param {Serving} agent */
function serving({ name, player, playbook, missions, gear, belongings }) {
  const record = [playbook, plural("{n} mission", "{n} missions", missions), player];
  return h(
    "section.card",
    null,
    h("h3", null, name),
    h("p.hint", null, record.join(" · ")),
    [listed(gear), belongings].map((text) => text && h("p.prose", null, text)),
  );
}

/** @param {Dream} table */
function keeping(table) {
  const { you } = table.view;
  /** @type {(seat: string, format: string, label: string) => Child} */
  const book = (seat, format, label) =>
    downloadButton(`${table.path}/book?format=${format}&paper=${PAPER}&seat=${seat}`, label);
  return part(
    msg("Keep it"),
    h(
      "p.hint",
      null,
      msg("The book holds only what everyone saw. Your own copy adds your briefings."),
    ),
    h(
      "div.row",
      null,
      book("watch", "pdf", msg("Print the book")),
      book("watch", "html", msg("The book as a web page")),
      you && book(you, "pdf", msg("Print your own copy")),
      savingButton(table),
    ),
  );
}

// The sheet for notices, and the banners that lead to it.

import { request } from "../common/api.js";
import { h } from "../common/dom.js";
import { msg, plural } from "../common/messages.js";
import { button, form } from "../common/parts.js";
import { turnPushOn, whyNoPush } from "./push.js";

/**
 * @import { Child, Table } from "../common/types"
 * @import { Channel, NoticesView } from "../common/wire"
 */

/** @param {Table} table */
export function openNotices(table) {
  return table.attempt(async () => {
    await refresh(table);
    table.open(msg("Notices"), () => {
      /** @type {NoticesView | undefined} */
      const notices = table.local.notices;
      if (!notices) return null;
      return [
        h(
          "p",
          null,
          msg("Be told once when it is your turn, unless you are looking at the table."),
        ),
        notices.troubles.map((trouble) => h("p.problem", null, trouble)),
        thisDevice(table, notices),
        discord(table, notices),
      ];
    });
  });
}

/**
 * What keeps failing, or the question of whether the story may be posted.
 * @param {Table} table
 */
export function noticesBanner(table) {
  if (table.link.noticesChanged) {
    table.link.noticesChanged = false;
    // Reconnecting asks again.
    refresh(table).catch(() => {});
  }
  /** @type {NoticesView | undefined} */
  const notices = table.local.notices;
  const asked = notices?.channel?.story === null && notices.channel.agreed > 0;
  const news = notices?.troubles[0] ?? (asked && msg("May the story be posted to Discord?"));
  if (!news || news === table.local.noticeRead) return null;
  return h(
    "div.banner.question",
    { key: "notices", role: "status" },
    h("p", null, news),
    button(msg("Open notices"), () => openNotices(table)),
    button(msg("Not now"), () => table.set({ noticeRead: news }), { class: "quiet" }),
  );
}

/** @param {Table} table */
async function refresh(table) {
  // The seat's own, in case the phone is passed before the answer comes.
  const { local } = table;
  const asked = (local.noticesAsked = {});
  const notices = await table.request("notices");
  if (asked === local.noticesAsked || !local.notices) local.notices = notices;
  table.redraw();
}

/**
 * A form that changes something, and shows why if it cannot.
 * @param {Table} table
 * @param {string} key
 * @param {(data: FormData) => Promise<unknown>} change
 * @param {Child[]} children
 */
function changing(table, key, change, ...children) {
  return form({ key }, (data) => change(data).then(() => refresh(table)), children);
}

/**
 * @param {string} title
 * @param {boolean} on
 * @param {Child[]} children
 */
function card(title, on, ...children) {
  const state = h("span.state", { class: on && "on", role: "status" }, on ? msg("On") : msg("Off"));
  return h(
    "section.notice-card",
    { key: title, "aria-label": title },
    h("header", null, h("h3", null, title), state),
    children,
  );
}

/**
 * @param {Table} table
 * @param {NoticesView} notices
 */
function thisDevice(table, { push }) {
  const why = whyNoPush();
  const off = () => request(table.route("notices/push"), undefined, "DELETE");
  const on = () => turnPushOn(table);
  return card(
    msg("On this device"),
    push && !why,
    h("p.hint", null, why || msg("A notification, even with this page closed. It shows no story.")),
    !why &&
      table.seen.links?.reach === "temporary_tunnel" &&
      h("p.hint", null, msg("This address is temporary. When it changes, turn notices on again.")),
    push
      ? changing(table, "push-off", off, h("button", null, msg("Turn off")))
      : !why && changing(table, "push-on", on, h("button.primary", null, msg("Turn on"))),
  );
}

/**
 * @param {Table} table
 * @param {NoticesView} notices
 */
function discord(table, { channel, manages, hook_deleted }) {
  const about = msg("The channel is told whose turn it is, with a link that lets nobody new in.");
  const forget = () => request(table.route("notices/discord"), undefined, "DELETE");
  if (!channel)
    return card(
      msg("In a Discord channel"),
      false,
      h("p.hint", null, manages ? about : msg("The host can connect a channel here.")),
      manages && connecting(table),
      hook_deleted &&
        changing(table, "no-hook", forget, h("button.quiet", null, msg("Go on without Discord"))),
    );
  const warning = msg("What was posted stays in the channel, and erasing no longer reaches it.");
  return card(
    msg("In a Discord channel"),
    true,
    h("p.hint", null, about),
    mention(table, channel),
    story(table, channel),
    manages &&
      h(
        "details",
        null,
        h("summary", null, msg("Disconnect the channel")),
        changing(
          table,
          "hook-off",
          forget,
          h("p.hint", null, warning),
          h("button.grave", null, msg("Disconnect")),
        ),
      ),
  );
}

/** @param {Table} table */
function connecting(table) {
  // A password, so that it is neither shown nor kept as a draft.
  const box = { name: "address", type: "password", required: true, autocomplete: "off" };
  return changing(
    table,
    "hook",
    (data) => table.request("notices/discord", { address: data.get("address") }),
    h(
      "ol.how-to",
      null,
      h("li", null, msg("In Discord, edit the channel and open Integrations.")),
      h("li", null, msg("Make a webhook, and choose Copy Webhook URL.")),
      h("li", null, msg("Paste it here. Nobody is shown it again.")),
    ),
    h("label.field", null, h("span", null, msg("Webhook address")), h("input", box)),
    h("button.primary", null, msg("Connect")),
  );
}

/**
 * @param {Table} table
 * @param {Channel} channel
 */
function mention(table, { mention }) {
  const box = { name: "mention", inputmode: "numeric", required: true, maxlength: 40 };
  const how = msg(
    "In Discord’s settings, turn on Developer Mode. Then open your profile and choose Copy User ID.",
  );
  return changing(
    table,
    mention ? "mention-off" : "mention",
    (data) => table.request("notices/wishes", { mention: data.get("mention") ?? "" }),
    h("h4", null, msg("A mention")),
    mention
      ? [
          h("p.hint", null, msg("On your turn, user {id} is mentioned.", { id: mention })),
          h("button", null, msg("Stop mentioning me")),
        ]
      : [
          h("p.hint", null, how),
          h("label.field", null, h("span", null, msg("Your Discord user ID")), h("input", box)),
          h("button", null, msg("Mention me on my turn")),
        ],
  );
}

/**
 * @param {Table} table
 * @param {Channel} channel
 */
function story(table, { story, agreed, people }) {
  const what = msg(
    "If everyone agrees, the channel gets the public story from then on: no secrets, table talk or safety tools. Undoing and erasing reach it too, but someone may have read it by then.",
  );
  const standing =
    agreed === people
      ? msg("Everyone has agreed. The story is being posted.")
      : plural(
          "Not being posted: {n} of {people} has agreed.",
          "Not being posted: {n} of {people} have agreed.",
          agreed,
          { people },
        );
  /**
   * @param {string} label
   * @param {boolean} answer
   */
  const answering = (label, answer) =>
    h("button", { name: "story", value: String(answer), "aria-pressed": story === answer }, label);
  return changing(
    table,
    "story",
    (data) => table.request("notices/wishes", { story: data.get("story") === "true" }),
    h("h4", null, msg("The story")),
    h("p.hint", null, what),
    h(
      "div.row.either",
      null,
      answering(msg("Keep it here"), false),
      answering(msg("Post it"), true),
    ),
    h("p.hint", { role: "status" }, standing),
  );
}

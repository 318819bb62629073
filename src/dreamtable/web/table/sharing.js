// Links and QR codes: the invite, the watchers' link, and links that open a seat.

import { enter, ROOT } from "../common/api.js";
import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { form } from "../common/parts.js";
import { friendsElsewhere } from "./reach.js";
import { seatList } from "./seats.js";

/** @import { Table } from "../common/types" */

/** @type {Map<string, string[] | null>} */
const codes = new Map();

/**
 * A link to this table. The secret is in the fragment, which no server or log is sent.
 * @param {Table} table
 * @param {string} ending
 */
export function linkTo(table, ending) {
  const { base, reach } = table.seen.links ?? {};
  // A phone on the host's Wi-Fi is at an address that friends elsewhere cannot open.
  const better = onThisComputer() || reach === "lasting_tunnel" || reach === "temporary_tunnel";
  return `${base && better ? base : ROOT}t/${table.id}${ending}`;
}

function onThisComputer() {
  return ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}

/**
 * A link three ways: to scan, to read and to copy.
 * @param {Table} table
 * @param {string} label
 * @param {string} link
 */
export function shareable(table, label, link) {
  return h("div.shareable", { key: link }, qrCode(table, link), copyable(table, label, link));
}

/**
 * @param {Table} table
 * @param {string} label
 * @param {string} text
 * @param {boolean} [bare] only the button, when the text is on the screen already
 */
export function copyable(table, label, text, bare = false) {
  /** @param {MouseEvent} event */
  function copy(event) {
    /** @type {Element} */ (event.target).parentElement?.querySelector("input")?.select();
    // The clipboard API does not exist on plain HTTP.
    if (document.execCommand("copy")) table.set({ copied: text });
  }
  return h(
    "div.copy",
    { key: text, class: bare && "bare" },
    h("input", { readonly: true, value: text, "aria-label": label, tabindex: bare ? -1 : null }),
    h(
      "button",
      { type: "button", onclick: copy, "aria-live": "polite" },
      table.local.copied === text ? msg("Copied") : msg("Copy"),
    ),
  );
}

/** @param {Table} table */
export function invitation(table) {
  const { links } = table.seen;
  if (!links) return null;
  if (table.view.locked && !table.view.seats.some(({ vacant }) => vacant))
    return h("p.hint", null, msg("The table is locked, so nobody new can sit down."));
  const unreachable = onThisComputer() && !links.base;
  const awaited = links.reach === "awaiting_tunnel";
  const opening = h("p.hint", { role: "status" }, msg("Opening the link for friends elsewhere…"));
  if (awaited && unreachable) return h("div.stack", null, opening, friendsElsewhere(links));
  return h(
    "div.stack",
    null,
    awaited && opening,
    shareable(table, msg("Invite link"), linkTo(table, `#invite=${links.invite}`)),
    h(
      "p.code",
      null,
      h("span.hint", null, msg("Or say this code, for the front page")),
      h(
        "span",
        { translate: "no" },
        links.code.replaceAll("-", " ").replace(/\d{3}(?=\d)/, "$&\u00a0"),
      ),
    ),
    unreachable &&
      h(
        "p.hint",
        null,
        msg("Only this computer can open these. For phones, start the server with --lan."),
      ),
    friendsElsewhere(links),
  );
}

/** @param {Table} table */
export function openInvitation(table) {
  table.open(msg("Invite the others"), () => [invitation(table), seatList(table)]);
}

/** @param {Table} table */
export function openWatching(table) {
  table.open(msg("Watchers and a shared screen"), () => [
    h("h3", null, msg("For watchers")),
    h("p.hint", null, msg("They see what is public, and can do nothing but pause.")),
    shareable(table, msg("Watchers' link"), linkTo(table, `#watch=${table.seen.links?.watch}`)),
    h("h3", null, msg("For a TV or a laptop in the middle")),
    h("p.hint", null, msg("Large, with no secrets and no controls.")),
    shareable(
      table,
      msg("Shared display's link"),
      linkTo(table, `?display#watch=${table.seen.links?.watch}`),
    ),
    h(
      "a.button",
      { href: `${ROOT}t/${table.id}?display`, target: "_blank" },
      msg("Open the display here"),
    ),
  ]);
}

/**
 * @param {Table} table
 * @param {string} seat one's own, or one that was reissued
 */
export function openSeatLink(table, seat) {
  return table.attempt(async () => {
    const { key } = await table.request("links", { seat });
    const own = seat === table.view.you;
    const name = table.name(seat);
    table.open(own ? msg("Move to another device") : msg("{name}'s new link", { name }), () => [
      h(
        "p",
        null,
        own ? msg("Open this on your other device.") : msg("Give this to {name}.", { name }),
        " ",
        msg("It works once. Whoever opens it sees the seat's secrets."),
      ),
      shareable(table, msg("Seat link"), linkTo(table, `#seat=${key}`)),
    ]);
  });
}

/** @param {Table} table */
export function openSharingDevice(table) {
  /** @param {FormData} data */
  async function seatAnother(data) {
    await enter(`${table.path}/seats`, {
      invite: table.seen.links?.invite,
      name: data.get("name"),
    });
    table.close();
  }
  table.open(msg("Add a player on this device"), () =>
    form(
      {},
      seatAnother,
      h(
        "p",
        null,
        msg(
          "Pass one phone round. A cover goes up between players, so secrets stay secret. Read them the content note first.",
        ),
      ),
      h(
        "label.field",
        null,
        h("span", null, msg("Their name")),
        h("input", { name: "name", required: true, maxlength: 40 }),
      ),
      h("button.primary", null, msg("Add them")),
    ),
  );
}

/**
 * @param {Table} table
 * @param {string} link
 */
function qrCode(table, link) {
  if (!codes.has(link)) {
    codes.set(link, null);
    table.request("qr", { link }).then(
      ({ rows }) => (codes.set(link, rows), table.redraw()),
      () => codes.delete(link),
    );
  }
  const rows = codes.get(link) ?? [];
  const d = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const side = rows.length + 8;
  return h(
    "svg.qr",
    { viewBox: `-4 -4 ${side} ${side}`, role: "img", "aria-label": msg("The link as a QR code") },
    h("path", { d: d.join("") }),
  );
}

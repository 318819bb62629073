// Arriving by a link: an invite, a seat's own link, or the watchers'.

import { enter, remember, request } from "../common/api.js";
import { h, show } from "../common/dom.js";
import { listed } from "../common/messages.js";
import { contentNote, form, nameField } from "../common/parts.js";

/** @import { Summary } from "../common/types" */

/**
 * Settles once this device holds whatever the link gives. Its secret then leaves the address bar.
 * @param {string} id the table's
 */
export async function comeIn(id) {
  const path = `api/tables/${id}`;
  const [kind, key] = location.hash.slice(1).split("=");
  if (kind === "watch") await enter(`${path}/claims`, { key });
  if (kind === "seat") await claimSeat(id, key);
  if (kind === "invite") {
    const [seat, preview] = await Promise.allSettled([
      request(`${path}?after=0`),
      request(`${path}/preview`, { invite: key }),
    ]);
    if (seat.status === "rejected" || !seat.value.seat) {
      if (preview.status === "rejected") throw preview.reason;
      await sitDown(id, key, preview.value);
    }
  }
  history.replaceState(null, "", location.pathname + location.search);
}

/**
 * It takes a tap, so that a chat app's preview of the link cannot use it up.
 * @param {string} id
 * @param {string} key
 */
function claimSeat(id, key) {
  return new Promise((resolve) => {
    const claim = () => takeSeat(id, "claims", { key }).then(resolve);
    const words =
      "This link opens a player's seat, with its secrets. Go on only if the seat is yours.";
    show(
      h(
        "main.leaf",
        null,
        h("h1", null, "Your seat is waiting"),
        h("p", null, words),
        form({}, claim, h("button.primary", null, "Open my seat here")),
      ),
    );
  });
}

/**
 * @param {string} id
 * @param {string} invite
 * @param {Summary} table
 */
function sitDown(id, invite, table) {
  if (table.closed) throw new Error(table.closed);
  document.title = `Join ${table.title}`;
  return new Promise((resolve) => {
    /** @param {FormData} data */
    async function join(data) {
      await takeSeat(id, "seats", { invite, name: data.get("name") });
      remember("name", data.get("name"));
      resolve(null);
    }
    show(
      h(
        "main.leaf.door",
        null,
        h("p.tag", null, "You are invited to"),
        h("h1", null, table.title),
        h(
          "p",
          null,
          `${listed(table.players)} ${table.players.length > 1 ? "are" : "is"} at the table. You need no account, and no rules: the screen says what to do.`,
        ),
        contentNote(table.content_note),
        form({}, join, nameField(), h("button.primary", null, "Sit down")),
      ),
    );
  });
}

/**
 * @param {string} id
 * @param {string} route
 * @param {object} body
 */
async function takeSeat(id, route, body) {
  const { seat } = await enter(`api/tables/${id}/${route}`, body);
  remember(`seat ${id}`, seat, sessionStorage);
}

// Arriving by a link: an invite, a seat's own link, or the watchers'.

import { enter, recall, Refusal, remember, request } from "../common/api.js";
import { h, show } from "../common/dom.js";
import { languagePicker } from "../common/language.js";
import { listed, msg, plural } from "../common/messages.js";
import { button, contentNote, form, nameField } from "../common/parts.js";
import { comeBack } from "./returning.js";
import { arrived } from "./words.js";

/** @import { Summary } from "../common/types" */

/**
 * Settles once this device holds whatever the link gives. Its secret then leaves the address bar.
 * @param {string} id the table's
 */
export async function comeIn(id) {
  const [kind, key] = location.hash.slice(1).split("=");
  try {
    if (kind === "watch") await enter(`api/tables/${id}/claims`, { key });
    if (kind === "seat") await claimSeat(id, key);
    if (kind === "invite") await followInvite(id, key);
  } catch (error) {
    if (!isSpent(error)) throw error;
    if (!(await holdsSeat(id)))
      await comeBack(id, msg("This link no longer works"), h("p", null, error.message));
  }
  history.replaceState(null, "", location.pathname + location.search);
}

/**
 * @param {unknown} error
 * @returns {error is Refusal}
 */
function isSpent(error) {
  return error instanceof Refusal && error.code === "bad_invite";
}

/** @param {string} id */
function holdsSeat(id) {
  return request(`api/tables/${id}?after=0`).then(
    ({ seat }) => Boolean(seat),
    () => false,
  );
}

/**
 * It takes a tap, so that a chat app's preview of the link cannot use it up.
 * @param {string} id
 * @param {string} key
 */
function claimSeat(id, key) {
  return new Promise((resolve, reject) => {
    const claim = () =>
      takeSeat(id, "claims", { key }).then(resolve, (error) => {
        if (!isSpent(error)) throw error;
        reject(error);
      });
    const warning = msg(
      "This link opens a player's seat, with its secrets. Go on only if the seat is yours.",
    );
    show(
      h(
        "main.leaf",
        null,
        h("h1", null, msg("Your seat is waiting")),
        h("p", null, warning),
        form({}, claim, h("button.primary", null, msg("Open my seat here"))),
      ),
    );
  });
}

/**
 * @param {string} id
 * @param {string} invite
 */
async function followInvite(id, invite) {
  /** @type {[boolean, Summary]} */
  const [held, table] = await Promise.all([
    holdsSeat(id),
    request(`api/tables/${id}/preview`, { invite }),
  ]);
  if (held) return;
  const title = table.name || table.title;
  const invited = { invite, members: table.members };
  document.title = msg("Join {table}", { table: title });
  if (table.closed) return comeBack(id, title, h("p", null, table.closed), { invited });

  await new Promise((resolve) => {
    /** @param {FormData} data */
    async function join(data) {
      await takeSeat(id, "seats", { invite, name: data.get("name") });
      remember("name", data.get("name"));
      resolve(null);
    }
    const returning = () =>
      comeBack(id, msg("Welcome back"), null, { invited, back: door }).then(resolve);
    const door = () => show(doorPage(table, join, returning));
    if (recall(`asking ${id}`)) returning();
    else door();
  });
}

/**
 * @param {Summary} table
 * @param {(data: FormData) => Promise<void>} join
 * @param {() => void} returning
 */
function doorPage(table, join, returning) {
  const who = plural(
    "{names} is at the table.",
    "{names} are at the table.",
    table.players.length,
    {
      names: listed(table.players),
    },
  );
  return h(
    "main.leaf.door",
    { key: "door" },
    h("p.tag", null, msg("You are invited to")),
    h("h1", null, table.name || table.title),
    table.name && h("p.tag", null, table.title),
    h("p", null, who, " ", msg("You need no account, and no rules: the screen says what to do.")),
    h("div.row", null, button(msg("I already have a seat here"), returning)),
    contentNote(table.content_note),
    form({}, join, nameField(), h("button.primary", null, msg("Sit down"))),
    languagePicker(),
  );
}

/**
 * @param {string} id
 * @param {string} route
 * @param {object} body
 */
async function takeSeat(id, route, body) {
  arrived(id, (await enter(`api/tables/${id}/${route}`, body)).seat);
}

// Who can open the invite, and what to do when that is not everyone or its address has changed.

import { recall, remember } from "../common/api.js";
import { h } from "../common/dom.js";
import { msg, rich } from "../common/messages.js";
import { button } from "../common/parts.js";

/** @import { Links, Table } from "../common/types" */

/** @param {Links} links */
export function friendsElsewhere({ reach }) {
  if (reach === "public") return null;
  const paragraphs = explanation(reach).map((words) => h("p.hint", null, words));
  return h(
    "details.elsewhere",
    null,
    h("summary", null, msg("Friends elsewhere?")),
    h("div.stack", null, paragraphs),
  );
}

/** @param {Links["reach"]} reach */
function explanation(reach) {
  const anywhere = msg(
    "Send them this invite. It works from anywhere, while the host's computer is on.",
  );
  if (reach === "lasting_tunnel") return [anywhere, msg("It will be the same next time.")];
  if (reach === "temporary_tunnel")
    return [
      anywhere,
      msg(
        "Its address changes whenever sharing starts again. Then send the new invite, and everyone gets their seat back with their return words.",
      ),
    ];
  if (reach === "awaiting_tunnel")
    return [
      msg(
        "Their link will appear here by itself. If it does not, the window where Dreamtable was started says why.",
      ),
    ];
  return [
    rich(
      "This invite will not reach them. On the host's computer, stop Dreamtable with Ctrl+C, then start it again with {flag} on the end of the command. This table will be waiting, with an invite that works from anywhere.",
      { flag: h("code", null, "--share") },
    ),
    msg(
      "That needs one free program: Tailscale, whose link lasts, or cloudflared, which needs no account. Dreamtable says how to get one.",
    ),
  ];
}

/**
 * Tells the host, who alone may still be here, that the others need a new invite.
 * @param {Table} table
 * @param {() => void} invite
 */
export function addressChanged(table, invite) {
  const { links, present } = table.seen;
  const { you, host, seats } = table.view;
  if (you !== host || !links?.base || ["public", "awaiting_tunnel"].includes(links.reach))
    return null;
  const key = `address ${table.id}`;
  const known = recall(key);
  if (known === links.base) return null;
  if (!known || seats.every(({ id, stand_in }) => stand_in || present.includes(id))) {
    remember(key, links.base);
    return null;
  }
  return h(
    "div.banner",
    null,
    h("p", null, msg("The table's address has changed. The others need the new invite.")),
    button(msg("Show the invite"), () => (remember(key, links.base), invite())),
  );
}

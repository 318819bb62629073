// Web Push on this device: whether it can be had, and turning it on and off.

import { request, url } from "../common/api.js";
import { msg } from "../common/messages.js";

/** @import { Table } from "../common/types" */

const PATIENCE_MS = 20_000;

/** Why this device cannot have pushes, or "" if it can. */
export function whyNoPush() {
  if (!isSecureContext)
    return msg(
      "Not available here: browsers allow notices only on an HTTPS address, and this one is plain HTTP. A Discord channel still works.",
    );
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window))
    return "standalone" in navigator
      ? msg(
          "On an iPhone or iPad, this needs iOS 16.4 and the Home Screen. Tap Share, then Add to Home Screen. Open the table from there with the invite and your return words.",
        )
      : msg("Not available in this browser, or in its private windows.");
  return Notification.permission === "denied"
    ? msg("This browser is blocking notices from this site. Allow them in its site settings.")
    : "";
}

/**
 * It must be called straight from a tap, or the browser will not ask.
 * @param {Table} table
 */
export async function turnPushOn(table) {
  // The phone may be passed on while this waits.
  const route = table.route("notices/push");
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error(whyNoPush() || msg("Notices stay off until you allow them."));
  const { key } = await request(route);
  const tooLong = new Promise((_, fail) => setTimeout(fail, PATIENCE_MS));
  const subscription = await Promise.race([subscribe(table, key), tooLong]).catch(() => {
    throw new Error(
      msg("This browser could not reach its push service, or has it switched off in its settings."),
    );
  });
  await request(route, /** @type {PushSubscription} */ (subscription).toJSON());
}

/**
 * @param {Table} table
 * @param {string} key
 */
async function subscribe(table, key) {
  // One for each seat, so that starting afresh ends nobody else's.
  const scope = url(`static/push/${table.id}/${table.view.you}/`);
  const registration = await navigator.serviceWorker.register(url("static/push-worker.js"), {
    scope,
  });
  const starting = registration.installing ?? registration.waiting;
  while (starting && !registration.active)
    await new Promise((changed) => (starting.onstatechange = changed));
  const pushes = registration.pushManager;
  // An old one may have lapsed at its service, or be for a key that the server no longer has.
  await (await pushes.getSubscription())?.unsubscribe();
  return pushes.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

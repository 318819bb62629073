// The service worker. It shows each push, and opens its table on a tap. It controls no page.

const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, tag, lang, table } = event.data.json();
  const icon = new URL("pictures/icon-192.png", location.href).href;
  const data = new URL(`../t/${encodeURIComponent(table)}`, location.href).href;
  // Always shown: Safari ends the subscription of a site that takes a push in silence.
  const shown = { body, tag, lang, icon, data, renotify: true };
  event.waitUntil(worker.registration.showNotification(title, shown));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data));
});

/** @param {string} address */
async function openTable(address) {
  /** @type {any[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => tab.url.split("#")[0] === address);
  await (open ? open.focus() : worker.clients.openWindow(address));
}

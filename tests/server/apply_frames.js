// Feeds frames to the browser's own applier, and prints what it holds after each ping's answer.

import { readFileSync } from "node:fs";
import { applyUpdate } from "../../src/dreamtable/web/table/patch.js";

let seen, withdrawn;
for (const update of JSON.parse(readFileSync(0, "utf8"))) {
  if (update.snapshot) {
    const byKey = update.snapshot.offers.map((offer) => [offer.id.split(".")[0], offer]);
    seen = { ...update.snapshot, offers: Object.fromEntries(byKey) };
    withdrawn = {};
  }
  applyUpdate(seen, withdrawn, update);
  if (!Object.keys(update).length) {
    console.log(JSON.stringify([seen.view, Object.values(seen.offers)]));
  }
}

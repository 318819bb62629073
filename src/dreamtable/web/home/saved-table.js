// Opening a table that was saved as a file, here or on another server.

import { newId, remember, upload, url } from "../common/api.js";
import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { form, sheet } from "../common/parts.js";

/** Sending the same file again from this page gives the same table. */
const ID = newId();

/**
 * @param {boolean} needsKey
 * @param {() => void} closed
 */
export function savedTableSheet(needsKey, closed) {
  /** @type {(label: string, props: object) => import("../common/types").Child} */
  const field = (label, props) =>
    h("label.field", null, h("span", null, label), h("input", { required: true, ...props }));
  return sheet(msg("Open a saved table"), closed, [
    h(
      "p",
      null,
      msg(
        "You get the seat that saved it. Send the others the new invite: their return words open their own seats.",
      ),
    ),
    form(
      {},
      open,
      field(msg("The file"), { name: "file", type: "file" }),
      needsKey &&
        field(msg("This server's key for making tables"), { name: "key", type: "password" }),
      h("button.primary", null, msg("Open it")),
    ),
  ]);
}

/** @param {FormData} data */
async function open(data) {
  const key = encodeURIComponent(String(data.get("key") ?? ""));
  const file = /** @type {File} */ (data.get("file"));
  const headers = { "Idempotency-Key": ID, "Dreamtable-Key": key };
  const { table, host_key } = await upload("api/files?remember=1", file, headers);
  remember(`host key ${table}`, host_key, sessionStorage);
  location.assign(url(`t/${table}`));
}

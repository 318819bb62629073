// Files in and out: saving what the server makes, and reading what a person chooses.

import { fetchFile, Refusal } from "./api.js";
import { h } from "./dom.js";
import { msg } from "./messages.js";
import { form } from "./parts.js";

/** @import { Child } from "./types" */

/** A browser may ask where to save, and reads the file only afterwards. */
const KEPT_MS = 600_000;

/**
 * A button that saves a file, and shows why if the server refuses to make it.
 * @param {string} path in the API
 * @param {Child} label
 * @param {Record<string, any>} [props] the button's
 */
export function downloadButton(path, label, props) {
  return form({ key: path, class: "download" }, () => download(path), h("button", props, label));
}

/**
 * Save a file under the name that the server gives it, or throw its `Refusal`.
 * @param {string} path in the API
 */
export async function download(path) {
  const { file, disposition } = await fetchFile(path);
  const encoded = disposition.match(/filename\*=utf-8''([^;]+)/i)?.[1];
  const plain = disposition.match(/filename="?([^";]+)/)?.[1];
  const link = document.createElement("a");
  link.download = encoded ? decodeURIComponent(encoded) : (plain ?? "");
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}

/**
 * A chosen file's text, or a thrown `Refusal`. `File.text` would garble what is not UTF-8.
 * @param {File} file
 */
export async function readText(file) {
  const bytes = await file.arrayBuffer();
  const { name } = file;
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = null;
  }
  // UTF-16 with no byte-order mark can pass for UTF-8, but is full of zeros.
  if (text === null || text.includes("\0"))
    throw new Refusal("bad_file", msg("“{name}” is not UTF-8 text. Save it as UTF-8.", { name }));
  if (!text.trim()) throw new Refusal("bad_file", msg("“{name}” is empty.", { name }));
  return text;
}

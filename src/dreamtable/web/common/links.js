// Web addresses in what people write.

import { h } from "./dom.js";

/** @import { Child } from "./types" */

const ADDRESS = /\b(https?:\/\/[^\s<>"“”«»]+)/i;
const CLOSERS = /** @type {Record<string, string>} */ ({ ")": "(", "]": "[", "}": "{" });

/**
 * The same text, with each http or https address as a link that tells its site nothing of ours.
 * @param {string} text
 * @returns {Child[]}
 */
export function withLinks(text) {
  return text.split(ADDRESS).map((part, at) => {
    if (at % 2 === 0) return part;
    const address = trimmed(part);
    const href = target(address);
    if (!href) return part;
    const props = { href, target: "_blank", rel: "noopener noreferrer nofollow" };
    return [h("a", props, address), part.slice(address.length)];
  });
}

/**
 * Less the punctuation of the sentence round it.
 * @param {string} address
 */
function trimmed(address) {
  const count = (/** @type {string} */ mark) => address.split(mark).length;
  /** @type {Record<string, number>} */
  const unopened = {};
  for (const closer in CLOSERS) unopened[closer] = count(closer) - count(CLOSERS[closer]);
  let end = address.length;
  while (/[.,;:!?'’…。*]/.test(address[end - 1]) || unopened[address[end - 1]]-- > 0) end -= 1;
  return address.slice(0, end);
}

/**
 * Null unless it leads where it seems to: a name before an @, or a look-alike letter, would not.
 * @param {string} address
 */
function target(address) {
  try {
    const { href, protocol, hostname, username, password } = new URL(address);
    const honest = address.toLowerCase().startsWith(`${protocol}//${hostname}`);
    return honest && !username && !password ? href : null;
  } catch {
    return null;
  }
}

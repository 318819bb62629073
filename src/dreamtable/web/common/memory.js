// What this device recalls from one game to the next, for fields that are `remembered`.

import { recall, remember } from "./api.js";

// Each is at most 24 characters, so this many fit the field.
const MOST = 160;

/** @param {string} name */
export function recalled(name) {
  return (recall(`remembered ${name}`) ?? []).join(" ");
}

/**
 * @param {string} name
 * @param {string[]} seen the latest last
 */
export function keepInMind(name, seen) {
  /** @type {string[]} */
  const before = recall(`remembered ${name}`) ?? [];
  const after = [...before.filter((word) => !seen.includes(word)), ...seen].slice(-MOST);
  if (after.join() !== before.join()) remember(`remembered ${name}`, after);
}

// Applying the server's patches. protocol/patch.py makes them, and says what they mean.

/**
 * @import { Offer } from "../common/types"
 * @typedef {{ view: any, offers: Record<string, Offer>, present: string[] }} Patchable
 */

/**
 * Bring what a seat sees up to date with one frame. `seen.offers` keeps the server's order.
 * @param {Patchable} seen
 * @param {Record<string, Offer>} withdrawn An offer that comes back is a patch to its old self.
 * @param {any} update
 */
export function applyUpdate(seen, withdrawn, update) {
  seen.present = update.present ?? seen.present;
  patched(seen.view, update.view ?? {});
  if ("private" in update) patched(seen.view, { private: update.private });
  for (const [key, patch] of Object.entries(update.offers ?? {})) {
    // A copy, so that a button left over from the old offer cannot answer the new one.
    if (removes(patch)) withdrawn[key] = JSON.parse(JSON.stringify(seen.offers[key]));
    else seen.offers[key] ??= withdrawn[key];
    patched(seen.offers, { [key]: patch });
  }
  if (update.order) seen.offers = inOrder(seen.offers, update.offers, update.order);
}

/**
 * @param {Record<string, Offer>} offers
 * @param {Record<string, unknown>} patches
 * @param {number[]} order
 */
function inOrder(offers, patches, order) {
  const keys = Object.keys(offers);
  const placed = keys.filter((key) => key in patches).sort();
  const rest = keys.filter((key) => !(key in patches));
  const ordered = keys.map((_, place) => placed[order.indexOf(place)] ?? rest.shift());
  return Object.fromEntries(ordered.map((key) => [key, offers[key]]));
}

/** @param {unknown} patch */
function removes(patch) {
  return Array.isArray(patch) && !patch.length;
}

/**
 * Apply a patch, in place where it can be.
 * @param {any} target
 * @param {any} patch
 */
export function patched(target, patch) {
  if (Array.isArray(patch)) return patch[0];
  if (patch === null || typeof patch !== "object") return patch;
  let removed = 0;
  for (const [key, part] of Object.entries(patch)) {
    if (!removes(part)) target[key] = patched(target[key], part);
    else if (Array.isArray(target)) target.splice(Number(key) - removed++, 1);
    else delete target[key];
  }
  return target;
}

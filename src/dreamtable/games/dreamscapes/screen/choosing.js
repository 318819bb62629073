// Two choices have a way of their own: a place is chosen on the map, and a fate with a stamp.

import { openMap } from "./map.js";
import { openStamps } from "./stamping.js";

/** @import { Dream } from "./types" */

/** @type {Record<string, typeof openMap | undefined>} By the name of an offer's only field. */
const SHEETS = { place: openMap, fate: openStamps };

/**
 * What opens this offer, if it is one of those.
 * @param {Dream} table
 * @param {import("../../../web/common/types").Offer} offer
 */
export function ownSheet(table, offer) {
  const open = offer.fields.length === 1 ? SHEETS[offer.fields[0].name] : undefined;
  return open && (() => open(table, offer));
}

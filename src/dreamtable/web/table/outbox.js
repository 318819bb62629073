// One seat's moves on their way, kept on this device. Each arrives, or comes back with the reason.

import { keyOf, newId, recall, remember } from "../common/api.js";
import { Drafts, wordsIn } from "../common/drafts.js";

/**
 * @import { Draft } from "../common/drafts.js"
 * @import { Entry, Offer, Values } from "../common/types"
 * @typedef {{ id: string, offer: string, values: Values, label: string, draft: Draft | null,
 *   after: number | null }} Order `after` is the last line before it; null if it leaves no trace.
 * @typedef {{ id: string, label: string, words: string, reason: string }} Returned
 * @typedef {{ id: string, offer: string, line: number, draft: Draft }} Made
 */

const MOST_MADE = 20;

export class Outbox {
  /** @type {Order[]} */
  orders = [];
  #owner;

  /** @param {string} owner a table and a seat */
  constructor(owner) {
    this.#owner = owner;
    this.drafts = new Drafts(owner);
    this.orders = this.#list("unsent");
  }

  /** @returns {Returned[]} Moves that were refused, until their writer has seen why. */
  get returned() {
    return this.#list("returned");
  }

  /**
   * @param {Offer} offer
   * @param {Values} values
   * @param {Draft | null} draft what was typed for it, which now travels with it
   * @param {Entry[]} journal
   */
  add(offer, values, draft, journal) {
    const after = offer.anonymous || offer.group === "talk" ? null : (journal.at(-1)?.n ?? 0);
    const order = { id: newId(), offer: offer.id, values, label: offer.label, draft, after };
    this.#put("unsent", order.id, order);
    this.orders.push(order);
    if (draft) this.drafts.drop(draft);
    return order;
  }

  /**
   * @param {Order} order
   * @param {Entry[]} journal as it is now that the move is made
   * @param {string | null} seat
   */
  arrived(order, journal, seat) {
    this.#remove(order);
    const { id, offer, draft, after } = order;
    if (offer === "erase_words") return this.#erase();
    if (after === null || !draft || !Object.keys(draft.slots).length) return;
    const since = journal.filter(({ n }) => n > after);
    const line = since.filter((each) => each.seat === seat).pop() ?? since.pop();
    if (line) this.#put("made", id, { id, offer, line: line.n, draft }, MOST_MADE);
  }

  /**
   * @param {Order} order
   * @param {string} [reason] if no form is left to show it
   */
  refused(order, reason) {
    this.#remove(order);
    const { id, label, draft } = order;
    if (draft) this.drafts.putBack(draft);
    if (reason) this.#put("returned", id, { id, label, words: wordsIn(draft), reason });
  }

  /** @param {string} id a returned move's */
  dismiss(id) {
    this.#put("returned", id, null);
  }

  /**
   * Give back what was written for any move that has been undone.
   * @param {Entry[]} journal
   * @param {Record<string, Offer>} offers
   */
  returnUndone(journal, offers) {
    const struck = new Set(journal.filter((line) => line.struck).map(({ n }) => n));
    for (const { id, offer, line, draft } of /** @type {Made[]} */ (this.#list("made"))) {
      if (!struck.has(line) || !offers[keyOf({ id: offer })]) continue;
      this.drafts.putBack(draft);
      this.#put("made", id, null);
    }
  }

  #erase() {
    for (const list of ["made", "returned"]) remember(`${list} ${this.#owner}`, null);
    this.drafts.erase();
  }

  /** @param {Order} order */
  #remove(order) {
    this.orders = this.orders.filter((each) => each !== order);
    this.#put("unsent", order.id, null);
  }

  /**
   * @param {string} list
   * @returns {any[]}
   */
  #list(list) {
    return recall(`${list} ${this.#owner}`) ?? [];
  }

  /**
   * Read afresh each time, since another tab may be playing the same seat.
   * @param {string} list
   * @param {string} id
   * @param {object | null} item null takes it out
   */
  #put(list, id, item, most = Infinity) {
    const items = this.#list(list).filter((each) => each.id !== id);
    if (item) items.push(item);
    remember(`${list} ${this.#owner}`, items.length ? items.slice(-most) : null);
  }
}

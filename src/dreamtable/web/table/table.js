// What the page and a game's screen draw from: the seat's view and offers, and ways to act.

import { keyOf, recall, Refusal, remember, request } from "../common/api.js";
import { draftBeingSent } from "../common/drafts.js";
import { Link } from "./connection.js";

/** @import { Child, Entry, Offer, TableView, Values } from "../common/types" */

/** @template {TableView} View */
export class Table {
  /** @type {{ title: string, body: () => Child } | null} */
  sheet = null;
  /** @type {import("./confirming.js").Confirming | null} */
  confirming = null;
  /** A refusal, or other news for this player alone. */
  notice = "";
  /** @type {Record<string, any>} What a screen holds between drawings. It goes with the seat. */
  local = {};
  #changed;

  /**
   * @param {string} id
   * @param {boolean} display whether this is the shared display
   * @param {(lines: Entry[]) => void} changed
   */
  constructor(id, display, changed) {
    this.id = id;
    this.path = `api/tables/${id}`;
    this.display = display;
    this.#changed = changed;
    this.link = this.#linkTo(display ? "watch" : (recall(`seat ${id}`, sessionStorage) ?? ""));
  }

  get seen() {
    return /** @type {import("./connection.js").Seen} */ (this.link.seen);
  }

  /** @returns {View} Updates change it in place. */
  get view() {
    return this.seen.view;
  }

  get offers() {
    return Object.values(this.seen.offers);
  }

  /**
   * @param {string} kind
   * @param {string} [subject]
   * @returns {Offer | undefined}
   */
  offer(kind, subject) {
    return this.seen.offers[subject ? `${kind}:${subject}` : kind];
  }

  /** @param {string} seat */
  name(seat) {
    return this.view.names[seat];
  }

  /**
   * Whether an answer to this offer is on its way.
   * @param {Offer} offer
   */
  busy(offer) {
    return this.link.unsent.some((order) => order.offer === offer.id);
  }

  /**
   * Answer an offer, and throw its refusal if there is one. A final offer is confirmed first.
   * A refusal has no message if the player needs none, or has been given it another way.
   * @param {Offer} offer
   * @param {Values} values
   * @param {boolean} [confirmed] whether the player has already been warned
   */
  async submit(offer, values = {}, confirmed = false) {
    const draft = draftBeingSent();
    this.notice = "";
    if (offer.final && !confirmed && !(await this.#confirm(offer, values)))
      throw new Refusal("not_confirmed", "");
    const answer = this.link.send(offer, values, draft);
    this.redraw();
    const refusal = await answer;
    if (refusal) throw refusal;
  }

  /**
   * Answer an offer, and show its refusal if there is one. Gives whether it was done.
   * @param {Offer} offer
   * @param {Values} [values]
   */
  act(offer, values) {
    return this.attempt(() => this.submit(offer, values));
  }

  /** @param {() => Promise<unknown>} action */
  async attempt(action) {
    try {
      await action();
      return true;
    } catch (error) {
      this.tell(/** @type {Error} */ (error).message);
      return false;
    }
  }

  /**
   * The path of one of this table's routes, as this seat.
   * @param {string} route such as "export?format=pdf"
   */
  route(route) {
    return `${this.path}/${route}${route.includes("?") ? "&" : "?"}seat=${this.seen.seat ?? "watch"}`;
  }

  /**
   * @param {string} route
   * @param {object} [body]
   */
  request(route, body) {
    return request(this.route(route), body);
  }

  /** @param {string} notice */
  tell(notice) {
    this.notice = notice;
    this.redraw();
  }

  /**
   * Open a sheet, which is redrawn with the page.
   * @param {string} title
   * @param {() => Child} body
   */
  open(title, body) {
    this.sheet = { title, body };
    this.tell("");
  }

  close() {
    this.confirming?.answer(false);
    this.sheet = null;
    this.redraw();
  }

  /**
   * Change what the screen holds, and draw it.
   * @param {Record<string, any>} changes
   */
  set(changes) {
    Object.assign(this.local, changes);
    this.redraw();
  }

  redraw() {
    this.#changed([]);
  }

  /**
   * Play another of this device's seats. Nothing of the last one stays on the page.
   * @param {string} seat
   */
  switchTo(seat) {
    remember(`seat ${this.id}`, seat || null, sessionStorage);
    this.link.close();
    this.link = this.#linkTo(seat);
    this.local = {};
    this.notice = "";
    this.close();
  }

  /**
   * @param {Offer} offer
   * @param {Values} values
   * @returns {Promise<boolean>}
   */
  #confirm(offer, values) {
    this.confirming?.answer(false);
    return new Promise((settle) => {
      /** @param {boolean} yes */
      const answer = (yes) => {
        this.confirming = null;
        this.redraw();
        settle(yes);
      };
      this.confirming = { offer, values, answer };
      this.redraw();
    });
  }

  /** @param {string} seat */
  #linkTo(seat) {
    return new Link(this.path, seat, (lines) => {
      const asked = this.confirming?.offer;
      if (asked && this.seen.offers[keyOf(asked)]?.id !== asked.id) this.confirming?.answer(false);
      this.#changed(lines);
    });
  }
}

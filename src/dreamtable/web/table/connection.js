// The live connection to one seat. It reconnects by itself, and resends what was never answered.

import { keyOf, Refusal, request, url } from "../common/api.js";
import { LANGUAGE, msg } from "../common/messages.js";
import { Outbox } from "./outbox.js";
import { applyUpdate } from "./patch.js";

/**
 * @import { Entry, Links, Offer, Values } from "../common/types"
 * @import { Draft } from "../common/drafts.js"
 * @import { Order } from "./outbox.js"
 * @typedef {{ seat: string | null, view: any, offers: Record<string, Offer>, present: string[],
 *   held: string[], links: Links | null, epoch: number, untranslated: string }} Seen
 */

const QUIET_MS = 15_000;
const PATIENCE_MS = 6_000;
const WRITING_EVERY_MS = 2_500;
const WRITING_SHOWN_MS = 6_000;
const PASSING = ["storage", "busy", "too_fast"];
const FINAL = ["no_token", "bad_token", "unknown_table", "damaged", "newer_data"];
/** The socket must speak the language that this page was drawn in. */
const READER = `language=${LANGUAGE}&marks`;
/** iOS can unpack frames only from 16.4. Before that they come plain. */
const PACKED = "DecompressionStream" in window ? "&deflate" : "";

export class Link {
  /** @type {Seen | null} */
  seen = null;
  /** @type {Entry[]} */
  journal = [];
  live = false;
  /** Why a move is stuck, or the connection keeps failing. */
  trouble = "";
  /** @type {Refusal | null} Why there will be no reconnecting. */
  ended = null;
  /** Whether the server has news of this table's notices. */
  noticesChanged = false;
  /** @type {Map<string, number>} By post, who is writing, and the timer that will forget it. */
  writing = new Map();

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, (refusal: Refusal | null) => void>} */
  #waiting = new Map();
  /** @type {Record<string, Offer>} An offer that comes back is sent as a patch to its old self. */
  #withdrawn = {};
  #closed = new AbortController();
  #failures = 0;
  #hasNotices = false;
  #timer = 0;
  #wrote = 0;
  #path;
  #seat;
  #changed;

  /**
   * @param {string} path the table's, in the API
   * @param {string} seat a seat, "watch", or "" for this device's first
   * @param {(lines: Entry[]) => void} changed
   */
  constructor(path, seat, changed) {
    this.#path = path;
    this.#seat = seat;
    this.#changed = changed;
    this.outbox = new Outbox(`${path} ${seat}`);
    // A sleeping phone's socket can look open for minutes after it has died.
    const woken = () => (this.live ? this.#ping() : document.hidden || this.#connect());
    const until = { signal: this.#closed.signal };
    addEventListener("online", woken, until);
    addEventListener("offline", woken, until);
    document.addEventListener("visibilitychange", woken, until);
    document.addEventListener("visibilitychange", () => this.#sayIfLooking(), until);
    this.#connect();
  }

  get unsent() {
    return this.outbox.orders;
  }

  /**
   * Settles once the move is on disk, or with the reason that it was refused.
   * @param {Offer} offer
   * @param {Values} values
   * @param {Draft | null} draft
   * @returns {Promise<Refusal | null>}
   */
  send(offer, values, draft) {
    const order = this.outbox.add(offer, values, draft, this.journal);
    this.#post(order);
    return new Promise((settle) => this.#waiting.set(order.id, settle));
  }

  /** Let the others know that this seat is writing for them. No answer comes. */
  showWriting() {
    if (!this.live || Date.now() - this.#wrote < WRITING_EVERY_MS) return;
    this.#wrote = Date.now();
    this.#socket?.send("writing");
  }

  close() {
    this.#closed.abort();
    this.#drop();
  }

  #connect() {
    this.#drop();
    const after = this.journal.at(-1)?.n ?? 0;
    const cursor = `after=${after}&epoch=${this.seen?.epoch ?? 0}`;
    const address = url(
      `${this.#path}/live?seat=${this.#seat}&${cursor}&${READER}${PACKED}&hidden`,
    );
    const socket = new WebSocket(address.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    // Unpacking takes a moment, and later frames must wait their turn.
    let earlier = Promise.resolve();
    socket.onmessage = ({ data }) => {
      const read = async () => {
        const text = await unpacked(data);
        if (this.#socket === socket) this.#receive(JSON.parse(text));
      };
      earlier = earlier.then(read).catch((error) => void Promise.reject(error));
    };
    socket.onclose = () => this.#lost();
    this.#socket = socket;
    this.#after(2 * PATIENCE_MS, () => this.#lost());
  }

  #drop() {
    clearTimeout(this.#timer);
    this.live = false;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lost() {
    // A browser is not told why a socket was refused, so ask in a way that it is.
    if (!this.live) request(`${this.#path}?seat=${this.#seat}`).catch((why) => this.#refused(why));
    this.#drop();
    const wait = Math.min(4000, 200 * 2 ** this.#failures++) * (0.75 + Math.random() / 2);
    this.#after(wait, () => this.#connect());
    this.#changed([]);
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    if (this.#closed.signal.aborted || !FINAL.includes(refusal.code)) return;
    this.ended = refusal;
    this.close();
    this.#changed([]);
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  /** Notices wait while the table is in view, and are not needed once a turn has been seen. */
  #sayIfLooking() {
    if (this.live && this.#hasNotices) this.#socket?.send(document.hidden ? "hidden" : "looking");
  }

  #ping() {
    this.#post("ping");
  }

  /** @param {Order | "ping"} message */
  #post(message) {
    if (!this.live) return;
    this.#socket?.send(message === "ping" ? message : frameOf(message));
    this.#after(PATIENCE_MS, () => this.#lost());
  }

  /** @param {any} update */
  #receive(update) {
    const held = this.seen ? (this.journal.at(-1)?.n ?? 0) : Infinity;
    this.#after(QUIET_MS, () => this.#ping());
    if (update.snapshot) this.#start(update.snapshot);
    if (this.seen) applyUpdate(this.seen, this.#withdrawn, update);
    for (const line of update.journal ?? []) {
      this.journal.push({ ...line, n: (this.journal.at(-1)?.n ?? 0) + 1 });
      this.#stopWriting(line.seat);
    }
    if (update.writing) this.#startWriting(update.writing);
    if (update.notices) this.#hasNotices = this.noticesChanged = true;
    const turned = ["waiting_on", "question", "paused"].some((key) => key in (update.view ?? {}));
    if (update.notices || update.snapshot || turned) this.#sayIfLooking();
    const refusal = update.error && new Refusal(update.error.code, update.error.message);
    if (refusal && !update.ack) return this.#refused(refusal);
    if (update.ack) this.#answered(update.ack, refusal);
    if (update.snapshot || update.journal)
      this.outbox.returnUndone(this.journal, this.seen?.offers ?? {});
    this.#changed(this.journal.filter((line) => line.n > held));
  }

  /** @param {string} seat */
  #startWriting(seat) {
    clearTimeout(this.writing.get(seat));
    const forget = () => (this.#stopWriting(seat), this.#changed([]));
    this.writing.set(seat, setTimeout(forget, WRITING_SHOWN_MS));
  }

  /** @param {string} seat */
  #stopWriting(seat) {
    clearTimeout(this.writing.get(seat));
    this.writing.delete(seat);
  }

  /** @param {any} snapshot */
  #start({ journal, continues, offers, ...seen }) {
    const byKey = offers.map((/** @type {Offer} */ offer) => [keyOf(offer), offer]);
    this.seen = { ...seen, offers: Object.fromEntries(byKey) };
    this.#withdrawn = {};
    this.journal = continues ? [...this.journal, ...journal] : journal;
    if (this.live) return;
    this.live = true;
    this.#failures = 0;
    const seat = seen.seat ?? "watch";
    if (seat !== this.#seat) this.outbox = new Outbox(`${this.#path} ${seat}`);
    this.#seat = seat;
    for (const order of this.unsent) this.#post(order);
  }

  /**
   * @param {string} id
   * @param {Refusal} [refusal]
   */
  #answered(id, refusal) {
    const order = this.unsent.find((each) => each.id === id);
    if (!order) return;
    this.trouble = refusal && PASSING.includes(refusal.code) ? refusal.message : "";
    if (this.trouble) return void setTimeout(() => this.#post(order), 3000);
    const settle = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (!refusal) {
      this.outbox.arrived(order, this.journal, this.seen?.seat ?? null);
      return settle?.(null);
    }
    // After a reload, or once the offer has gone, no form is left to say why.
    const heard = settle && this.seen?.offers[keyOf({ id: order.offer })]?.id === order.offer;
    this.outbox.refused(order, heard ? undefined : this.#reason(refusal));
    settle?.(heard ? refusal : new Refusal(refusal.code, ""));
  }

  /**
   * The server names a stale move by its id, which is for programs.
   * @param {Refusal} refusal
   */
  #reason({ code, message }) {
    return code === "stale_offer" ? msg("The moment for this has passed.") : message;
  }
}

/** @param {Order} order */
function frameOf({ id, offer, values }) {
  return JSON.stringify({ id, offer, values });
}

/** @param {string | ArrayBuffer} frame */
function unpacked(frame) {
  if (typeof frame === "string") return frame;
  return new Response(
    new Response(frame).body?.pipeThrough(new DecompressionStream("deflate")),
  ).text();
}

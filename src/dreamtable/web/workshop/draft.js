// The pack as its writer has it. Each change is saved within a second, and kept on this device
// until the server has it.

import { recall, Refusal, remember, request } from "../common/api.js";
import { msg } from "../common/messages.js";

/**
 * @import { Path, Shape, Verdict, Workshop } from "./types"
 * @typedef {{ path: Path, value: any }} Edit
 */

const SAVE_MS = 600;
const RETRY_MS = 3000;
const MOST_UNDONE = 50;
const EDITS_AT_ONCE = 500;

/**
 * @param {Path} path
 * @param {Path} start
 */
export function within(path, start) {
  return start.length <= path.length && start.every((step, at) => step === path[at]);
}

/**
 * @param {any} value
 * @param {Path} path
 * @returns {any}
 */
function valueAt(value, path) {
  const has = Object.prototype.hasOwnProperty;
  return path.reduce(
    (outer, step) => (has.call(outer ?? {}, step) ? outer[step] : undefined),
    value,
  );
}

/**
 * A copy, with `value` at `path`, or with nothing there.
 * @param {any} outer
 * @param {Path} path
 * @param {any} value
 * @returns {any}
 */
function put(outer, [step, ...rest], value) {
  const inner = rest.length ? put(valueAt(outer, [step]), rest, value) : value;
  if (typeof step === "number") {
    const items = [...(outer ?? [])];
    items.splice(step, 1, ...(inner == null ? [] : [inner]));
    return items;
  }
  const table = { ...outer, [step]: inner };
  if (inner == null) delete table[step];
  return table;
}

export class Draft {
  /**
   * @param {string} table
   * @param {Workshop} opened
   * @param {() => void} redraw
   */
  constructor(table, opened, redraw) {
    this.table = table;
    this.opened = opened;
    this.redraw = redraw;
    /** @type {Edit[]} Those that the server may not have. */
    this.unsaved = recall(this.kept) ?? [];
    /** @type {Edit[]} */
    this.undos = [];
    /** @type {Verdict} */
    this.verdict = { ready: [], held: [], needs: [], advice: [] };
    /** It grows with each verdict, so that slow answers know when to be asked again. */
    this.version = 0;
    this.unsavedBecause = "";
    /** @type {{ text: string, bad?: boolean } | null} */
    this.news = null;
    /** @type {any} */
    this.whole = {};
    this.saving = Promise.resolve();
    this.timer = 0;
    this.take(opened);
  }

  get kept() {
    return `workshop ${this.table} ${this.opened.seat}`;
  }

  /** @param {string} path under the table's */
  route(path) {
    return `api/tables/${this.table}${path}${path.includes("?") ? "&" : "?"}seat=${this.opened.seat}`;
  }

  /** @param {Path} path */
  get(path) {
    return valueAt(this.whole, path);
  }

  /** @param {Path} path */
  onTable(path) {
    return valueAt(this.opened.pack, path);
  }

  /** @param {Path} path */
  shape(path) {
    return path.reduce((/** @type {Shape | undefined} */ shape, step) => {
      const part = shape?.options?.find(({ kind }) => kind === "part") ?? shape;
      return part?.item ?? valueAt(part?.fields, [step]);
    }, this.opened.shape);
  }

  /**
   * @param {Path} path
   * @param {any} value undefined takes out what is there
   */
  set(path, value) {
    this.news = null;
    this.whole = put(this.whole, path, value);
    // A list is sent whole, so that an edit which arrives twice does no harm.
    const index = path.findIndex((step) => typeof step === "number");
    const sent = index < 0 ? path : path.slice(0, index);
    this.unsaved = this.unsaved.filter((edit) => !within(edit.path, sent));
    this.unsaved.push({ path: sent, value: this.get(sent) ?? null });
    this.keep();
    this.saveIn(SAVE_MS);
    this.redraw();
  }

  /**
   * A change that wipes something out, and so can be undone.
   * @param {Path} path
   * @param {any} value
   */
  replace(path, value) {
    const whole = typeof path.at(-1) === "number" ? path.slice(0, -1) : path;
    this.undos = [...this.undos.slice(-MOST_UNDONE), { path: whole, value: this.get(whole) }];
    this.set(path, value);
  }

  undo() {
    const last = this.undos.pop();
    if (last) this.set(last.path, last.value);
  }

  /**
   * An id that nothing in this table of things has, here or at the table. Players can see ids, so
   * it says nothing.
   * @param {Path} path
   */
  newId(path) {
    const stem = String(path.at(-1)).replace(/s$/, "").replace(/_/g, "-");
    for (let n = 1; ; n++) {
      const at = [...path, `${stem}-${n}`];
      if (!this.get(at) && !this.onTable(at)) return `${stem}-${n}`;
    }
  }

  /** @param {Path} path */
  async rolled(path) {
    await this.save();
    return (await request(this.route("/workshop/rolls"), { path })).value;
  }

  /**
   * Do something, and say why if it is refused.
   * @param {() => Promise<unknown>} action
   */
  async attempt(action) {
    this.news = null;
    try {
      await action();
    } catch (error) {
      this.news = { text: /** @type {Error} */ (error).message, bad: true };
    }
    this.redraw();
  }

  /** Send what is unsaved, after anything that is on its way. Throws the `Refusal`, if any. */
  save() {
    clearTimeout(this.timer);
    const sending = this.saving.then(() => this.send());
    this.saving = sending.catch(() => {});
    return sending;
  }

  /** Put all that is ready on the table. Gives the names of those parts. */
  async publish() {
    await this.save();
    const { parts } = await request(this.route("/workshop/publish"), {});
    await this.reload();
    return /** @type {string[]} */ (parts);
  }

  async erase() {
    clearTimeout(this.timer);
    await this.saving;
    await request(this.route("/workshop"), undefined, "DELETE");
    [this.unsaved, this.undos, this.unsavedBecause] = [[], [], ""];
    this.keep();
    await this.reload();
  }

  async reload() {
    this.take(await request(this.route("/workshop")));
    await this.review();
  }

  async review() {
    const asked = (this.asked = request(this.route("/workshop/verdict")));
    const verdict = await asked;
    if (asked !== this.asked) return;
    this.verdict = verdict;
    this.version++;
    this.redraw();
  }

  /** @param {Workshop} opened */
  take(opened) {
    this.opened = opened;
    const saved = Object.entries(opened.draft).map(([part, value]) => {
      const [key, ...id] = part.split("/");
      return { path: id.length ? [key, id.join("/")] : [key], value };
    });
    this.whole = [...saved, ...this.unsaved].reduce(
      (whole, { path, value }) => put(whole, path, value),
      opened.pack,
    );
  }

  /** @param {number} ms */
  saveIn(ms) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save().catch(() => {}), ms);
  }

  async send() {
    if (!this.unsaved.length) return;
    try {
      while (this.unsaved.length) {
        const edits = this.unsaved.slice(0, EDITS_AT_ONCE);
        await request(this.route("/workshop"), { edits });
        this.unsaved = this.unsaved.filter((edit) => !edits.includes(edit));
        this.keep();
      }
      this.unsavedBecause = "";
      this.review().catch(() => {});
    } catch (error) {
      const { code, message } = /** @type {Refusal} */ (error);
      const offline = msg("The server cannot be reached. Your words are kept here until it can.");
      this.unsavedBecause = code === "offline" ? offline : message;
      if (["offline", "too_fast", "storage"].includes(code)) this.saveIn(RETRY_MS);
      throw error;
    } finally {
      this.redraw();
    }
  }

  keep() {
    try {
      remember(this.kept, this.unsaved.length ? this.unsaved : null);
    } catch {
      // Pictures can fill the browser's storage. They are still sent from memory.
      remember(this.kept, null);
    }
  }
}

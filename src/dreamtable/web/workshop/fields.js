// A form for any value in a pack, drawn from the shape that the server gives for it.

import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { button } from "../common/parts.js";
import { picturePicker } from "../common/picture-picker.js";
import { url } from "../common/api.js";
import { box, focusOn, idOf, notes, picker, removeButton, rollButton } from "./controls.js";

/** @import { Child, Draft, Path, Shape } from "./types" */

const ONE_LINE = 120;
/** A list or table with more parts than this folds each, and draws it only when it is opened. */
const FEW = 6;
/** @type {Set<string>} */
const unfolded = new Set();

/**
 * What a thing is called in a list of them.
 * @param {any} thing
 * @param {string} [otherwise]
 * @returns {string}
 */
export function nameOf(thing, otherwise = msg("Untitled")) {
  if (typeof thing === "string") return thing || otherwise;
  return thing?.title || thing?.name || thing?.question || thing?.label || thing?.text || otherwise;
}

/**
 * A new value, with nothing written in it.
 * @param {Shape} shape
 * @returns {any}
 */
export function blank(shape) {
  const { kind, fields = {}, options, choices, item, least = 0 } = shape;
  if (options) return blank(options[0]);
  if (kind === "list") return Array.from({ length: least ?? 0 }, () => item && blank(item));
  if (kind === "choice") return choices?.[0][0];
  if (kind === "number") return least;
  if (kind === "flag") return false;
  if (kind === "text") return "";
  const needed = Object.entries(fields).filter(([, each]) => each.required);
  return Object.fromEntries(needed.map(([key, each]) => [key, blank(each)]));
}

/**
 * The fields of a part: those named first, and then a fold with every other that the schema has.
 * @param {Draft} draft
 * @param {Path} path
 * @param {string[]} first
 * @param {string[]} [elsewhere] those that the page draws in some other way
 * @param {string} [more] the fold's label
 */
export function fieldsOf(draft, path, first, elsewhere = [], more = msg("More")) {
  const all = Object.entries(draft.shape(path)?.fields ?? {});
  const rest = all.filter(([key]) => !first.includes(key) && !elsewhere.includes(key));
  const draw = (/** @type {string[]} */ keys) => keys.map((key) => field(draft, [...path, key]));
  const folded = rest.filter(([, { required }]) => !required).map(([key]) => key);
  return [
    draw([...first, ...rest.map(([key]) => key).filter((key) => !folded.includes(key))]),
    folded.length > 0 && fold(draft, path, more, () => draw(folded)),
  ];
}

/**
 * A value with its label, its notes and its die.
 * @param {Draft} draft
 * @param {Path} path
 * @param {{ label?: string, hint?: string, beside?: Child, body?: Child, class?: string }} [how]
 * @returns {Child}
 */
export function field(draft, path, how = {}) {
  const [told, value] = [draft.shape(path), draft.get(path)];
  if (!told) return null;
  const shape = chosen(told, value);
  const { label = told.label ?? "", hint = told.hint } = how;
  const id = idOf(path);
  const roll = told.rolls && rollButton(draft, path, label);
  const props = { key: id, "data-at": id, class: how.class };
  const help = hint && h("p.hint", null, hint);
  const optional =
    shape.kind === "part" &&
    !told.required &&
    typeof path.at(-1) === "string" &&
    draft.shape(path.slice(0, -1))?.kind !== "table" &&
    Object.values(shape.fields ?? {}).some((each) => each.required);
  if (optional && !value) {
    const add = () => (focusOn(path), draft.set(path, blank(shape)));
    return h("div.absent", props, adding(label, add), roll, help);
  }
  const single = !how.body && control(draft, path, shape, label);
  const head = h(
    "div.field-head",
    null,
    single ? h("label", { for: id }, label) : h("span.legend", null, label),
    roll,
    optional && removeButton(() => draft.replace(path, undefined), label),
    how.beside,
  );
  if (single)
    return h(`div.blank.is-${shape.kind}`, props, head, single, help, notes(draft, path, true));
  const deep = Boolean(shape.names) || shape.item?.kind === "choice";
  return h(
    `div.group.is-${shape.kind}`,
    { ...props, role: "group", "aria-label": label },
    head,
    help,
    notes(draft, path, deep),
    how.body ?? several(draft, path, shape, label),
  );
}

/**
 * @param {string} label
 * @param {() => void} add
 */
export function adding(label, add) {
  return button([h("span", { "aria-hidden": true }, "+ "), label], add, { class: "add" });
}

/**
 * @param {Shape} shape
 * @param {unknown} value
 * @returns {Shape}
 */
function chosen(shape, value) {
  const { options } = shape;
  const whole = typeof value === "object";
  return options ? (options.find(({ fields }) => Boolean(fields) === whole) ?? options[0]) : shape;
}

/**
 * The things that an id here may name.
 * @param {Draft} draft
 * @param {Path} path
 * @param {string} names
 * @returns {[string, string][]}
 */
export function named(draft, path, names) {
  const where = names.split("/").map((step, at) => (step === "*" ? path[at] : step));
  return Object.entries(draft.get(where) ?? {}).map(([id, thing], at) => [
    id,
    nameOf(thing, msg("No. {n}", { n: at + 1 })),
  ]);
}

/**
 * The one box for a value, if one is enough.
 * @param {Draft} draft
 * @param {Path} path
 * @param {Shape} shape
 * @param {string} label
 */
function control(draft, path, shape, label) {
  const { kind, names, least, most, item, required } = shape;
  const [id, value] = [idOf(path), draft.get(path)];
  const set = (/** @type {unknown} */ next) => draft.set(path, next);
  const props = { id, "aria-describedby": `${id}:notes`, "aria-required": required || null };
  const listed = typeof path.at(-1) === "number";
  if (kind === "choice" || (kind === "text" && names)) {
    const choices = names ? named(draft, path, names) : (shape.choices ?? []);
    const now = value === "" ? undefined : (value ?? shape.default);
    const none = required ? !now && msg("Choose…") : !shape.default && msg("None");
    return picker(choices, now, set, props, none || undefined);
  }
  if (kind === "flag")
    return box("input", value ?? shape.default ?? false, ({ checked }) => set(checked), {
      ...props,
      type: "checkbox",
    });
  if (kind === "number")
    return box(
      "input",
      value,
      (input) => (input.value ? set(Number(input.value)) : listed || set(undefined)),
      { ...props, type: "number", min: least, max: most, placeholder: shape.default },
    );
  if (kind === "text") {
    const tag = most && most <= ONE_LINE ? "input" : "textarea";
    return box(tag, value, (input) => set(input.value), {
      ...props,
      maxlength: most,
      rows: tag === "textarea" && 2,
    });
  }
  if (kind === "list" && !names && item?.kind === "text" && least !== most)
    if (item.most && item.most <= ONE_LINE)
      return box("textarea", value?.join("\n"), (input) => set(input.value.split("\n")), {
        ...props,
        class: "lines",
        rows: 3,
      });
  return null;
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {Shape} shape
 * @param {string} label
 * @returns {Child}
 */
function several(draft, path, shape, label) {
  const { kind, item, names, fields = {} } = shape;
  if (kind === "picture") return picture(draft, path);
  if (kind === "part") return Object.keys(fields).map((key) => field(draft, [...path, key]));
  if (kind === "table") return table(draft, path, shape, label);
  if (names || item?.kind === "choice")
    return ticks(draft, path, names ? named(draft, path, names) : (item?.choices ?? []));
  return list(draft, path, shape);
}

/**
 * @param {Draft} draft
 * @param {Path} path
 */
function picture(draft, path) {
  const picker = picturePicker({
    name: idOf(path),
    value: draft.get(path),
    source: (id) => url(draft.route(`/workshop/pictures/${id}`)),
    redraw: draft.redraw,
    altProps: { "data-at": idOf([...path, "alt"]) },
    change(next) {
      const { data, id } = draft.get(path) ?? {};
      // The image itself is sent once, not with each letter of its description.
      if (next && next.data === data && next.id === id) draft.set([...path, "alt"], next.alt);
      else draft.replace(path, next);
    },
  });
  return [
    picker,
    Object.keys(draft.shape(path)?.fields ?? {}).map((key) => notes(draft, [...path, key])),
  ];
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {[string | number, string][]} choices
 */
function ticks(draft, path, choices) {
  /** @type {unknown[]} */
  const now = draft.get(path) ?? [];
  const others = (/** @type {unknown} */ value) => now.filter((each) => each !== value);
  return chips(
    choices,
    (value) => now.includes(value),
    (value, on) => draft.set(path, on ? [...others(value), value] : others(value)),
  );
}

/**
 * @template {string | number} T
 * @param {[T, string][]} choices
 * @param {(value: T) => boolean} isOn
 * @param {(value: T, on: boolean) => void} turn
 */
export function chips(choices, isOn, turn) {
  const chip = (/** @type {[T, string]} */ [value, label]) =>
    button(label, () => turn(value, !isOn(value)), {
      key: value,
      class: "chip",
      "aria-pressed": isOn(value),
    });
  return h("div.chips", null, choices.map(chip));
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {Shape} shape
 */
function list(draft, path, { item, least, most }) {
  if (!item) return null;
  const fixed = least != null && least === most;
  /** @type {unknown[]} */
  const items = draft.get(path) ?? (fixed ? Array(least).fill(blank(item)) : []);
  const add = () => {
    focusOn([...path, items.length]);
    draft.set(path, [...items, blank(item)]);
  };
  const entries = items.map((_, at) =>
    entry(draft, [...path, at], msg("No. {n}", { n: at + 1 }), items.length, fixed),
  );
  return [
    h("div.entries", { class: item.kind === "number" && "numbers" }, entries),
    !fixed && items.length < (most ?? Infinity) && h("div.row", null, adding(msg("Add"), add)),
  ];
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {Shape} shape
 * @param {string} label
 */
function table(draft, path, { keys, item, names, most }, label) {
  if (!item || !keys) return null;
  const now = draft.get(path) ?? {};
  const choices = names ? named(draft, path, names) : keys.choices;
  const ids = Object.keys(now);
  const add = (/** @type {string | undefined} */ id) => {
    if (!id || ids.includes(id)) return;
    unfolded.add(idOf([...path, id]));
    if (item.kind !== "number") focusOn([...path, id]);
    draft.set([...path, id], blank(item));
  };
  const title = (/** @type {string} */ id) =>
    choices?.find(([each]) => each === id)?.[1] ?? (keys.is_id ? nameOf(now[id], id) : id);
  const asking = { "aria-label": msg("Add to: {what}", { what: label }), class: "add" };
  const unused = choices?.filter(([id]) => !ids.includes(String(id)));
  const onchange = (/** @type {any} */ { target }) => (
    add(target.value.trim()),
    (target.value = "")
  );
  const more = unused
    ? picker(unused, undefined, add, asking, msg("Add…"))
    : keys.is_id
      ? adding(msg("Add"), () => add(draft.newId(path)))
      : h("input", { ...asking, maxlength: keys.most, placeholder: msg("Add…"), onchange });
  const entries = ids.map((id) => entry(draft, [...path, id], title(id), ids.length));
  return [
    h("div.entries", null, entries),
    ids.length < (most ?? Infinity) && h("div.row", null, more),
  ];
}

/**
 * One of a list or a table.
 * @param {Draft} draft
 * @param {Path} path
 * @param {string} label
 * @param {number} among how many there are
 * @param {boolean} [fixed]
 */
function entry(draft, path, label, among, fixed) {
  const beside = !fixed && removeButton(() => draft.replace(path, undefined), label);
  const draw = () => field(draft, path, { label, hint: "", beside });
  return among > FEW && typeof draft.get(path) === "object"
    ? fold(draft, path, label, draw)
    : draw();
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {string} label
 * @param {() => Child} draw
 */
function fold(draft, path, label, draw) {
  const id = idOf(path);
  const open = unfolded.has(id);
  const ontoggle = (/** @type {any} */ { target }) => {
    if (target.open === unfolded.has(id)) return;
    unfolded[target.open ? "add" : "delete"](id);
    draft.redraw();
  };
  return h(
    "details.fold",
    { key: id, open, ontoggle },
    h("summary", null, label),
    open && h("div.blanks", null, draw()),
  );
}

/**
 * Open every fold that hides a path, and put the cursor there.
 * @param {Path} path
 */
export function reveal(path) {
  path.forEach((_, at) => unfolded.add(idOf(path.slice(0, at + 1))));
  focusOn(path);
}

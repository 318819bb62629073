// Describe the page with `h`, and `render` changes only what differs. An element that stays keeps
// its focus, scroll and half-typed text. Strings are only ever text, never markup.

import "./polyfills.js";

/** @import { Child, Node } from "./types" */

const TAG = "\u{e0001}";
const TAGGED = /\u{e0001}([\u{e0020}-\u{e007e}]+)([^\u{e007f}]*)\u{e007f}?/u;
const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<ChildNode, Node | string>} */
const drawn = new WeakMap();
/** @type {WeakMap<Element, ChildNode[]>} The children that each element was last given. */
const placed = new WeakMap();
/** @type {(() => void)[]} */
const watchers = [];

/**
 * `tag` may carry classes, as in "p.hint". Props are attributes, except: `key` tells siblings
 * apart; `on…` are listeners; `vars` sets CSS variables; `made` is called with a new element.
 * `value`, `checked` and `selected` are only what a control starts with.
 * @param {string} tag
 * @param {Record<string, any> | null} [props]
 * @param {Child[]} children
 * @returns {Node}
 */
export function h(tag, props, ...children) {
  return { tag, props: props ?? {}, children: flatten(children) };
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  reconcile(parent, flatten(children));
}

/**
 * Draw the whole page.
 * @param {Child[]} children
 */
export function show(...children) {
  render(/** @type {Element} */ (document.getElementById("app")), children);
  for (const watcher of watchers) watcher();
}

/** @param {() => void} watcher called each time the page has been drawn */
export function afterShow(watcher) {
  watchers.push(watcher);
}

/**
 * @param {Child[]} children
 * @param {(Node | string)[]} flat
 */
function flatten(children, flat = []) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, flat);
    else if (typeof child === "number") flat.push(String(child));
    else if (typeof child === "string" && child.includes(TAG)) flat.push(inItsLanguage(child));
    else if (child) flat.push(child);
  }
  return flat;
}

/**
 * The server puts Unicode language tags round a passage that it could not translate.
 * @param {string} text
 * @returns {Node}
 */
function inItsLanguage(text) {
  const parts = text.split(TAGGED);
  const children = parts.flatMap((part, at) => {
    if (at % 3 === 1 || !part) return [];
    if (at % 3 === 0) return /** @type {(Node | string)[]} */ ([part]);
    const lang = [...parts[at - 1]].map((tag) => String.fromCharCode(tag.charCodeAt(1) & 0x7f));
    return [{ tag: "span", props: { lang: lang.join("") }, children: [part] }];
  });
  return { tag: "span", props: {}, children };
}

/** @param {Node | string | undefined} node */
function identity(node) {
  return typeof node === "object" ? `${node.tag}|${node.props.key ?? ""}` : typeof node;
}

/**
 * @param {Element} parent
 * @param {(Node | string)[]} nodes
 */
function reconcile(parent, nodes) {
  // A browser that translates the page swaps our text for its own. While we have nothing new to
  // say here, that is left as it is.
  const last = placed.get(parent) ?? [];
  const stands = (/** @type {ChildNode} */ child, /** @type {number} */ at) =>
    typeof nodes[at] === "string"
      ? drawn.get(child) === nodes[at]
      : identity(drawn.get(child)) === identity(nodes[at]) && parent.contains(child);
  if (last.length === nodes.length && last.every(stands))
    last.forEach((child, at) => update(child, nodes[at]));
  else placed.set(parent, rearrange(parent, nodes));
}

/**
 * @param {Element} parent
 * @param {(Node | string)[]} nodes
 */
function rearrange(parent, nodes) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of parent.childNodes) {
    const id = identity(drawn.get(child));
    spare.get(id)?.push(child) ?? spare.set(id, [child]);
  }
  const kept = nodes.map((node) => spare.get(identity(node))?.shift());
  // Remove first, so that what stays need not move: moving an element drops its focus.
  for (const unused of spare.values()) for (const child of unused) child.remove();
  let next = parent.firstChild;
  return nodes.map((node, at) => {
    const child = kept[at] ?? create(parent, node);
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
    update(child, node);
    return child;
  });
}

/**
 * @param {Element} parent
 * @param {Node | string} node
 * @returns {ChildNode}
 */
function create(parent, node) {
  if (typeof node === "string") return document.createTextNode("");
  const [name] = node.tag.split(".");
  const drawing = name === "svg" || parent.namespaceURI === SVG;
  if (!drawing) return document.createElement(name);
  return document.createElementNS(SVG, name === "span" ? "tspan" : name);
}

/**
 * @param {ChildNode} child
 * @param {Node | string} node
 */
function update(child, node) {
  const before = drawn.get(child);
  if (before === node) return;
  drawn.set(child, node);
  if (typeof node === "string") {
    child.textContent = node;
    return;
  }
  const element = /** @type {HTMLElement} */ (child);
  const was = typeof before === "object" ? before.props : null;
  if (!was || was.class !== node.props.class) {
    const classes = [...node.tag.split(".").slice(1), node.props.class].filter(Boolean);
    setProp(element, "class", classes.join(" ") || null);
  }
  for (const name in { ...was, ...node.props }) {
    const [old, value] = [was?.[name], node.props[name]];
    if (name === "vars") {
      for (const key in value)
        if (old?.[key] !== value[key]) element.style.setProperty(`--${key}`, value[key]);
    } else if (name !== "class" && old !== value) setProp(element, name, value);
  }
  reconcile(element, node.children);
  if (!was) node.props.made?.(element);
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function setProp(element, name, value) {
  if (name === "key" || name === "made") return;
  if (name.startsWith("on")) {
    Reflect.set(element, name, value || null);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}

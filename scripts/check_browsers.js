// Fail if the built pages use anything that the oldest supported browsers lack, by MDN's data.
// esbuild sees to syntax; this sees to APIs and CSS. It goes by names, not by types.
// Usage: node scripts/check_browsers.js [FILE...]

import data from "@mdn/browser-compat-data" with { type: "json" };
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const BUILT = fileURLToPath(new URL("../src/dreamtable/web/built", import.meta.url));
const OLDEST = { safari_ios: 15, chrome_android: 100 };

/** Used although some lack them. */
const ALLOWED = new Set([
  // Supplied by polyfills.js, or used only where they are found.
  ...["at", "DecompressionStream", "wakeLock", "pushManager"],
  ...[
    "Notification",
    "requestPermission",
    "Notification.permission",
    "Notification.requestPermission",
  ],
  // Only polish: the page works as well without.
  ...["accent-color", "field-sizing", "overscroll-behavior", "scrollbar-color", "scrollbar-width"],
  ...["text-wrap", "rotate", "scale", "translate", "mask", "mask-image", "resize", "hyphens"],
  ...["appearance", "user-select", "text-size-adjust", "backdrop-filter", "cursor", "outline"],
  ...[":focus-visible", ":selection", ":marker", "scroll-behavior", "contain"],
  // The data is for blocks. In a grid they have always had it.
  "align-content: start",
]);

/** What goes by no name of its own. */
const SHAPES = [
  [/new FormData\([^(),]+,/, "FormData's submitter"],
  [/\(\s*["'`]dialog[."'`]/, "<dialog>"],
  [/[{,]\s*(inert|popover):/, "the inert and popover attributes"],
  [/\.role\s*=(?!=)/, "Element.role"],
  [/\(\?<[=!]/, "lookbehind in a regular expression"],
  [/:has\(/, ":has()"],
];
const UNITS = /\d([dsl]v(h|w|i|b|min|max)|cq(w|h|i|b|min|max)|r?lh|cap|ic)\b/;

function lacked(feature) {
  const support = feature?.__compat?.support;
  if (!support) return false;
  return Object.entries(OLDEST).some(
    ([browser, oldest]) =>
      ![support[browser]]
        .flat()
        .some(({ version_added: added, prefix, flags, alternative_name }) => {
          const since = parseFloat(String(added).replace("≤", ""));
          return since <= oldest && !prefix && !flags && !alternative_name;
        }),
  );
}

/** Names that old browsers lack: globals, `Owner.member`s, and members that they have on nothing. */
function lackedNames() {
  const owners = [data.api, data.javascript.builtins, data.javascript.builtins.Intl];
  const globals = new Set();
  const statics = new Set();
  const members = new Map();
  for (const [owner, parts] of owners.flatMap(Object.entries)) {
    if (lacked(parts)) globals.add(owner);
    for (const [key, part] of Object.entries(parts)) {
      const name = key.replace(/_static$/, "");
      if (lacked(part)) statics.add(`${owner}.${name}`);
      // One that old browsers lack whole is caught by its own name, unless it is an element.
      if (!lacked(parts) || owner.startsWith("HTML"))
        members.set(name, (members.get(name) ?? true) && lacked(part));
    }
  }
  return { globals, statics, members };
}

function* scriptFaults(script, { globals, statics, members }) {
  for (const [shape, name] of SHAPES) if (shape.test(script)) yield name;
  for (const [, made, called] of script.matchAll(/new (?:Intl\.)?(\w+)|(?<![\w$.])(\w+)[(.]/g))
    if (globals.has(made ?? called)) yield made ?? called;
  for (const [name] of script.matchAll(/\b[A-Z]\w+\.\w+/g)) if (statics.has(name)) yield name;
  // The server's keys are never camelCase, so one that is belongs to the browser or to this script.
  for (const [, name, call] of script.matchAll(/(?<!\.)\.([a-z]\w+)(\()?/g)) {
    if (!members.get(name) || !(call || /[A-Z]/.test(name))) continue;
    if (!new RegExp(`[^.\\w]${name}(\\([^()]*\\)\\s*\\{|:|=)`).test(script)) yield name;
  }
}

function* declarationFaults(property, value) {
  const { properties, types } = data.css;
  if (lacked(properties[property])) yield property;
  const bare = value.replace(/"[^"]*"/g, '""');
  if (property === "content" && bare.includes("/")) yield "content's alternative text";
  if (UNITS.test(bare)) yield bare.match(UNITS)[1];
  for (const [, word, call] of bare.matchAll(/(?<![\w#-])([a-z][a-z-]*)(\()?/g)) {
    if (call && lacked(types[word] ?? types.color[word])) yield `${word}()`;
    if (!call && lacked(properties[property]?.[word])) yield `${property}: ${word}`;
  }
}

/** A declaration may follow a plainer one of the same property, and `@supports` may hold anything. */
function* styleFaults(sheet) {
  const within = [];
  let declared = new Set();
  for (const [, piece, end] of sheet.matchAll(/((?:"[^"]*"|[^"{};])*)([{};])/g)) {
    const text = piece.replace(/\/\*.*?\*\//gs, "").trim();
    const checked = !within.some((head) => /^@(supports|font-face)/.test(head));
    if (end === "{") {
      within.push(text);
      declared = new Set();
      const rule = text.match(/^@([\w-]+)/)?.[1];
      if (checked && lacked(data.css["at-rules"][rule])) yield `@${rule}`;
      for (const [, name] of checked && !rule ? text.matchAll(/:([a-z-]+)/g) : [])
        if (lacked(data.css.selectors[name])) yield `:${name}`;
      continue;
    }
    const [, property, value] = text.match(/^([\w-]+)\s*:(.*)/s) ?? [];
    const fallsBack = declared.has(property) && !/^--|var\(/.test(property + value);
    if (property && checked && !fallsBack && !ALLOWED.has(property) && !/^-\w/.test(property))
      yield* declarationFaults(property, value);
    declared.add(property);
    if (end === "}") within.pop();
  }
}

const given = process.argv.slice(2);
const files = given.length ? given : readdirSync(BUILT).map((name) => join(BUILT, name));
const names = lackedNames();
for (const file of files) {
  const text = readFileSync(file, "utf8");
  const faults = file.endsWith(".css") ? styleFaults(text) : scriptFaults(text, names);
  for (const fault of new Set(faults)) {
    if (ALLOWED.has(fault)) continue;
    console.error(`${basename(file)}: iOS 15 or Chrome 100 lacks ${fault}`);
    process.exitCode = 1;
  }
}

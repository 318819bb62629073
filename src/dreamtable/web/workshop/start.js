// The workshop: where a table's host writes its material, in private.

import { request, url } from "../common/api.js";
import { h, show } from "../common/dom.js";
import { msg, plural } from "../common/messages.js";
import { button, deadEnd } from "../common/parts.js";
import { stillHere } from "../table/attention.js";
import { Draft } from "./draft.js";
import { openSheet, whereAmI } from "./address.js";
import { shelves } from "./shelves.js";
import { thingPage } from "./thing.js";

/** @import { Bench } from "./types" */

/** @param {Bench[]} benches each game's */
export async function start(benches) {
  const table = location.pathname.split("/").pop() ?? "";
  const seat = new URLSearchParams(location.search).get("seat") ?? "";
  document.title = msg("The workshop");
  try {
    const opened = await request(`api/tables/${table}/workshop?seat=${encodeURIComponent(seat)}`);
    const bench = benches.find(({ game }) => game === opened.game) ?? {
      game: "",
      shelves: [],
      first: [],
    };
    const draw = () => show(bar(draft), page(draft, bench), news(draft), openSheet());
    const draft = new Draft(table, opened, draw);
    document.documentElement.dataset.game = opened.game;
    addEventListener("hashchange", () => ((draft.news = null), scrollTo(0, 0), draw()));
    // A phone may never wake this page again.
    document.addEventListener("visibilitychange", () => draft.saveIn(0));
    addEventListener("pagehide", () => stillHere(table, seat));
    await draft.attempt(async () => {
      draw();
      await bench.opened?.(draft);
      await (draft.unsaved.length ? draft.save() : draft.review());
    });
  } catch (error) {
    const back = h("a.button", { href: url(`t/${table}`) }, msg("Go to the table"));
    show(deadEnd(msg("The workshop is closed"), /** @type {Error} */ (error).message, back));
  }
}

/**
 * @param {Draft} draft
 * @param {Bench} bench
 */
function page(draft, bench) {
  const [key, id, ...rest] = whereAmI();
  const shelf = bench.shelves.find((each) => each.key === key);
  if (!shelf) return key && draft.shape([key]) ? thingPage(draft, [key]) : shelves(draft, bench);
  if (shelf.page && draft.get([key, id])) return shelf.page(draft, [key, id], rest.join("/"));
  const known = draft.get([key, id]) ?? draft.onTable([key, id]);
  return known ? thingPage(draft, [key, id], shelf) : shelves(draft, bench);
}

let publishing = false;

/** @param {Draft} draft */
function bar(draft) {
  const { unsaved, unsavedBecause, undos, verdict } = draft;
  const status = unsavedBecause ? msg("Not saved") : unsaved.length ? msg("Saving…") : msg("Saved");
  const publish = async () => {
    publishing = true;
    draft.redraw();
    await draft.attempt(() => putOnTable(draft).finally(() => (publishing = false)));
  };
  return h(
    "nav.bar",
    { "aria-label": msg("The workshop") },
    whereAmI().length
      ? h("a.back", { href: "#" }, msg("Workshop"))
      : h("a.back", { href: url(`t/${draft.table}`) }, msg("Table")),
    h("span.status", { class: unsavedBecause && "bad" }, status),
    undos.length > 0 && button(msg("Undo"), () => draft.undo(), { class: "quiet" }),
    button(msg("Put on the table"), publish, {
      class: verdict.ready.length > 0 && "primary",
      busy: publishing,
    }),
  );
}

/** @param {Draft} draft */
async function putOnTable(draft) {
  const { length } = await draft.publish();
  const held = draft.verdict.held.length;
  const said = [
    length > 0 && plural("One change is on the table.", "{n} changes are on the table.", length),
    held > 0 &&
      plural(
        "One is unfinished, and stays in your draft.",
        "{n} are unfinished, and stay in your draft.",
        held,
      ),
  ];
  draft.news = {
    text: said.filter(Boolean).join(" ") || msg("The table has all of this already."),
  };
}

/** @param {Draft} draft */
function news(draft) {
  const { text, bad } = draft.news ?? { text: draft.unsavedBecause, bad: true };
  const close = () => ((draft.news = null), draft.redraw());
  return h(
    "div.news",
    { role: "status", class: bad && "bad" },
    text && h("p", null, text),
    draft.news && button(msg("Close"), close, { class: "quiet" }),
  );
}

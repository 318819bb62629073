// A table's page: come in, connect, and draw whenever something changes.

import { forgetTable, recall, remember } from "../common/api.js";
import { h, show } from "../common/dom.js";
import { useDrafts, wordsIn } from "../common/drafts.js";
import { msg } from "../common/messages.js";
import { button, deadEnd } from "../common/parts.js";
import { announce, callForTurn, keepPlace } from "./attention.js";
import { stayAwake } from "./awake.js";
import { comeIn } from "./joining.js";
import { followJournal } from "./journal.js";
import { notSent, page } from "./page.js";
import { comeBack } from "./returning.js";
import { openSafety } from "./safety.js";
import { audio } from "./sound.js";
import { Table } from "./table.js";

/** @import { Entry, Screen } from "../common/types" */

const id = location.pathname.split("/").pop() ?? "";

/** @param {Screen} screen */
export async function start(screen) {
  // A link to this same table, pasted into this tab, changes only the fragment.
  addEventListener("hashchange", () => location.reload());
  try {
    await comeIn(id);
    follow(screen);
  } catch (error) {
    const again = button(msg("Try again"), () => location.reload());
    show(deadEnd(msg("You cannot sit down here"), /** @type {Error} */ (error).message, again));
  }
}

/** @param {Screen} screen */
function follow(screen) {
  let due = false;
  /** @type {Table<any>} */
  const table = new Table(id, new URLSearchParams(location.search).has("display"), changed);
  document.addEventListener("visibilitychange", () => table.redraw());
  // A key or a tap can come before the next frame, and must act on what has just been picked.
  document.addEventListener("change", () => queueMicrotask(draw));
  setInterval(() => table.link.seen && keepPlace(table), 20_000);

  /** @param {Entry[]} lines */
  function changed(lines) {
    announce(lines, table.link.journal);
    if (due) return;
    due = true;
    // A burst of updates is drawn once. A hidden tab gets no frames, but must still ring.
    (document.hidden ? setTimeout : requestAnimationFrame)(draw);
  }

  function draw() {
    if (!due) return;
    due = false;
    const { seen, ended } = table.link;
    if (ended) return stop(ended);
    if (!seen)
      return show(
        h("main", null, h("p.loading", { role: "status" }, msg("Connecting to the table…"))),
      );
    const hadFocus = document.activeElement !== document.body;
    keepPlace(table);
    useDrafts(table.link.outbox.drafts);
    if (recall(`safety first ${id}`, sessionStorage)) {
      remember(`safety first ${id}`, false, sessionStorage);
      openSafety(table);
    }
    show(page(table, screen));
    document.documentElement.dataset.frame = screen.frame?.(table) ?? "";
    stayAwake(table.view.stage === "playing", table.link.journal.at(-1)?.n);
    followJournal();
    callForTurn(table);
    screen.sound?.(table, audio());
    // The control that was just used has gone, so the keyboard carries on from the game.
    if (hadFocus && document.activeElement === document.body)
      document.querySelector("main")?.focus({ preventScroll: true });
  }

  /** @param {import("../common/api.js").Refusal} why */
  function stop(why) {
    stayAwake(false);
    const seatless = why.code.endsWith("_token");
    // One of several seats on this device may have gone while the others remain.
    const others = seatless && recall(`seat ${id}`, sessionStorage) && !table.display;
    const left = seatless && table.link.unsent.some(({ offer }) => offer === "leave");
    if (left) return table.seen.held.length > 1 ? table.switchTo("") : farewell();
    const unsent = table.link.unsent.map(({ id, label, draft }) =>
      notSent({ id, label, words: wordsIn(draft), reason: "" }),
    );
    if (others && !unsent.length) return table.switchTo("");
    if (why.code === "unknown_table") forgetTable(id);
    if (!seatless) return show(deadEnd(msg("This table cannot be opened"), why.message, unsent));
    const title = msg("This device has no seat here");
    const advice = msg("The seat may have been reissued or removed, or this may be a new browser.");
    const goOn = others && button(msg("Carry on"), () => table.switchTo(""));
    if (others || table.display) return show(deadEnd(title, advice, [unsent, goOn]));
    comeBack(id, title, [h("p", null, advice), unsent]).then(() => location.reload());
  }
}

function farewell() {
  forgetTable(id);
  show(
    deadEnd(
      msg("You have left the table"),
      msg("If you change your mind, the invite gives you a new seat."),
    ),
  );
}

// The stamp that decides the target's fate. It is pressed and held. Whoever cannot hold it, with a
// keyboard, a screen reader or an unsteady hand, presses it once and is asked to confirm.

import { h } from "../../../web/common/dom.js";
import { msg } from "../../../web/common/messages.js";
import { openWith } from "../../../web/table/forms.js";
import { audio, tone } from "../../../web/table/sound.js";
import { captioned, fieldOf } from "./parts.js";

/**
 * @import { Offer } from "../../../web/common/types"
 * @import { Dream } from "./types"
 */

const HOLD_MS = 1100;
/** A press that lasts longer than this, and is then let go, was a change of mind. */
const TAP_MS = 350;

/** @type {{ fate: string, since: number, timer: number } | null} */
let held = null;
let wasHeld = false;

/**
 * @param {Dream} table
 * @param {Offer} offer
 */
export function openStamps(table, offer) {
  openWith(table, offer, (now) => {
    const field = fieldOf(now, "fate");
    return h(
      "div.stack",
      null,
      h("p", null, h("b", null, field?.label, ". "), field?.hint),
      now.hint && h("p", null, now.hint),
      h(
        "p.hint",
        { id: "how-to-stamp" },
        msg("Press a stamp and hold it down. Or press it once, and confirm."),
      ),
      h(
        "div.picks",
        null,
        field?.choices?.map(({ value, label, hint }) =>
          h(
            "button.pick.rubber",
            { key: value, type: "button", ...pressing(table, now, value) },
            h("i"),
            h("span", null, captioned(label, hint)),
          ),
        ),
      ),
    );
  });
}

/**
 * @param {Dream} table
 * @param {Offer} offer
 * @param {string} fate
 */
function pressing(table, offer, fate) {
  /** @param {boolean} confirmed */
  async function send(confirmed) {
    if (!(await table.attempt(() => table.submit(offer, { fate }, confirmed)))) return;
    table.close();
    const out = audio();
    if (out) for (const pitch of [70, 140, 210]) tone(out, { pitch, seconds: 0.18, volume: 0.2 });
  }
  function letGo() {
    if (!held) return;
    clearTimeout(held.timer);
    wasHeld = performance.now() - held.since > TAP_MS;
    held = null;
    table.redraw();
  }
  /** @param {PointerEvent} event */
  function onpointerdown({ button, pointerId, target, currentTarget }) {
    letGo();
    if (button || table.busy(offer)) return;
    // A finger is captured by what it lands on, and then could not slide off to think again.
    const under = /** @type {Element} */ (target);
    if (under.hasPointerCapture(pointerId)) under.releasePointerCapture(pointerId);
    const land = () => {
      letGo();
      if (/** @type {Element} */ (currentTarget).isConnected) send(true);
    };
    held = { fate, since: performance.now(), timer: setTimeout(land, HOLD_MS) };
    table.redraw();
  }
  return {
    class: held?.fate === fate && "pressed",
    vars: { hold: `${HOLD_MS}ms` },
    "aria-describedby": "how-to-stamp",
    onpointerdown,
    onpointerup: letGo,
    onpointerleave: letGo,
    onpointercancel: letGo,
    oncontextmenu: () => false,
    onclick: (/** @type {MouseEvent} */ { detail }) => {
      if (!(detail && wasHeld) && !table.busy(offer)) send(false);
      wasHeld = false;
    },
  };
}

// The candles, their light, and the two bowls.

import { h } from "../../../web/common/dom.js";
import { msg, plural } from "../../../web/common/messages.js";

/** @import { Tears } from "./types" */

const CANDLES = [
  { x: 140, height: 62 },
  { x: 180, height: 84 },
  { x: 220, height: 70 },
];
const FLOOR = 150;
const BOWLS = { first: 58, second: 302 };
const RIM = 128;

/**
 * Which candles this screen is: all three, or only its own when each phone is one.
 * @param {Tears} table
 */
export function ownCandles({ view, seen }) {
  const all = [0, 1, 2];
  const people = view.seats.filter((seat) => !seat.stand_in).map((seat) => seat.id);
  if (view.options.candlelight !== "phones" || view.phase === "lobby" || !view.you) return all;
  const own = all.filter((candle) => seen.held.includes(people[candle % people.length]));
  return own.length ? own : all;
}

/**
 * @param {Tears} table
 * @param {number} candle from 0
 */
function flameOf({ view }, candle) {
  const out = CANDLES.length - view.candles_lit;
  if (candle < out) return "out";
  return candle === out && view.phase === "candle" ? "guttering" : "lit";
}

/**
 * How bright this screen is, from 0 to 3.
 * @param {Tears} table
 */
export function strength(table) {
  const own = ownCandles(table);
  const burning = own.filter((candle) => flameOf(table, candle) !== "out");
  return Math.ceil((burning.length / own.length) * CANDLES.length);
}

/**
 * The light that falls on the whole page: one pool for each candle.
 * @param {Tears} table
 */
export function light(table) {
  const own = ownCandles(table);
  const pools = own.map((candle) =>
    h("i", {
      key: candle,
      class: flameOf(table, candle),
      vars: { at: own.length > 1 ? candle - 1 : 0 },
    }),
  );
  return h(
    "div.light",
    {
      "aria-hidden": true,
      class: own.length === 1 && "single",
      "data-strength": strength(table),
    },
    pools,
  );
}

/** @param {Tears} table */
export function altar(table) {
  const { view } = table;
  const own = ownCandles(table);
  const playing = view.phase !== "lobby";
  const label = playing
    ? plural(
        "{lit} of 3 candles lit. {n} bead spent.",
        "{lit} of 3 candles lit. {n} beads spent.",
        view.beads_spent,
        { lit: view.candles_lit },
      )
    : msg("{lit} of 3 candles lit.", { lit: view.candles_lit });
  const candles = own.map((index) => {
    const place = own.length === 1 ? { x: 180, height: 44 } : CANDLES[index];
    return candle(index, place, flameOf(table, index), own.length === 1 ? 1.55 : 1);
  });
  return h(
    "figure.altar",
    null,
    h(
      "svg",
      { viewBox: "0 8 360 150", role: "img", "aria-label": label },
      PAINTS,
      candles,
      playing && bowls(table),
    ),
    playing && h("figcaption", null, caption(table)),
  );
}

/** @param {Tears} table */
function caption(table) {
  const { beads_in_bowl, beads_spent, candle_marks, candles_lit, ending, phase } = table.view;
  const next = candle_marks[CANDLES.length - candles_lit];
  const own = ownCandles(table);
  const middle = phase !== "candle" && !ending && msg("next candle at {n}", { n: next });
  return [
    h("span", null, plural("{n} left", "{n} left", beads_in_bowl)),
    h(
      "span",
      null,
      own.length === 1 && msg("you are candle {n}", { n: own[0] + 1 }),
      own.length === 1 && h("br"),
      middle,
    ),
    h("span", null, plural("{n} spent", "{n} spent", beads_spent)),
  ];
}

/**
 * @param {number} index
 * @param {{ x: number, height: number }} place
 * @param {string} flame
 * @param {number} size
 */
function candle(index, { x, height }, flame, size) {
  const top = -height;
  const wax = `M-10 0V${top + 2}q0-3 3-2q7 3 14 0q3-1 3 2V0q-10 3-20 0z`;
  const drip = `M${index % 2 ? 3 : -8} ${top + 1}h5v${13 + index * 6}a2.5 3 0 0 1-5 0z`;
  return h(
    "g.candle",
    {
      key: index,
      class: flame,
      transform: `translate(${x} ${FLOOR}) scale(${size})`,
      vars: { n: index },
    },
    h("ellipse.foot", { rx: 17, ry: 3.5, cy: 1 }),
    h("path.wax", { d: wax }),
    h("path.wax-lit", { d: wax }),
    h("path.drip", { d: drip }),
    h(
      "g",
      { transform: `translate(0 ${top})` },
      h("path.smoke", { d: "M1-8c-6-8 6-12 0-20s5-11 1-19" }),
      h("path.wick", { d: "M0 2q-.5-6 1.5-9" }),
      h(
        "g.fire",
        null,
        h("circle.halo", { r: 34, cy: -17 }),
        h("path.flame", { d: "M0-2c-9 0-9-12-5-20c2-5 4-10 5-16c1 6 3 11 5 16c4 8 4 20-5 20z" }),
      ),
    ),
  );
}

/**
 * Each bead keeps its number, so it is seen to move from bowl to hand to bowl.
 * @param {Tears} table
 */
function bowls({ view }) {
  const { beads_spent: spent, beads_in_hand: held } = view;
  const total = spent + held + view.beads_in_bowl;
  const beads = Array.from({ length: total }, (_, bead) => {
    const inHand = [BOWLS.first + (bead - spent - 1) * 14, 66 + Math.abs(bead - spent - 1) * 3];
    const [x, y] =
      bead < spent
        ? heap(BOWLS.second, bead, total)
        : bead < spent + held
          ? inHand
          : heap(BOWLS.first, total - 1 - bead, total);
    return h("circle.bead", {
      key: bead,
      r: total > 36 ? 3.6 : 4.6,
      vars: { x: `${x}px`, y: `${y}px`, n: bead % 3 },
    });
  });
  const centres = Object.values(BOWLS);
  return h(
    "g.bowls",
    null,
    centres.map((x) => h("ellipse.hollow", { cx: x, cy: RIM, rx: 46, ry: 9 })),
    beads,
    centres.map((x) =>
      h("path.bowl", { d: `M${x - 46} ${RIM}a46 9 0 0 0 92 0q-5 21-30 23v2h-32v-2q-25-2-30-23z` }),
    ),
  );
}

/**
 * Where the nth bead in a bowl lies: rows that narrow as they rise, each filled from the middle.
 * @param {number} centre
 * @param {number} nth
 * @param {number} total
 */
function heap(centre, nth, total) {
  const [gap, widest] = total > 36 ? [7.2, 11] : [9.4, 8];
  let row = 0;
  for (; nth >= widest - row; row++) nth -= widest - row;
  const across = Math.ceil(nth / 2) * (nth % 2 ? -1 : 1) + ((widest - row) % 2 ? 0 : 0.5);
  return [centre + across * gap, RIM + 3.5 - row * gap * 0.72 - across ** 2 * 0.22];
}

/**
 * @param {string} tag
 * @param {Record<string, any>} props
 * @param {[number, string][]} stops
 */
function paint(tag, props, ...stops) {
  return h(
    tag,
    props,
    stops.map(([offset, colour]) => h("stop", { offset, "stop-color": colour })),
  );
}

const PAINTS = h(
  "defs",
  null,
  paint(
    "radialGradient",
    { id: "flame", cy: 0.72, r: 0.72 },
    [0, "#fffdf2"],
    [0.4, "#ffe39a"],
    [0.75, "#f8a63c"],
    [1, "#d9601c"],
  ),
  paint("radialGradient", { id: "halo" }, [0, "#ffc56e88"], [0.4, "#f59a3a2a"], [1, "#f59a3a00"]),
  paint(
    "linearGradient",
    { id: "wax", x2: 0, y2: 1 },
    [0, "#ffe9b8"],
    [0.3, "#e2b87c"],
    [1, "#6b4e30"],
  ),
  paint("linearGradient", { id: "clay", x2: 0, y2: 1 }, [0, "#6a4628"], [1, "#22150c"]),
  paint(
    "radialGradient",
    { id: "glass", cx: 0.38, cy: 0.3, r: 0.75 },
    [0, "#f2fbff"],
    [0.3, "#8fb9c9"],
    [1, "#24404f"],
  ),
);

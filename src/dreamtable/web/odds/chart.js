// One kind of chart: columns along the bottom, and series drawn over them as lines, bars or a band.
// It is drawn at the size it is shown, so its text is as large on a phone as on a laptop.

import { h } from "../common/dom.js";
import { msg } from "../common/messages.js";

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {"line" | "bars" | "band"} kind
 * @property {number[]} values
 * @property {number[]} [floors] Where a band starts.
 *
 * @typedef {object} Plot
 * @property {string} across What the columns are.
 * @property {string} up What the values are.
 * @property {string[]} columns
 * @property {string[]} [labels] Short names for the columns, for the axis.
 * @property {Series[]} series
 * @property {(value: number) => string} tick
 * @property {(value: number) => string} figure
 * @property {number} [bottom]
 * @property {number} [top]
 * @property {number} marked The column to point out first.
 *
 * @typedef {object} Frame
 * @property {(column: number) => number} x
 * @property {(value: number) => number} y
 * @property {number} slot The width of a column.
 * @property {number} floor
 */

const MARGIN = { top: 28, right: 8, bottom: 44, left: 44 };
const LETTER_WIDTH = 7.5;
const MARKERS = [
  "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  "m-3-3h6v6h-6z",
  "m0-4.5l4 7.5h-8z",
];

/**
 * @param {Plot} plot
 * @param {number} width
 * @param {number} column The one to point out.
 * @param {(column: number) => void} point Told which column is under the pointer.
 */
export function chart(plot, width, column, point) {
  const height = Math.round(Math.min(Math.max(width * 0.55, 240), 340));
  const ticks = ticksFor(plot);
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  const floor = height - MARGIN.bottom;
  const slot = (width - MARGIN.left - MARGIN.right) / plot.columns.length;
  /** @type {Frame} */
  const frame = {
    x: (column) => MARGIN.left + slot * (column + 0.5),
    y: (value) => floor - ((value - low) / (high - low)) * (floor - MARGIN.top),
    slot,
    floor,
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const { left } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const under = Math.floor((event.clientX - left - MARGIN.left) / slot);
    point(Math.min(Math.max(under, 0), plot.columns.length - 1));
  };
  const about = {
    role: "img",
    "aria-label": msg("A chart. Up the side: {up}. Along the foot: {across}.", {
      up: plot.up,
      across: plot.across,
    }),
  };
  const x = frame.x(column) - slot / 2;
  return h(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, onpointermove: follow, onpointerdown: follow, ...about },
    h("rect.cursor", { x, y: MARGIN.top, width: slot, height: floor - MARGIN.top }),
    h("g", null, axes(plot, frame, ticks, width)),
    plot.series.map((series, place) =>
      h(`g.series-${place}`, null, DRAW[series.kind](plot, frame, place)),
    ),
  );
}

/** How a series looks, for a legend. @param {Series} series @param {number} place */
export function swatch(series, place) {
  const marks =
    series.kind === "line"
      ? [h("path.line", { d: "M0 7h32" }), marker(place, 16, 7)]
      : [h("rect", { class: series.kind, x: 9, y: 1, width: 14, height: 12 })];
  const about = { class: `swatch series-${place}`, viewBox: "0 0 32 14", "aria-hidden": "true" };
  return h("svg", about, ...marks);
}

/** The hatching that odds.css fills the second series of bars with. A page needs it once. */
export function hatching() {
  const tile = { width: 4, height: 4, patternUnits: "userSpaceOnUse" };
  const stripe = h("rect", { width: 2, height: 4 });
  const pattern = h("pattern", { id: "hatch", patternTransform: "rotate(45)", ...tile }, stripe);
  return h("svg", { class: "hatching series-1", "aria-hidden": "true" }, pattern);
}

/** Round values from the bottom to the top, five or so. @param {Plot} plot */
function ticksFor(plot) {
  const bottom = plot.bottom ?? 0;
  const top = plot.top ?? (Math.max(...plot.series.flatMap((series) => series.values)) || 1);
  const step = roundStep((top - bottom) / 5);
  const first = Math.floor(bottom / step);
  const length = Math.ceil(top / step - 1e-9) - first + 1;
  return Array.from({ length }, (_, place) => (first + place) * step);
}

/** The first of 1, 2, 5, 10, 20… at any scale that is at least `least`. @param {number} least */
export function roundStep(least) {
  const unit = 10 ** Math.floor(Math.log10(least));
  return unit * ([1, 2, 5].find((times) => unit * times >= least * (1 - 1e-9)) ?? 10);
}

/** @param {Plot} plot @param {Frame} frame @param {number[]} ticks @param {number} width */
function axes(plot, frame, ticks, width) {
  const labels = plot.labels ?? plot.columns;
  const room = LETTER_WIDTH * Math.max(...labels.map((label) => label.length)) + 10;
  const every = roundStep(Math.max(room / frame.slot, 1));
  const middle = (MARGIN.left + width) / 2;
  return [
    h("text.axis", { x: 0, y: 12 }, plot.up),
    h("text.axis.under", { x: middle, y: frame.floor + 39 }, plot.across),
    ...ticks.flatMap((tick) => [
      h("path.grid", { d: `M${MARGIN.left} ${frame.y(tick)}H${width - MARGIN.right}` }),
      h("text.beside", { x: MARGIN.left - 6, y: frame.y(tick) + 4 }, plot.tick(tick)),
    ]),
    ...labels.flatMap((label, column) =>
      column % every || frame.x(column) + (label.length * LETTER_WIDTH) / 2 > width
        ? []
        : h("text.under", { x: frame.x(column), y: frame.floor + 18 }, label),
    ),
  ];
}

/** @param {number} place @param {number} x @param {number} y */
function marker(place, x, y) {
  return h("path.marker", { d: `M${x} ${y}${MARKERS[place]}` });
}

/** @param {Frame} frame @param {number[]} values */
function points(frame, values) {
  return values.map((value, column) => `${frame.x(column)},${frame.y(value)}`);
}

/** @type {Record<Series["kind"], (plot: Plot, frame: Frame, place: number) => import("../common/types").Child>} */
const DRAW = {
  line(plot, frame, place) {
    const { values } = plot.series[place];
    const every = Math.ceil(14 / frame.slot);
    return [
      h("polyline.line", { points: points(frame, values).join(" ") }),
      ...values.flatMap((value, at) =>
        at % every ? [] : marker(place, frame.x(at), frame.y(value)),
      ),
    ];
  },
  band(plot, frame, place) {
    const { values, floors = [] } = plot.series[place];
    const around = [...points(frame, values), ...points(frame, floors).reverse()];
    return [h("polygon.band", { points: around.join(" ") })];
  },
  bars(plot, frame, place) {
    const group = Math.min(frame.slot * 0.82, 96);
    const width = group / plot.series.length;
    return plot.series[place].values.flatMap((value, column) => {
      const [x, y] = [frame.x(column) - group / 2 + width * place, frame.y(value)];
      const bar = h("rect.bars", { x, y, width, height: frame.floor - y });
      const figure = h("text.under.figure", { x: x + width / 2, y: y - 6 }, plot.figure(value));
      return value ? [bar, ...(width > 48 ? [figure] : [])] : [];
    });
  },
};

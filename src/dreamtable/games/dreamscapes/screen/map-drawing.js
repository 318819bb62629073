// The ink of the map. As pulses rise its paper buckles, and each road becomes a heartbeat.

import { h } from "../../../web/common/dom.js";

/**
 * @import { DreamMap, Pin } from "./types"
 * @typedef {[number, number]} Point
 */

const [WIDTH, ROW, TOP, FOOT] = [300, 62, 22, 14];
const SQUARE = 25;
/** One heartbeat: how far along the road each corner is, and how far to one side. */
const BEAT = [
  [0.46, 0],
  [0.52, -0.3],
  [0.6, 1],
  [0.68, -0.65],
  [0.74, 0],
];

/** @param {number} rows */
function heightOf(rows) {
  return TOP + rows * ROW + FOOT;
}

/**
 * Where a point of the flat map lies once it has buckled.
 * @param {Point} point
 * @param {number} bend
 * @returns {Point}
 */
function buckled([x, y], bend) {
  // The edges are pinned, so that no name is pushed off the page.
  const slack = bend * Math.sin((Math.PI * x) / WIDTH) ** 2;
  return [x + 20 * slack * Math.sin(y / 43 + 1), y + 9 * bend * Math.sin(x / 47 + y / 90)];
}

/** @type {(pin: Pin) => Point} */
const flat = ({ x, y }) => [((x + 1) * WIDTH) / 6, TOP + y * ROW];

/**
 * A place's position, as fractions of the map's width and height.
 * @param {Pin} pin
 * @param {number} rows
 * @param {number} bend
 */
export function spot(pin, rows, bend) {
  const [x, y] = buckled(flat(pin), bend);
  return [(x / WIDTH).toFixed(3), (y / heightOf(rows)).toFixed(3)];
}

/** @type {(points: Point[], bend: number) => string} */
const line = (points, bend) =>
  `M${points.map((point) => buckled(point, bend).map((each) => each.toFixed(1))).join(" ")}`;

/** @type {(length: number, step: number) => number[]} */
const every = (length, step) =>
  Array.from({ length: Math.ceil(length / step) + 1 }, (_, at) => at * step);

/** @type {(height: number, bend: number) => string} */
function graphPaper(height, bend) {
  /** @type {(points: Point[]) => string} */
  const rule = (points) => line(points, bend);
  return [
    ...every(WIDTH, SQUARE).map((x) => rule(every(height, SQUARE / 2).map((y) => [x, y]))),
    ...every(height, SQUARE).map((y) => rule(every(WIDTH, SQUARE / 2).map((x) => [x, y]))),
  ].join("");
}

/**
 * A long road bows towards the middle of the page, to miss the places that lie on its line.
 * @param {Point} from
 * @param {Point} to
 * @param {number} bend
 */
function road([x, y], [toX, toY], bend) {
  const [dx, dy] = [toX - x, toY - y];
  const length = Math.hypot(dx, dy);
  const inwards = dy * (x + toX - WIDTH) > 0 ? 1 : -1;
  const bow = inwards * (length > 1.8 * ROW ? 26 : 3);
  const smooth = every(1, 1 / 16).filter((t) => t < BEAT[0][0] || t > BEAT[4][0]);
  const corners = [...smooth.map((t) => [t, 0]), ...BEAT].sort(([a], [b]) => a - b);
  return line(
    corners.map(([t, spike]) => {
      const aside = (bow * Math.sin(Math.PI * t) + 15 * bend * spike) / length;
      return [x + t * dx - aside * dy, y + t * dy + aside * dx];
    }),
    bend,
  );
}

/** @type {{ from: string, svg: ReturnType<typeof h> } | undefined} */
let last;

/**
 * @param {DreamMap} map
 * @param {string[]} visited
 * @param {number} rows
 * @param {number} bend
 */
export function drawing(map, visited, rows, bend) {
  // Most moves leave the map as it was, and the very same node is not looked at again.
  const from = JSON.stringify([map, visited, bend]);
  if (last?.from === from) return last.svg;
  const pins = Object.fromEntries(map.pins.map((pin) => [pin.id, pin]));
  const links = map.links.map(([a, b]) => {
    const walked = visited.includes(a) && visited.includes(b);
    const d = road(flat(pins[a]), flat(pins[b]), bend);
    const look = pins[b].depth ? "shaft" : walked ? "walked" : "glimpsed";
    return h(`path.${look}`, { key: `${a} ${b}`, d, pathLength: look === "walked" && 1 });
  });
  const ways = map.ways.map(({ place, to }, at) => {
    const [x, y] = flat(pins[place]);
    const end = x + (x > WIDTH / 2 ? 36 : -36);
    const high = y - 10 + 12 * map.ways.slice(0, at).filter((way) => way.place === place).length;
    /** @type {Point[]} A way whose far end is unknown stops at a bar. */
    const barred = [
      [x, y],
      [end, high],
      [end, high - 6],
      [end, high + 6],
    ];
    return h("path.shut", { d: to ? road([x, y], flat(pins[to]), bend) : line(barred, bend) });
  });
  const height = heightOf(rows);
  const svg = h(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${height}`, preserveAspectRatio: "none", "aria-hidden": true },
    h("path.squares", { d: graphPaper(height, bend) }),
    ways,
    links,
  );
  last = { from, svg };
  return svg;
}

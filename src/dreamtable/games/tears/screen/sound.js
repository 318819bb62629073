// The ship's hum, which fades with the candles, and a monitor that is failing.

import { tone } from "../../../web/table/sound.js";

/** @import { Tears } from "./types" */

/** @type {{ out: AudioContext, hum: GainNode } | null} */
let ship = null;
let beat = 0;
/** @type {number | null} */
let sounded = null;

/**
 * @param {Tears} table
 * @param {AudioContext | null} out
 */
export function sound({ view }, out) {
  const lit = view.paused || view.phase === "lobby" || !out ? 0 : view.candles_lit;
  if (out && ship?.out !== out) ship = { out, hum: hum(out) };
  if (lit === sounded) return;
  if (out && sounded === 1 && view.ending === "death")
    tone(out, { pitch: 880, seconds: 7, volume: 0.04 });
  sounded = lit;
  clearInterval(beat);
  if (!out || !ship) return;
  ship.hum.gain.setTargetAtTime(lit * 0.018, out.currentTime, 1.2);
  // Slower with each candle, and it begins to miss.
  const beep = () =>
    Math.random() < 0.4 + lit * 0.2 && tone(out, { pitch: 880, seconds: 0.25, volume: 0.012 });
  if (lit) beat = setInterval(beep, 9000 - lit * 2000);
}

/** @param {AudioContext} out */
function hum(out) {
  const level = new GainNode(out, { gain: 0 });
  level.connect(out.destination);
  // Pairs a little out of tune throb; the higher pair is for phones, which cannot play the lower.
  for (const frequency of [55, 55.4, 165, 165.7]) {
    const drone = new OscillatorNode(out, {
      frequency,
      type: frequency < 100 ? "triangle" : "sine",
    });
    drone.connect(level);
    drone.start();
  }
  return level;
}

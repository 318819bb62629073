// Sound is made here in the browser, and only if asked for.

import { recall, remember } from "../common/api.js";

/** @type {AudioContext | null} */
let context = null;

export function soundIsOn() {
  return recall("sound") === true;
}

export function switchSound() {
  remember("sound", !soundIsOn());
}

/** Where to play, or null while sound is off. Turning it off silences all that was playing. */
export function audio() {
  if (soundIsOn()) return (context ??= new AudioContext());
  context?.close();
  return (context = null);
}

// Browsers hold sound back until the page has been touched.
addEventListener("click", () => context?.resume());

/**
 * One note that dies away.
 * @param {AudioContext} out
 * @param {{ pitch: number, seconds: number, volume?: number, delay?: number }} note
 */
export function tone(out, { pitch, seconds, volume = 0.1, delay = 0 }) {
  // Notes would pile up in a context that is not running yet, and all sound at once.
  if (out.state !== "running") return;
  const start = out.currentTime + delay;
  const level = new GainNode(out, { gain: 0 });
  level.gain.setValueAtTime(0, start);
  level.gain.linearRampToValueAtTime(volume, start + 0.01);
  level.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  const note = new OscillatorNode(out, { frequency: pitch });
  note.connect(level).connect(out.destination);
  note.start(start);
  note.stop(start + seconds);
}

// A heartbeat at the agent's own rate. A GM or a display hears the heart nearest its maximum.

import { tone } from "../../../web/table/sound.js";
import { inDream, ownAgents } from "./parts.js";
import { ring } from "./telephone.js";

/** @import { Agent, Dream } from "./types" */

/** @type {{ out: AudioContext, agent: Agent } | null} */
let heard = null;
let timer = 0;

/**
 * @param {Dream} table
 * @param {AudioContext | null} out
 */
export function sound(table, out) {
  const { view } = table;
  const spare = (/** @type {Agent} */ { heart_rate, stats }) => stats.bands.maximum - heart_rate;
  const own = view.you && view.you !== view.gm;
  const [agent] = (own ? ownAgents(table) : view.agents)
    .filter(inDream)
    .sort((a, b) => spare(a) - spare(b));
  const last = view.agents.find(({ id }) => id === heard?.agent.id);
  if (out && last?.status === "arrest") tone(out, { pitch: 988, seconds: 6, volume: 0.05 });
  heard = out && agent && view.phase === "mission" && !view.paused ? { out, agent } : null;
  ring(table, out);
  if (!timer) beat();
}

function beat() {
  timer = 0;
  // A hidden tab's timers are too slow to keep time. Coming back draws the page, and starts this.
  if (!heard || document.hidden) return;
  const { out, agent } = heard;
  const seconds = 60 / agent.heart_rate;
  timer = setTimeout(beat, seconds * 1000);
  // Each thump has a higher twin, since a phone cannot play the lower.
  for (const pitch of [62, 186]) {
    tone(out, { pitch, seconds: 0.14, volume: 14 / pitch });
    tone(out, {
      pitch: pitch * 1.2,
      seconds: 0.1,
      volume: 9 / pitch,
      delay: Math.min(0.26, seconds * 0.36),
    });
  }
  if (agent.status === "crisis") tone(out, { pitch: 988, seconds: 0.12, volume: 0.04 });
}

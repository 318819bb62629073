// Who would be left behind if a mission began now.

import { listed, msg } from "../../../web/common/messages.js";

/** @param {import("./types").Dream["view"]} view */
export function noAgentYet({ gm, you, waiting_on, agents, names }) {
  const hasAgent = (/** @type {string} */ id) =>
    agents.some(({ seat, status }) => seat === id && status !== "arrest");
  const unready = waiting_on.filter((seat) => seat !== gm && seat !== you && !hasAgent(seat));
  return unready.length
    ? msg("No agent yet for {names}.", { names: listed(unready.map((seat) => names[seat])) })
    : "";
}

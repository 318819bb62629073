// A setting for Tears in Rain is one page of writing.

import { msg } from "../../../../web/common/messages.js";

/** @type {() => import("../../../../web/workshop/types").Bench} */
export const bench = () => ({
  game: "tears-in-rain",
  first: ["title", "premise", "dreamer", "apparitions", "triggers", "key_phrases", "narrations"],
  prints: true,
  shelves: [{ key: "house_rules", add: msg("New house rule"), prints: true }],
});

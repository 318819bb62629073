// Questions go one at a time, since the server's workers are shared, and each goes only once.

import { request } from "../common/api.js";

const MOST_REMEMBERED = 200;

/** @type {Map<string, any>} */
const remembered = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {string} question
 * @param {Record<string, string | number>} asked
 * @returns {Promise<any>} The answer, with its chances as numbers.
 */
export async function ask(question, asked) {
  const path = `api/odds/${question}?${new URLSearchParams({ ...asked, as: "decimals" })}`;
  if (!remembered.has(path)) {
    const answer = queue.then(() => request(path));
    queue = answer.catch(() => {});
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(path, await answer);
  }
  return remembered.get(path);
}

// Talking to the server, and the little that this browser remembers.

import { msg } from "./messages.js";

/** Where the server is, under whatever sub-path. */
export const ROOT = new URL("../../", import.meta.url);

/**
 * An offer's id less its moment: it names the same button from one moment to the next.
 * @param {{ id: string }} offer
 */
export function keyOf({ id }) {
  return id.split(".")[0];
}

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {string} path */
export function url(path) {
  return new URL(path, ROOT).href;
}

/**
 * The reply's JSON, or a thrown `Refusal`. With a body it is a POST.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export function request(path, body, method = body ? "POST" : "GET") {
  const headers = { "Content-Type": "application/json" };
  const asked = { method, headers, body: body && JSON.stringify(body) };
  return exchange(path, asked, 30_000, (reply) => reply.json());
}

/**
 * Send a file as a request's whole body. Gives the reply's JSON, or a thrown `Refusal`.
 * @param {string} path
 * @param {Blob} body
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
export function upload(path, body, headers) {
  return exchange(path, { method: "POST", body, headers }, 480_000, (reply) => reply.json());
}

/**
 * A file and its Content-Disposition, or a thrown `Refusal`.
 * @param {string} path
 */
export function fetchFile(path) {
  return exchange(path, {}, 180_000, async (reply) => ({
    file: await reply.blob(),
    disposition: reply.headers.get("Content-Disposition") ?? "",
  }));
}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} asked
 * @param {number} patience in milliseconds
 * @param {(reply: Response) => Promise<T>} read
 */
async function exchange(path, asked, patience, read) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const reply = await fetch(url(path), { ...asked, signal: stop.signal });
    if (reply.ok) return await read(reply);
    const { error } = await reply.json();
    throw new Refusal(error.code, error.message);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const advice = msg("The server cannot be reached. Check your network, and try again.");
    throw new Refusal("offline", advice);
  } finally {
    clearTimeout(timer);
  }
}

/** A secret id. `randomUUID` does not exist on plain HTTP. */
export function newId() {
  return btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(15))));
}

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key, storage = localStorage) {
  return JSON.parse(storage.getItem(`dreamtable ${key}`) ?? "null");
}

/**
 * @param {string} key
 * @param {unknown} value null forgets it
 */
export function remember(key, value, storage = localStorage) {
  if (value === null) storage.removeItem(`dreamtable ${key}`);
  else storage.setItem(`dreamtable ${key}`, JSON.stringify(value));
}

/**
 * Forget all that this device has kept for a table, such as its seats' drafts.
 * @param {string} id
 * @param {string} [seat] only this one's
 */
export function forgetTable(id, seat) {
  for (const key of Object.keys(localStorage))
    if (key.startsWith("dreamtable ") && key.includes(id) && (!seat || key.endsWith(` ${seat}`)))
      localStorage.removeItem(key);
}

/**
 * Make a table or take a seat on this device. Until it succeeds, asking again for the same thing
 * uses the same id, even after a reload, so a lost reply leaves no ghost.
 * @param {string} path
 * @param {object} body
 */
export async function enter(path, body) {
  const asked = JSON.stringify([path, body], (key, value) =>
    key === "pack_text" ? value?.length : value,
  );
  const earlier = recall("entering", sessionStorage);
  const id = earlier?.asked === asked ? earlier.id : newId();
  remember("entering", { asked, id }, sessionStorage);
  const entered = await request(path, { ...body, id, remember: true });
  remember("entering", null, sessionStorage);
  return entered;
}

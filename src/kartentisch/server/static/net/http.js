/** The HTTP routes, and refusals in the player's words. */

import { has, t } from "../kit/words.js";

/** @import {Refused} from "./protocol.js" */

export class Refusal extends Error {
  /** @param {Omit<Refused, "type">} refused */
  constructor(refused) {
    super(worded(refused));
    this.key = refused.key;
  }
}

/**
 * @param {Omit<Refused, "type">} refused
 * @param {Record<string, unknown>} [values] in place of the refusal's own
 */
export function worded({ key, message, values: own }, values = own) {
  return has(`refused.${key}`) ? t(`refused.${key}`, values) : message;
}

/**
 * GET a route, or POST it `body`. Throws a `Refusal`, also if the server cannot be reached.
 * @param {string} route
 * @param {object} [body] sent as JSON, unless it is a file
 * @param {string} [token]
 * @returns {Promise<any>}
 */
export async function request(route, body, token) {
  const options = {
    method: body ? "POST" : "GET",
    body: body instanceof Blob ? body : JSON.stringify(body),
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
  };
  const response = await fetch(`api/${route}`, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (answer?.key) throw new Refusal(answer);
  // No answer, or one from a proxy in front of the server.
  const message = t(response?.status === 413 ? "page.too_large" : "page.unreachable");
  throw new Refusal({ key: "unreachable", values: {}, message });
}

/**
 * The sentence of a `Refusal`. Anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function faultOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

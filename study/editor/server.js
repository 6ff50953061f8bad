/** Asking the study's server. */

import { sleep } from "./dom.js";
import { showTrouble } from "./frame.js";

const TIMEOUT_MS = 15_000;
export const RETRY_MS = 700;

/** The secret in this page's address. */
export const token = location.pathname.split("/").at(-1) ?? "";

export class Refusal extends Error {
  /** @param {string} reason The wording's key for it. */
  constructor(reason) {
    super(reason);
    this.reason = reason;
    this.passing = ["offline", "not_stored", "too_fast"].includes(reason);
  }
}

/**
 * @param {string} call
 * @param {object | string} [body]
 * @param {string} [link]
 * @param {number} [patience] In milliseconds.
 * @returns {Promise<any>}
 */
export async function ask(call, body = {}, link = token, patience = TIMEOUT_MS) {
  let answer;
  try {
    const response = await fetch(`${link}/${call}`, {
      method: "POST",
      body: typeof body === "string" ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(patience),
    });
    answer = await response.json();
    if (response.ok) return answer;
  } catch {
    // No network, or a proxy or a hotel's login page answering in the server's place.
  }
  throw new Refusal(answer?.refused ?? "offline");
}

/**
 * Ask until the server answers.
 * @param {string} call
 * @param {object | string} [body]
 */
export async function insist(call, body) {
  for (;;) {
    try {
      const answer = await ask(call, body);
      showTrouble(null);
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal && error.passing)) throw error;
      showTrouble(error.reason === "too_fast" ? "offline" : error.reason);
      await sleep(RETRY_MS);
    }
  }
}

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
 * @param {number} [patience] The milliseconds for which the server may be silent.
 * @returns {Promise<any>}
 */
export async function ask(call, body = {}, link = token, patience = TIMEOUT_MS) {
  const request = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let answer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), patience);
  };
  try {
    wait();
    const response = await fetch(`${link}/${call}`, {
      method: "POST",
      body: typeof body === "string" ? body : JSON.stringify(body),
      signal: request.signal,
    });
    answer = JSON.parse(await textOf(response, wait));
    if (response.ok) return answer;
  } catch {
    // No network, or a proxy or a hotel's login page answering in the server's place.
  } finally {
    clearTimeout(timer);
  }
  throw new Refusal(answer?.refused ?? "offline");
}

/**
 * A sitting with pictures can take minutes to arrive on a slow connection.
 * @param {Response} response
 * @param {() => void} heard Called for each part.
 */
async function textOf({ body }, heard) {
  const [reader, decoder] = [body?.getReader(), new TextDecoder()];
  let text = "";
  for (let part; (part = (await reader?.read())?.value); heard()) {
    text += decoder.decode(part, { stream: true });
  }
  return text;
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

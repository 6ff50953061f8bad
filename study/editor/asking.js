/** Asking the server about the open segment (study/server/asking.py). */

import { sleep } from "./dom.js";
import { Refusal, ask } from "./server.js";

/** @import { Recorder } from "./recorder.js" */

/**
 * What a `failure` event blames.
 * @param {unknown} error
 */
export function blame(error) {
  return error instanceof Refusal && !error.passing ? "engine" : "network";
}

/** One for each visit. */
export class Asker {
  /** @type {Promise<number> | undefined} */
  #learnedThrough;

  /**
   * @param {Recorder} recorder
   * @param {boolean} learns Whether the condition's engine does.
   */
  constructor(recorder, learns) {
    this.recorder = recorder;
    this.learns = learns;
    this.place = { step: recorder.step, segment: recorder.segment };
    this.visit = recorder.visit;
  }

  /**
   * @param {string} call
   * @param {object} body
   * @param {number} [patience] In milliseconds.
   * @returns {Promise<any>}
   */
  async ask(call, body, patience) {
    const through = this.learns ? await (this.#learnedThrough ??= this.#learn()) : undefined;
    return ask(call, { ...this.place, ...body, learned_through: through }, undefined, patience);
  }

  /** Fix what the engine has learned for this visit, the last confirmation included. */
  async #learn() {
    try {
      await Promise.race([this.recorder.outbox.stored(), sleep(3000)]);
      const { confirmations } = await ask("learned", this.place);
      if (this.recorder.visit === this.visit) {
        this.recorder.record("learned", { detail: { confirmations } });
      }
      return confirmations.at(-1) ?? 0;
    } catch (error) {
      this.#learnedThrough = undefined;
      throw error;
    }
  }
}

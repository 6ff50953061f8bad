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
  /** @type {Promise<unknown> | undefined} */
  #swaps;

  /**
   * @param {Recorder} recorder
   * @param {boolean} learns Whether the condition's engine does.
   * @param {[string, string][]} added The participant's own terms, if the engine is to prefer them.
   */
  constructor(recorder, learns, added) {
    this.added = added;
    this.recorder = recorder;
    this.learns = learns;
    this.place = { step: recorder.step, segment: recorder.segment };
    this.visit = recorder.visit;
  }

  /**
   * @param {string} call
   * @param {object} body
   * @returns {Promise<any>}
   */
  async ask(call, body) {
    const through = this.learns ? await (this.#learnedThrough ??= this.#learn()) : undefined;
    const swaps = this.added.length ? await (this.#swaps ??= this.#steer()) : undefined;
    return ask(call, { ...this.place, ...body, learned_through: through, swaps });
  }

  /** Fix for this visit how the engine is brought to prefer the participant's terms. */
  async #steer() {
    try {
      const { swaps } = await ask("steer", { ...this.place, added: this.added });
      if (swaps && this.recorder.visit === this.visit) {
        this.recorder.record("steered", { detail: { swaps } });
      }
      return swaps;
    } catch (error) {
      this.#swaps = undefined;
      throw error;
    }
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

/** Keeping the translation's phrases up with the box. The server tells which were revised. */

/** @import { Asker } from "./asking.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Stretch, Translation } from "./phrases.js" */

/**
 * @typedef {[start: number, end: number, text: string]} Change
 * @typedef {{translation: Translation, suggested: number | null, changes: Change[]}} Phrases
 */

export class Follower {
  /** @type {{translation?: Translation, picked?: number}} What the text was made from. */
  base;
  /** @type {Phrases | undefined} */
  latest;
  /** @type {Promise<unknown>} Resolves when the phrases are those of the text. */
  settled = Promise.resolve();
  closed = false;
  #following = false;

  /**
   * @param {Draft} draft
   * @param {Asker} asker
   * @param {{caughtUp: () => void, failed: () => void}} listener
   */
  constructor(draft, asker, listener) {
    this.draft = draft;
    this.asker = asker;
    this.listener = listener;
    this.base = { translation: draft.translations.at(-1) };
  }

  get isCurrent() {
    return this.latest?.translation.text === this.draft.text;
  }

  /** With one question at a time. */
  follow() {
    if (this.#following || this.closed) return this.settled;
    this.#following = true;
    return (this.settled = this.#catchUp().finally(() => (this.#following = false)));
  }

  /** @param {Phrases} phrases The engine's own, from which later changes are revisions. */
  startFrom(phrases) {
    this.base = { translation: phrases.translation };
    this.draft.translations.push(phrases.translation);
    this.latest = phrases;
  }

  /**
   * The phrase beside the selection, or else the one that the caret is in.
   * @param {number} direction
   * @returns {Stretch | undefined}
   */
  neighbour(direction) {
    const [start, end] = this.draft.caret;
    const all = this.latest?.translation.phrases.map((phrase) => phrase.target) ?? [];
    return direction > 0
      ? (all.find((each) => each[1] > end) ?? all[0])
      : (all.findLast((each) => each[0] < start) ?? all.at(-1));
  }

  async #catchUp() {
    for (let asked; asked !== this.draft.text && !this.closed;) {
      const { base } = this;
      // What the box opens with is no revision, but what is typed before the answer is.
      asked = base.translation ? this.draft.text : this.draft.start;
      try {
        const answer = await this.asker.ask("phrases", { ...base, text: asked });
        if (base !== this.base) asked = undefined;
        else if (base.translation) this.latest = answer;
        else this.startFrom(answer);
      } catch {
        return this.listener.failed();
      }
    }
    this.listener.caughtUp();
  }
}

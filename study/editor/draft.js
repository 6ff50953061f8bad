/** A segment's text, with what is known of each character. It outlasts a visit. */

/** @import { Change } from "./changes.js" */
/** @import { Span, StoredDraft } from "./types.js" */

/**
 * @typedef {object} Tag
 * @property {boolean} [own] The participant put it there.
 * @property {boolean} [touched] The participant deleted what followed it.
 * @property {string} [look] A severity, `doubt` or `beyond`.
 * @property {[number, number]} [source] The source word that it translates.
 */

/**
 * @param {string} text
 * @param {Span[]} spans
 * @returns {Tag[]}
 */
export function tagsOf(text, spans) {
  return Array.from(text, (_, offset) => ({
    look: spans.find(([start, end]) => start <= offset && offset < end)?.[2],
  }));
}

export class Draft {
  /** @type {string | null} The text as it was last confirmed. */
  confirmed = null;
  /** @type {[number, number]} */
  caret = [0, 0];
  opened = false;
  /** @type {import("./phrases.js").Translation[]} In pick and revise, the first and each cycle's. */
  translations = [];

  /**
   * @param {string} text
   * @param {Span[]} marks
   * @param {StoredDraft} [stored] What an earlier page load made of it.
   */
  constructor(text, marks, stored) {
    this.start = this.text = text;
    this.points = [...text];
    this.tags = tagsOf(text, marks);
    if (!stored) return;
    for (const [offset, removed, inserted, origin] of stored.edits) {
      this.apply({ offset, removed: [...removed], inserted: [...inserted] }, origin);
    }
    if (this.text !== stored.text) {
      // Two devices worked on it, so who wrote what is unknown, and all of it is to be kept.
      this.apply({ offset: 0, removed: this.points, inserted: [...stored.text] }, "unkeyed");
    }
    this.confirmed = stored.confirmed;
    this.caret = stored.caret ?? this.caret;
    if (stored.translation) this.translations.push(stored.translation);
    this.opened = true;
  }

  get done() {
    return this.confirmed === this.text;
  }

  /**
   * Whether the participant has changed anything from this offset on.
   * @param {number} offset
   */
  workedOnFrom(offset) {
    return this.tags.slice(offset).some((tag) => tag.own || tag.touched);
  }

  /**
   * @param {Change} change
   * @param {string} origin
   */
  apply({ offset, removed, inserted }, origin) {
    const own = origin !== "system" && origin !== "accept";
    this.points = this.points.toSpliced(offset, removed.length, ...inserted);
    this.text = this.points.join("");
    this.tags.splice(offset, removed.length, ...inserted.map(() => ({ own })));
    const before = this.tags[offset - 1];
    if (own && removed.length && before) before.touched = true;
  }
}

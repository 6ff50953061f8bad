/** Numbers and times events, and says where in the study each happened. */

/** @import { Outbox } from "./outbox.js" */
/** @import { EventFields } from "./types.js" */

const HALF_AN_EMOJI = /\\ud[89a-f]/;

/**
 * Half an emoji is no text, and the server would refuse the whole batch for it.
 * @param {object} event
 */
function asJson(event) {
  const json = JSON.stringify(event);
  if (!HALF_AN_EMOJI.test(json)) return json;
  return JSON.stringify(event, (_, value) => value?.toWellFormed?.() ?? value);
}

/**
 * The aid that an element is part of, if any.
 * @param {EventTarget | null | undefined} part
 */
export function aidOf(part) {
  const aid = part instanceof Element ? part.closest("[data-aid]") : null;
  return aid?.getAttribute("data-aid") ?? undefined;
}

export class Recorder {
  seq = 0;
  stopped = false;
  /** @type {number | undefined} */
  step;
  /** @type {number | undefined} */
  segment;
  /** @type {number | undefined} */
  visit;
  /** @type {Set<() => void>} What has something to record before the page goes. */
  beforeClosing = new Set();
  #latest = 0;
  #focus = "page";

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
    for (const type of ["focus", "blur"]) {
      // While an element loses the focus, it is not yet known what gets it.
      window.addEventListener(type, () => setTimeout(() => this.noteFocus()), true);
    }
    document.addEventListener("visibilitychange", () => {
      this.noteFocus();
      if (document.hidden) outbox.rescue();
    });
    for (const type of ["copy", "cut"]) document.addEventListener(type, () => this.#noteCopy());
    window.addEventListener("pagehide", () => {
      for (const record of this.beforeClosing) record();
      this.stopped = true;
      outbox.rescue();
    });
  }

  /**
   * @param {string} kind
   * @param {EventFields} [fields]
   * @returns {number} The event's sequence number.
   */
  record(kind, fields = {}) {
    if (this.stopped) return this.seq;
    const now = performance.now();
    // What the page does in answer to an input is never timed before that input.
    const time = Math.round((fields.time ?? Math.max(now, this.#latest)) * 10) / 10;
    this.#latest = Math.max(this.#latest, time);
    const { step, segment, visit } = this;
    const wall = Math.round(Date.now() - now + time);
    const event = { seq: ++this.seq, kind, step, segment, visit, ...fields, time, wall };
    this.outbox.add(this.seq, asJson(event));
    return this.seq;
  }

  noteFocus() {
    const { activeElement } = document;
    let focus = activeElement?.matches(".box textarea") ? "box" : (aidOf(activeElement) ?? "page");
    if (!document.hasFocus()) focus = "away";
    if (document.hidden) focus = "hidden";
    if (focus !== this.#focus) this.record("focus", { origin: (this.#focus = focus) });
  }

  #noteCopy() {
    const box = document.activeElement;
    const inBox = box instanceof HTMLTextAreaElement && box.selectionEnd > box.selectionStart;
    const text = inBox ? box.value.slice(box.selectionStart, box.selectionEnd) : getSelection();
    const field = box instanceof HTMLInputElement ? undefined : aidOf(box);
    if (this.visit) this.record("copy", { field, text: `${text}`.slice(0, 20_000) });
  }
}

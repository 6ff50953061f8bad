/** The box that a translation is typed in: a native textarea, recorded, under a mirror for marks. */

import { locate } from "./changes.js";
import { element, refill } from "./dom.js";
import { isComposition, modifiersOf, nameOf, originOf, pressOf, roleOf } from "./keys.js";
import { runs } from "./marks.js";

/** @import { Draft } from "./draft.js" */
/** @import { Recorder } from "./recorder.js" */
/** @import { EventFields, Language, Settings } from "./types.js" */

/**
 * @typedef {{role: string, act: (time: number) => void}} Claim What a key does, instead of typing.
 *
 * @typedef {object} Listener
 * @property {(key: string, repeat: boolean) => Claim | undefined} claim
 * @property {(seq: number, origin: string) => void} changed The text, or with `caret` the caret.
 */

const HALF_AN_EMOJI = /[\ud800-\udbff]/;
/** Edits that do not replace the selection, whatever is selected. */
const ELSEWHERE = /^(history|insertFromDrop|insertReplacementText|$)/;

export class Box {
  composing = false;
  /** @type {{time: number, role: string} | undefined} The key that an edit would be due to. */
  #key;
  /** @type {EventFields | undefined} Set while the editor itself is inserting. */
  #cause;
  #composition = 0;
  #listening = new AbortController();

  /**
   * @param {Draft} draft
   * @param {Recorder} recorder
   * @param {Listener} listener
   * @param {{language: Language, maxLength: number, settings: Settings}} options
   */
  constructor(draft, recorder, listener, { language, maxLength, settings }) {
    this.draft = draft;
    this.recorder = recorder;
    this.listener = listener;
    this.ownEdits = settings.own_edits;
    this.textarea = element("textarea", {
      rows: 1,
      maxlength: maxLength,
      spellcheck: `${settings.spellcheck}`,
      autocomplete: "off",
      autocapitalize: "off",
      autocorrect: settings.spellcheck ? "on" : "off",
      writingsuggestions: "false",
      "data-gramm": "false",
      "data-lt-active": "false",
      "data-ms-editor": "false",
    });
    this.textarea.value = draft.text;
    this.mirror = element("div", { class: "mirror", "aria-hidden": "true" });
    this.anchor = element("span");
    this.element = element("div", { class: "box", ...language }, this.textarea, this.mirror);
    this.#select(...draft.caret);
    this.draw();
    this.#listen();
  }

  /** Record anything still unnoticed, and then nothing more. */
  close() {
    this.#noteInput(new InputEvent("input"));
    this.#listening.abort();
    this.textarea.readOnly = true;
  }

  /** @param {HTMLElement} [ghost] To show at the caret. */
  draw(ghost) {
    const { points, tags, caret } = this.draft;
    const [before, after] = [[0, caret[1]], [caret[1]]].map((range) =>
      runs(points.slice(...range), tags.slice(...range), this.ownEdits),
    );
    // Without the break, a ghost that overran the line would pull the half-typed word down with it.
    const atCaret = ghost ? [this.anchor, element("wbr"), ghost] : [this.anchor];
    refill(this.mirror, [...before, ...atCaret, ...after, "\u200b"]);
  }

  /** The browser reports a caret move late, so look before relying on where it is. */
  noteCaret() {
    const [caret, known] = [this.#selection(), this.draft.caret];
    if (caret[0] === known[0] && caret[1] === known[1]) return;
    const unnoticedEdit = this.textarea.value !== this.draft.text;
    if (!unnoticedEdit && !this.#cause) this.#moved(caret, {});
  }

  /**
   * Accept a suggestion, as one edit that can be undone.
   * @param {string} text
   * @param {EventFields} cause
   */
  insert(text, cause) {
    const offset = this.draft.caret[1];
    this.#replace(offset, offset, text, { ...cause, origin: "accept" }, offset + [...text].length);
  }

  /**
   * Replace a stretch, as one edit that can be undone, and leave the caret after it.
   * @param {number} start
   * @param {number} end
   * @param {string} text
   * @param {EventFields} cause
   */
  put(start, end, text, cause) {
    if (start === end && !text) return;
    this.#replace(start, end, text, cause, start + [...text].length, [start, end]);
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  select(start, end) {
    this.#select(start, end);
    this.noteCaret();
  }

  /**
   * Accept text that already stands after the caret.
   * @param {string} text
   * @param {EventFields} cause
   */
  stepOver(text, cause) {
    const offset = this.draft.caret[1] + [...text].length;
    this.#select(offset, offset);
    this.#moved([offset, offset], { ...cause, origin: "accept" });
  }

  /**
   * Put the engine's continuation in the place of what follows the caret.
   * @param {string} text
   */
  rewrite(text) {
    const { points, caret } = this.draft;
    if (points.slice(caret[1]).join("") === text) return;
    this.#replace(caret[1], points.length, text, { origin: "system" }, caret[1]);
  }

  #listen() {
    const options = { signal: this.#listening.signal };
    const forgetKey = () => (this.#key = undefined);
    const box = this.textarea;
    box.addEventListener("keyup", forgetKey, options);
    box.addEventListener("blur", forgetKey, options);
    box.addEventListener("beforeinput", () => this.noteCaret(), options);
    box.addEventListener("input", (e) => this.#noteInput(/** @type {InputEvent} */ (e)), options);
    box.addEventListener("pointerdown", (event) => this.#noteClick(event), options);
    box.addEventListener("compositionstart", () => this.#compose(true), options);
    box.addEventListener("compositionend", () => this.#compose(false), options);
    document.addEventListener("selectionchange", () => this.noteCaret(), options);
    document.addEventListener("keydown", (event) => this.#catchKey(event), options);
  }

  /**
   * After a click on the source, whatever is typed is still meant for the box.
   * @param {KeyboardEvent} event
   */
  #catchKey(event) {
    if (event.target === this.textarea) return this.#noteKey(event);
    const stray = event.target instanceof Element && event.target.matches("body, .task");
    if (!stray) return;
    if (!/^(text|erase|composition)$/.test(roleOf(event)) && event.key !== "Enter") return;
    this.textarea.focus();
    this.#noteKey(event);
  }

  /** @param {KeyboardEvent} event */
  #noteKey(event) {
    this.noteCaret();
    const plain = roleOf(event);
    const modifiers = modifiersOf(event);
    const free = plain !== "composition" && plain !== "modifier" && !this.composing;
    const claim = free ? this.listener.claim(nameOf(event, modifiers), event.repeat) : undefined;
    const [time, role] = [event.timeStamp, claim?.role ?? plain];
    this.#record("key", { ...pressOf(event), origin: role });
    this.#key = claim || role === "modifier" ? undefined : { time, role };
    if (claim) {
      event.preventDefault();
      claim.act(time);
    }
  }

  /** @param {PointerEvent} event */
  #noteClick(event) {
    this.#key = undefined;
    this.#record("mouse", { time: event.timeStamp, origin: "click" });
  }

  /** @param {boolean} composing */
  #compose(composing) {
    this.noteCaret();
    this.composing = composing;
    if (composing) this.#composition = this.recorder.seq + 1;
    // Browsers disagree on whether the last input comes before or after the composition's end.
    if (this.textarea.value === this.draft.text)
      this.listener.changed(this.recorder.seq, "compose");
  }

  /** @param {InputEvent} event */
  #noteInput(event) {
    if (this.#cause) return;
    const { value, selectionStart } = this.textarea;
    // Firefox can insert an emoji in two halves, which are recorded together.
    if (event.isTrusted && HALF_AN_EMOJI.test(value[selectionStart - 1] ?? "")) return;

    const [before, after] = [this.draft.caret, this.#selection()];
    const elsewhere = ELSEWHERE.test(event.inputType ?? "");
    const change = locate(this.draft.points, [...value], {
      replaced: elsewhere ? undefined : before,
      near: elsewhere ? after[0] : Math.min(before[0], after[0]),
    });
    if (!change.removed.length && !change.inserted.length) return;

    const origin = originOf(event, this.#key?.role, change.inserted.join(""));
    const time = this.#key?.time ?? (event.isTrusted ? event.timeStamp : undefined);
    const composition = isComposition(event) ? this.#composition : this.recorder.seq + 1;
    if (origin === "type" || origin === "delete") this.#key = undefined;
    this.#changed(change, after, {
      time,
      origin,
      ref: origin === "compose" ? composition : undefined,
    });
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {string} text
   * @param {EventFields} cause
   * @param {number} caret
   * @param {[number, number]} [replaced] To record as removed whole, and not only where it differs.
   */
  #replace(start, end, text, cause, caret, replaced) {
    const before = this.draft.points;
    this.#cause = cause;
    this.#select(start, end);
    // The one way to change a textarea that leaves its undo history whole.
    document.execCommand(text ? "insertText" : "delete", false, text);
    this.#select(caret, caret);
    this.#cause = undefined;
    const after = [...this.textarea.value];
    this.#changed(locate(before, after, { replaced, near: start }), this.#selection(), cause);
  }

  /**
   * @param {import("./changes.js").Change} change
   * @param {[number, number]} caret
   * @param {EventFields} cause
   */
  #changed(change, caret, cause) {
    const origin = cause.origin ?? "";
    const [removed, inserted] = [change.removed.join(""), change.inserted.join("")];
    if (!removed && !inserted) return;
    const seq = this.#record("edit", { ...cause, offset: change.offset, removed, inserted });
    this.draft.apply(change, origin);
    this.draft.caret = caret;
    this.draw();
    if (origin !== "system") this.listener.changed(seq, origin);
  }

  /**
   * @param {[number, number]} caret
   * @param {EventFields} cause
   */
  #moved(caret, cause) {
    this.draft.caret = caret;
    const seq = this.#record("caret", { ...cause, offset: caret[0], end: caret[1] });
    this.listener.changed(seq, "caret");
  }

  /**
   * @param {string} kind
   * @param {EventFields} fields
   */
  #record(kind, fields) {
    return this.recorder.record(kind, { field: "target", ...fields });
  }

  /** @returns {[number, number]} In code points. */
  #selection() {
    const { value, selectionStart, selectionEnd } = this.textarea;
    if (!HALF_AN_EMOJI.test(value)) return [selectionStart, selectionEnd];
    return [[...value.slice(0, selectionStart)].length, [...value.slice(0, selectionEnd)].length];
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  #select(start, end) {
    const points = [...this.textarea.value];
    /** @param {number} offset */
    const units = (offset) => points.slice(0, offset).join("").length;
    this.textarea.setSelectionRange(units(start), units(end));
  }
}

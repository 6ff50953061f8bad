/** One visit: from opening a segment to confirming or leaving it. */

import { Aids } from "./aids.js";
import { Asker } from "./asking.js";
import { Box } from "./box.js";
import { button, element } from "./dom.js";
import { confirmKeys, hintList, keycaps, suggestionHints } from "./hints.js";
import { Revising } from "./revising.js";
import { Suggestions } from "./suggestions.js";
import { addedTerms } from "./terms.js";
import { say } from "./words.js";

/** @import { Claim } from "./box.js" */
/** @import { Recorder } from "./recorder.js" */
/** @import { Row } from "./row.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Path, Settings } from "./types.js" */

/**
 * @typedef {object} Surroundings
 * @property {Path} path
 * @property {Settings} settings
 * @property {Recorder} recorder
 * @property {(direction: number) => number | undefined} neighbour The segment that may be opened.
 * @property {(next?: number) => void} ended With the segment to open, unless this was confirmed.
 */

export class Visit {
  #escaped = false;
  #closing = () => this.#end("leave", { origin: "page" });

  /**
   * @param {Row} row
   * @param {Draft} draft
   * @param {Surroundings} surroundings
   */
  constructor(row, draft, surroundings) {
    const { path, settings, recorder } = surroundings;
    this.row = row;
    this.draft = draft;
    this.surroundings = surroundings;
    this.recorder = recorder;
    this.message = element("p", { class: "message", role: "alert" });
    this.box = new Box(draft, recorder, this, {
      language: path.target,
      maxLength: path.max_text,
      settings,
    });
    const { textarea, element: frame } = this.box;
    textarea.ariaLabel = say("translation_of", { number: row.number });
    textarea.setAttribute("aria-describedby", row.source.id);
    row.open(frame, this.#controls(), this.message);
    textarea.focus({ preventScroll: true });
    // A box that shrank whenever a suggestion went would make the page jump with every key.
    new ResizeObserver(() => {
      requestAnimationFrame(() => (textarea.style.minHeight = `${textarea.offsetHeight}px`));
    }).observe(this.box.mirror);

    recorder.segment = row.number;
    recorder.visit = recorder.seq + 1;
    const detail = row.match === undefined ? undefined : { match: row.match };
    const seq = recorder.record("open", { field: "target", text: draft.text, detail });
    recorder.noteFocus();
    recorder.beforeClosing.add(this.#closing);
    const preferred = settings.aids?.steers ? addedTerms(path, settings.aids) : [];
    this.asker = new Asker(recorder, settings.learns, [...preferred]);
    if (settings.pick_revise) {
      this.revising = new Revising(this.box, row, this.asker, settings, (failing) => {
        this.#tell(failing ? "no_retranslation" : null);
        this.#highlight();
      });
    }
    if (settings.aids) this.aids = new Aids(this, settings.aids);
    if (settings.display !== "none") {
      this.suggestions = new Suggestions(this.box, settings, recorder, this.asker, (failing) => {
        this.#tell(failing ? "no_suggestions" : null);
        this.#highlight();
      });
      this.suggestions.update(seq, settings.opens_rewritten && !draft.opened ? "open" : "caret");
    }
    draft.opened = true;
  }

  /**
   * @param {string} key
   * @param {boolean} repeat
   * @returns {Claim | undefined}
   */
  claim(key, repeat) {
    const escaped = this.#escaped;
    this.#escaped = key === "Escape";
    if (key === "Control+Enter") {
      // Held down, the key would confirm segment after segment unread.
      return { role: "confirm", act: (time) => repeat || this.confirm(time) };
    }
    const direction = { PageUp: -1, PageDown: 1 }[key];
    const other = direction && this.surroundings.neighbour(direction);
    if (other) return { role: "navigation", act: (time) => this.leave(other, time) };
    const claim = this.aids?.claim(key) ?? this.suggestions?.claim(key);
    if (claim) return claim;
    const picking = escaped && key.endsWith("Tab") ? undefined : this.revising?.claim(key);
    if (picking) return picking;
    // Both are pressed out of habit where they accept nothing. If Tab moved the focus to the button,
    // the next keys would be lost and a space would confirm. Enter needs Shift to break the line.
    if (key === "Tab" && !escaped) return { role: "navigation", act: () => {} };
    return key === "Enter" ? { role: "command", act: () => {} } : undefined;
  }

  /**
   * @param {number} seq
   * @param {string} origin
   */
  changed(seq, origin) {
    if (this.suggestions) this.suggestions.update(seq, origin);
    else this.#tell(null);
    this.revising?.changed(origin);
    this.#highlight();
  }

  /** @param {number} time */
  confirm(time) {
    if (!this.box.textarea.value.trim()) return this.#tell("empty");
    this.#end("confirm", { time });
    this.draft.confirmed = this.draft.text;
    this.surroundings.ended();
    this.recorder.outbox.stored();
  }

  /**
   * @param {number} next
   * @param {number} time
   */
  leave(next, time) {
    this.#end("leave", { time, origin: "move" });
    this.surroundings.ended(next);
  }

  /**
   * @param {"confirm" | "leave"} kind
   * @param {import("./types.js").EventFields} fields
   */
  #end(kind, fields) {
    const { recorder } = this;
    this.box.close();
    this.suggestions?.close();
    this.revising?.close();
    this.aids?.close();
    if (this.row.translatedByBrowser()) recorder.record("notice", { origin: "translated" });
    recorder.record(kind, { ...fields, field: "target", text: this.box.textarea.value });
    recorder.segment = recorder.visit = undefined;
    recorder.beforeClosing.delete(this.#closing);
  }

  #controls() {
    const { settings, neighbour } = this.surroundings;
    const confirm = button(say("confirm"), (event) => this.confirm(event.timeStamp));
    confirm.append(element("span", { "aria-hidden": "true" }, ...keycaps(confirmKeys())));
    const buttons = element("div", { class: "buttons" }, confirm);
    const earlier = settings.context === "none" && neighbour(-1);
    if (earlier) {
      buttons.prepend(
        button(say("back"), (event) => this.leave(earlier, event.timeStamp), "quiet"),
      );
    }
    if (settings.rejection) {
      buttons.prepend(button(say("reject"), (event) => this.#reject(event), "quiet"));
    }
    buttons.addEventListener("mousedown", (event) => event.preventDefault()); // Keep the caret.
    return element("div", { class: "controls" }, hintList(suggestionHints(settings)), buttons);
  }

  /** @param {MouseEvent} event */
  #reject(event) {
    this.recorder.record("mouse", { time: event.timeStamp, field: "target", origin: "reject" });
    this.box.textarea.focus();
    this.suggestions?.reject();
  }

  /** @param {string | null} key */
  #tell(key) {
    const text = key ? say(key) : "";
    if (this.message.textContent !== text) this.message.textContent = text;
  }

  /** Show which source word the word at the caret translates, or else the next suggested one. */
  #highlight() {
    const { tags, caret } = this.draft;
    const next = this.revising?.source ?? tags[caret[1]]?.source ?? tags[caret[1] + 1]?.source;
    this.row.highlight(next ?? this.suggestions?.source ?? tags[caret[1] - 1]?.source);
  }
}

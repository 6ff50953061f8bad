/** Asking for suggestions, and applying their offers. The server decides what can be accepted. */

import { blame } from "./asking.js";
import { Display, tagsOfShown } from "./displays.js";
import { sleep } from "./dom.js";
import { announce } from "./frame.js";
import { say } from "./words.js";

/** @import { Asker } from "./asking.js" */
/** @import { Box, Claim } from "./box.js" */
/** @import { Recorder } from "./recorder.js" */
/** @import { Offer, Settings, Shown } from "./types.js" */

/** @typedef {{ref: number, prefix: string, rest: string, rewrite: boolean}} Question */

/**
 * Tabs that come between an accepted word and the next suggestion, as they do on a slow connection.
 * @typedef {object} EarlyTabs
 * @property {number} count
 * @property {string} seen The rest of what was on show, which is all that they can accept.
 */

/** More requests at once would only queue up behind a slow engine. */
const MOST_IN_FLIGHT = 2;
const ANNOUNCE_AFTER_MS = 500;
/** After any other edit, an engine that wrote in the box would undo what the participant meant. */
const INVITES_REWRITING = [
  "type",
  "compose",
  "paste",
  "open",
  "reject",
  "terms",
  "options",
  "concordance",
];

/**
 * @param {string[]} keys
 * @param {string[]} start
 */
function startsWith(keys, start) {
  return start.every((key, place) => keys[place] === key);
}

export class Suggestions {
  /** @type {Question | undefined} The only question whose answer may be shown. */
  #wanted;
  /** @type {Question | undefined} */
  #unsent;
  #inFlight = 0;
  /** @type {(Shown & {seq: number}) | undefined} */
  #shown;
  /** @type {string[]} The keys pressed so far towards an offer. */
  #pressed = [];
  /** @type {string[]} */
  #rejected = [];
  /** @type {EarlyTabs | undefined} */
  #early;

  /**
   * @param {Box} box
   * @param {Settings} settings
   * @param {Recorder} recorder
   * @param {Asker} asker
   * @param {(failing: boolean) => void} answered
   */
  constructor(box, settings, recorder, asker, answered) {
    this.box = box;
    this.settings = settings;
    this.recorder = recorder;
    this.answered = answered;
    this.asker = asker;
    this.display = new Display(box, settings, (option, time) => {
      const offer = this.#offer([...Array(option).fill("ArrowDown"), "Enter"]);
      recorder.record("mouse", { time, field: "target", origin: "accept" });
      if (offer) this.#accept(offer, time);
    });
  }

  /** The source word that the suggestion's first word translates. */
  get source() {
    return this.#shown?.marks.find((mark) => mark.source)?.source ?? undefined;
  }

  /**
   * Ask anew, since the text or the caret has changed.
   * @param {number} ref
   * @param {string} cause
   */
  update(ref, cause) {
    const { draft, composing } = this.box;
    const [start, end] = draft.caret;
    if (cause !== "reject") this.#rejected = [];
    if (composing || start < end) return this.dismiss();
    this.#clear();
    this.#unsent = {
      ref,
      prefix: draft.points.slice(0, end).join("").toWellFormed(),
      rest: draft.points.slice(end).join("").toWellFormed(),
      rewrite: INVITES_REWRITING.includes(cause) && !draft.workedOnFrom(end),
    };
    this.#await(this.#unsent);
    const detail = this.#rejected.length ? { rejected: this.#rejected } : undefined;
    this.recorder.record("ask", { offset: end, detail });
    this.#send();
  }

  dismiss() {
    if (this.#wanted || this.#shown?.options.length) this.recorder.record("dismiss");
    this.#clear();
  }

  close() {
    this.#clear();
  }

  /** "Not this one": the best continuation that starts otherwise. */
  reject() {
    const word = this.#shown?.first_word;
    if (!word) return;
    this.#rejected = [...this.#rejected, word].slice(-100);
    this.update(this.recorder.seq, "reject");
  }

  /**
   * @param {string} key
   * @returns {Claim | undefined}
   */
  claim(key) {
    /** @param {(time: number) => void} act */
    const choosing = (act) => ({ role: "acceptance", act });

    const keys = key.startsWith("Alt+") ? [key] : [...this.#pressed, key];
    const offer = this.#offer(keys);
    if (offer) return choosing((time) => this.#accept(offer, time));
    if (this.#shown?.offers.some((each) => startsWith(each.keys, keys))) {
      return choosing(() => this.#choose(keys));
    }
    const early = this.#early;
    if (key === "Tab" && early) return choosing(() => early.count++);
    const options = this.#shown?.options.length ?? 0;
    if (options > 1 && (key === "ArrowUp" || key === "ArrowDown")) {
      const option = (this.#choice().option + (key === "ArrowUp" ? options - 1 : 1)) % options;
      return choosing(() => this.#choose(Array(option).fill("ArrowDown")));
    }
    if (key === "Alt+ArrowDown" && this.settings.rejection) return choosing(() => this.reject());
    if (key === "Escape") return { role: "command", act: () => this.dismiss() };
    return undefined;
  }

  #clear() {
    if (this.#shown) this.display.clear();
    this.#unsent = this.#shown = undefined;
    this.#pressed = [];
    this.#await(undefined);
  }

  /** @param {Question | undefined} question */
  #await(question) {
    this.#wanted = question;
    this.#early = undefined;
    this.box.element.toggleAttribute("data-awaiting", question !== undefined);
  }

  async #send() {
    const question = this.#unsent;
    if (!question || this.#inFlight >= MOST_IN_FLIGHT) return;
    this.#unsent = undefined;
    this.#inFlight++;
    const answer = await this.#answerTo(question).catch((error) => error);
    this.#inFlight--;
    this.#send();
    if (this.settings.delay_ms) await sleep(this.settings.delay_ms);
    if (this.#wanted === question) this.box.noteCaret();
    if (this.#wanted !== question) return;
    const early = this.#early;
    this.#await(undefined);
    if (answer instanceof Error) {
      this.recorder.record("failure", { origin: blame(answer) });
    } else {
      this.#show(answer, question);
      if (early?.count) this.#catchUp(early);
    }
    this.answered(answer instanceof Error);
  }

  /**
   * @param {Question} question
   * @returns {Promise<Shown>}
   */
  #answerTo({ prefix, rest, rewrite }) {
    return this.asker.ask("suggest", { prefix, rest, rewrite, rejected: this.#rejected });
  }

  /**
   * @param {Shown} shown
   * @param {Question} question
   */
  #show(shown, { ref, rewrite }) {
    const { draft, textarea } = this.box;
    const offset = draft.caret[1];
    if (shown.written !== null) {
      if (document.activeElement !== textarea) return void this.recorder.record("dismiss");
      this.box.rewrite(shown.written);
      draft.tags.splice(offset, Infinity, ...tagsOfShown(shown));
      // What the participant has passed is no longer in doubt.
      for (const tag of draft.tags.slice(0, offset)) if (tag.look === "beyond") delete tag.look;
    }
    const [text = "", second] = shown.options;
    const seq = this.recorder.record("suggestion", {
      offset,
      text,
      ref,
      origin: this.settings.in_box && !rewrite ? "box" : "engine",
      detail: second ? { options: shown.options } : undefined,
    });
    this.#shown = { ...shown, seq };
    this.#choose([]);
    setTimeout(() => {
      if (this.#shown?.seq === seq && text) announce(say("suggestion", { text }));
    }, ANNOUNCE_AFTER_MS);
  }

  /** @param {EarlyTabs} early */
  #catchUp({ count, seen }) {
    const offer = this.#offer(["Tab"]);
    if (offer && seen.startsWith(offer.text.trim()) && document.activeElement === this.box.textarea)
      this.#accept(offer, performance.now(), { count: count - 1, seen });
  }

  /** @param {string[]} keys */
  #offer(keys) {
    const offers = this.#shown?.offers;
    return offers?.find((offer) => offer.keys.join() === keys.join());
  }

  #choice() {
    const whole = this.#offer([...this.#pressed, "Enter"]);
    const part = this.#pressed.includes("Tab") ? whole : this.#offer([...this.#pressed, "Tab"]);
    return { option: whole?.option ?? 0, length: [...(part?.text ?? "")].length };
  }

  /** @param {string[]} pressed */
  #choose(pressed) {
    this.#pressed = pressed;
    if (this.#shown) this.display.show(this.#shown, this.#choice());
  }

  /**
   * @param {Offer} offer
   * @param {number} time
   * @param {EarlyTabs} [early] If it is one of these that accepts, the others.
   */
  #accept(offer, time, early) {
    const shown = this.#shown;
    if (!shown) return;
    this.#take(shown, offer, time);
    const before = early?.seen ?? shown.options[offer.option].trimStart();
    const seen = before.slice(offer.text.trim().length).trimStart();
    if (seen && this.#wanted && offer.keys.at(-1) === "Tab")
      this.#early = { count: early?.count ?? 0, seen };
  }

  /**
   * @param {Shown & {seq: number}} shown
   * @param {Offer} offer
   * @param {number} time
   */
  #take(shown, offer, time) {
    if (this.settings.in_box) return this.box.stepOver(offer.text, { time, ref: shown.seq });
    const { tags, caret } = this.box.draft;
    const aligned = offer.option === 0 ? tagsOfShown(shown) : [];
    this.box.insert(offer.text, { time, ref: shown.seq });
    for (const [place, tag] of tags.slice(caret[1], this.box.draft.caret[1]).entries()) {
      tag.source = aligned[place]?.source;
    }
  }
}

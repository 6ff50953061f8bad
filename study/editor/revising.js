/**
 * Pick and revise. A pick selects its phrase in the box, so that a revision is typed and recorded
 * like any other edit.
 */

import { blame } from "./asking.js";
import { Follower } from "./following.js";
import { PhrasePanel, under } from "./phrases.js";

/** @import { Asker } from "./asking.js" */
/** @import { Box, Claim } from "./box.js" */
/** @import { Change, Phrases } from "./following.js" */
/** @import { Side, Stretch, Translation } from "./phrases.js" */
/** @import { Row } from "./row.js" */
/** @import { Settings } from "./types.js" */

/**
 * @typedef {object} Picked
 * @property {number} seq
 * @property {Translation} translation
 * @property {number} number
 * @property {boolean} suggested
 * @property {{seq: number, options: [string, Change][], chosen: number}} [menu]
 */

export class Revising {
  /** @type {Picked | undefined} */
  #picked;
  /** @type {Picked | undefined} The pick that the text was last changed in. */
  #acted;
  /** Counts what the participant does, so that an answer to something earlier is dropped. */
  #turn = 0;
  #awaited = false;
  /** Whether the last answer that was awaited failed to come. */
  #failed = false;
  #acting = false;

  /**
   * @param {Box} box
   * @param {Row} row
   * @param {Asker} asker
   * @param {Settings} settings
   * @param {(failing: boolean) => void} report
   */
  constructor(box, row, asker, settings, report) {
    this.box = box;
    this.draft = box.draft;
    this.asker = asker;
    this.settings = settings;
    this.report = report;
    this.follower = new Follower(this.draft, asker, {
      caughtUp: () => this.#draw(),
      failed: () => report(true),
    });
    this.panel = new PhrasePanel(row.text, row.path, {
      pick: (number, side, event) => this.#click(number, side, event),
      choose: (option, event) => {
        this.#record("mouse", { time: event.timeStamp, origin: "accept" });
        this.#choose(option, event.timeStamp);
      },
    });
    row.element.append(this.panel.element);
    this.follower.follow();
  }

  /** The source of the picked phrase. */
  get source() {
    return this.#picked?.translation.phrases[this.#picked.number].source;
  }

  close() {
    this.#drop();
    this.follower.closed = true;
    this.panel.element.remove();
  }

  /**
   * @param {string} key
   * @returns {Claim | undefined}
   */
  claim(key) {
    const menu = this.#picked?.menu;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (this.#picked && step) return { role: "acceptance", act: () => this.#browse(step) };
    if (this.#picked && key === "Escape") return { role: "command", act: () => this.#drop() };
    if (this.#picked && key === "Enter") {
      return { role: "acceptance", act: (time) => menu && this.#choose(menu.chosen, time) };
    }
    if (key === "Enter") return { role: "command", act: () => this.#retranslate() };
    const finders = {
      Tab: () => this.follower.neighbour(1),
      "Shift+Tab": () => this.follower.neighbour(-1),
      "Alt+ArrowDown": () => this.draft.caret,
      "Alt+ArrowUp": () => this.#suggested,
    };
    const find = /** @type {Record<string, () => Stretch | undefined>} */ (finders)[key];
    return find && { role: "navigation", act: (time) => this.#pickByKey(find, time) };
  }

  /** @param {string} origin */
  changed(origin) {
    if (this.#acting) return;
    if (origin === "caret") return this.#picked && this.#drop();
    this.#takePick();
    // Undoing a revision also releases its phrase.
    const earlier = this.draft.translations.findLast((each) => each.text === this.draft.text);
    if (earlier && origin === "undo")
      [this.follower.base, this.#acted] = [{ translation: earlier }, undefined];
    this.#drop();
    this.follower.follow();
  }

  /** Where the phrase that the engine doubts most stands, if it is to be marked. */
  get #suggested() {
    const { latest } = this.follower;
    if (!this.settings.suggest_picks) return undefined;
    return latest?.translation.phrases[latest.suggested ?? -1]?.target;
  }

  /**
   * @param {() => Stretch | undefined} find
   * @param {number} time
   */
  async #pickByKey(find, time) {
    if (!(await this.#isCurrent())) return;
    const stretch = find();
    if (stretch) this.#pick("target", stretch, { time, origin: "key" });
  }

  /**
   * @param {number} number
   * @param {Side} side
   * @param {PointerEvent} event
   */
  #click(number, side, event) {
    const time = event.timeStamp;
    this.#record("mouse", { time, origin: "pick" });
    this.box.textarea.focus({ preventScroll: true });
    const picked = this.#picked;
    const translation = (picked ?? this.follower.latest)?.translation;
    if (translation?.text !== this.draft.text || this.box.composing) return;
    const ends = [number, picked && event.shiftKey ? picked.number : number].flatMap(
      (each) => translation.phrases[each][side],
    );
    this.#pick(side, [Math.min(...ends), Math.max(...ends)], { time, origin: side });
  }

  /**
   * @param {Side} side
   * @param {Stretch} span
   * @param {{time: number, origin: string}} cause
   */
  async #pick(side, span, cause) {
    const { translation } = /** @type {Phrases} */ (this.follower.latest);
    this.#drop();
    const number = translation.phrases.findIndex((each) => `${each[side]}` === `${span}`);
    const seq = this.#record("pick", { ...cause, offset: span[0], end: span[1] });
    const suggestion = `${this.#suggested}`;
    /** @type {(translation: Translation, number: number) => Picked} */
    const select = (translation, number) => {
      const { target } = translation.phrases[number];
      this.#picked = { seq, translation, number, suggested: `${target}` === suggestion };
      this.#act(() => this.box.select(...target));
      this.#draw();
      return this.#picked;
    };
    // Whoever types at once should find the phrase selected, without waiting for its options.
    if (number >= 0) select(translation, number);

    const answer = await this.#await("pick", { translation, side, span });
    if (!answer) return;
    const picked = select(answer.translation, answer.picked);
    const { source, target } = picked.translation.phrases[picked.number];
    const options = answer.options.map((/** @type {[string, Change]} */ [wording]) => wording);
    const shown = this.#record("options", {
      ref: seq,
      offset: target[0],
      end: target[1],
      detail: { source, options },
    });
    picked.menu = { seq: shown, options: answer.options, chosen: 0 };
    this.#draw();
  }

  /** @param {number} step */
  #browse(step) {
    const menu = this.#picked?.menu;
    if (!menu) return;
    const count = menu.options.length + 1;
    menu.chosen = (menu.chosen + step + count) % count;
    this.#draw();
  }

  /**
   * @param {number} option One past the last keeps the phrase as it is.
   * @param {number} time
   */
  #choose(option, time) {
    const picked = this.#picked;
    if (!picked?.menu || this.box.composing) return;
    const change = picked.menu.options[option]?.[1];
    const cause = { time, origin: "accept", ref: picked.menu.seq };
    if (change) this.#act(() => this.box.put(...change, cause));
    else {
      const phrases = picked.translation.phrases.map((each, number) =>
        number === picked.number ? { ...each, state: /** @type {const} */ ("revised") } : each,
      );
      picked.translation = { ...picked.translation, phrases };
    }
    this.#takePick();
    this.#cycle(change ? "option" : "keep", change && option + 1);
  }

  async #retranslate() {
    if (!(await this.#isCurrent())) return;
    const { phrases } = /** @type {Phrases} */ (this.follower.latest).translation;
    if (phrases.some((each) => each.state === "revised")) this.#cycle("typed");
  }

  /**
   * @param {string} origin
   * @param {number} [rank] Of the option that was chosen.
   */
  #cycle(origin, rank) {
    const { seq: ref, suggested, translation, number } = this.#acted ?? {};
    const source = `${translation?.phrases[number ?? 0].source}`;
    this.#drop();
    this.follower.settled = this.#await("revise", this.follower.base).then(
      (/** @type {Phrases} */ answer) => {
        if (!answer) return this.follower.follow();
        const { translation, changes } = answer;
        const caret = translation.phrases.find((each) => `${each.source}` === source)?.target[1];
        this.#act(() => {
          for (const change of changes.toReversed()) this.box.put(...change, { origin: "system" });
          if (caret !== undefined) this.box.select(caret, caret);
        });
        this.#record("cycle", { origin, ref, detail: { rank, suggested, translation } });
        this.#acted = undefined;
        this.follower.startFrom(answer);
        this.#draw();
      },
    );
  }

  /** From now on, changes are put down to the picked phrase where they can be. */
  #takePick() {
    if (!this.#picked) return;
    this.#acted = this.#picked;
    this.follower.base = { translation: this.#picked.translation, picked: this.#picked.number };
  }

  /** Waits for the phrases, and says whether the participant has done nothing else meanwhile. */
  async #isCurrent() {
    const turn = this.#turn;
    await this.follower.settled;
    if (!this.follower.isCurrent) await this.follower.follow();
    return turn === this.#turn && this.follower.isCurrent;
  }

  /**
   * Ask for something that the participant waits for.
   * @param {string} call
   * @param {object} body
   * @returns {Promise<any>} Nothing if it failed, or is no longer wanted.
   */
  async #await(call, body) {
    const [turn, { text }] = [this.#turn, this.draft];
    this.#record("ask", { offset: this.draft.caret[0] });
    this.#awaited = true;
    try {
      const answer = await this.asker.ask(call, { ...body, text });
      if (turn !== this.#turn) return;
      this.#awaited = this.#failed = false;
      return answer;
    } catch (error) {
      if (turn !== this.#turn) return;
      this.#awaited = false;
      this.#failed = true;
      this.#record("failure", { origin: blame(error) });
      this.report(true);
    }
  }

  /** Give up the pick, and any answer that is awaited. */
  #drop() {
    this.#turn++;
    if (this.#awaited) this.#record("dismiss", {});
    this.#awaited = false;
    if (!this.#picked) return;
    this.#picked = undefined;
    this.#draw();
  }

  #draw() {
    const picked = this.#picked;
    const translation = (picked ?? this.follower.latest)?.translation;
    if (!translation || this.follower.closed) return;
    const suggestion = `${this.#suggested}`;
    const suggested = translation.phrases.findIndex((each) => `${each.target}` === suggestion);
    this.panel.draw(translation, { picked: picked?.number, suggested });
    if (picked?.menu) {
      const own = under(translation.text, translation.phrases[picked.number].target);
      const wordings = picked.menu.options.map(([wording]) => wording);
      this.panel.offer(picked.number, [...wordings, own], picked.menu.chosen);
    }
    this.report(this.#failed);
  }

  /** @param {() => void} change Of the box, which is then not taken for the participant's. */
  #act(change) {
    // The browser edits whatever has the focus, which may have gone to an aid since the question.
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    this.#acting = true;
    this.box.textarea.focus({ preventScroll: true });
    change();
    focused.focus({ preventScroll: true });
    this.#acting = false;
  }

  /**
   * @param {string} kind
   * @param {import("./types.js").EventFields} fields
   */
  #record(kind, fields) {
    return this.box.recorder.record(kind, { field: "target", ...fields });
  }
}

/** A text in which a run of words is picked, by mouse or by keys. */

import { element } from "../dom.js";

/** @import { Language } from "../types.js" */
/** @import { Token } from "./types.js" */

export class Picker {
  /** @type {[anchor: number, head: number] | undefined} Places among the tokens. */
  #run;

  /**
   * @param {string} id
   * @param {string} text
   * @param {Token[]} tokens
   * @param {Language} language
   * @param {() => void} picked
   */
  constructor(id, text, tokens, language, picked) {
    this.points = [...text];
    this.tokens = tokens;
    this.picked = picked;
    this.forwards = language.dir === "rtl" ? "ArrowLeft" : "ArrowRight";
    this.words = tokens.map((token, n) =>
      element("span", { id: `${id}-${n}`, role: "option" }, this.slice(...token)),
    );
    const parts = this.words.flatMap((word, n) => [
      this.slice(tokens[n - 1]?.[1] ?? 0, tokens[n][0]),
      word,
    ]);
    const role = { role: "listbox", "aria-multiselectable": "true", tabindex: 0 };
    this.element = element("div", { class: "picker", ...role }, ...parts);
    this.element.ariaOrientation = "horizontal";
    this.element.addEventListener("keydown", (event) => this.#noteKey(event));
    for (const [n, word] of this.words.entries()) {
      // A finger has no Shift, so its second tap extends the run.
      word.addEventListener("pointerdown", (event) => {
        this.#pick(n, event.shiftKey || event.pointerType === "touch");
      });
      word.addEventListener("pointerenter", (event) => {
        if (event.buttons === 1 && this.#run) this.#pick(n, true);
      });
    }
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  slice(start, end) {
    return this.points.slice(start, end).join("");
  }

  /** @returns {Token | undefined} */
  get span() {
    const run = this.#run;
    return run && [this.tokens[Math.min(...run)][0], this.tokens[Math.max(...run)][1]];
  }

  clear() {
    this.#run = undefined;
    this.#draw();
  }

  /** @param {Token[]} spans Those that are marked already. */
  mark(spans) {
    for (const [n, word] of this.words.entries()) {
      word.className = spans.some((span) => this.#within(n, span)) ? "mark major" : "";
    }
  }

  /** @param {KeyboardEvent} event */
  #noteKey(event) {
    const [last, head] = [this.tokens.length - 1, this.#run?.[1]];
    let next = { Home: 0, End: last }[event.key];
    if (event.key === this.forwards) next = Math.min(last, (head ?? -1) + 1);
    else if (/^Arrow(Left|Right)$/.test(event.key)) next = Math.max(0, (head ?? last + 1) - 1);
    if (next === undefined || last < 0 || event.altKey) return;
    event.preventDefault();
    this.#pick(next, event.shiftKey);
  }

  /**
   * @param {number} head
   * @param {boolean} extending
   */
  #pick(head, extending) {
    this.#run = [extending && this.#run ? this.#run[0] : head, head];
    this.#draw();
    this.picked();
  }

  #draw() {
    const { span } = this;
    this.words.forEach((word, n) => (word.ariaSelected = `${this.#within(n, span)}`));
    const head = this.#run ? this.words[this.#run[1]].id : "";
    this.element.setAttribute("aria-activedescendant", head);
  }

  /**
   * @param {number} place
   * @param {Token} [span]
   */
  #within(place, span) {
    return Boolean(span && span[0] <= this.tokens[place][0] && this.tokens[place][1] <= span[1]);
  }
}

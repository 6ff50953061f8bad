/** One segment of a document on the page: its source, and beside it the box or the translation. */

import { element } from "./dom.js";
import { tagsOf } from "./draft.js";
import { runs } from "./marks.js";
import { matchPanel } from "./match.js";
import { say } from "./words.js";

/** @import { Match, Path, Span, Term } from "./types.js" */

export class Row {
  /** @type {Span[]} The researcher's marks on the source, which show only while it is open. */
  marks = [];
  /** @type {Term[]} The glossary's. */
  terms = [];
  /** @type {Span[]} */
  termMarks = [];
  /** @type {Match | null | undefined} A memory's match, which also shows only then. */
  match;
  /** @type {HTMLElement | undefined} */
  #panel;
  #drawn = "";

  /**
   * @param {number} number
   * @param {string} text
   * @param {Path} path
   */
  constructor(number, text, path) {
    this.number = number;
    this.text = text;
    this.path = path;
    this.source = element("div", { id: `source-${number}`, class: "source", ...path.source }, text);
    this.target = element("div", { class: "target" });
    const label = element("div", { class: "number" }, `${number}`);
    this.element = element("li", { class: "row" }, label, this.source, this.target);
  }

  /** @param {...HTMLElement} editor */
  open(...editor) {
    this.element.className = "row open";
    this.element.ariaCurrent = "step";
    this.target.replaceChildren(...editor);
    if (this.match !== undefined) {
      this.element.append((this.#panel ??= matchPanel(this.match, this.path)));
    }
    this.highlight();
    this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {object} state
   * @param {string} state.translation
   * @param {boolean} state.done
   * @param {(event: MouseEvent) => void} [state.reopen] If it may be opened.
   */
  close({ translation, done, reopen }) {
    this.element.className = done ? "row done" : "row";
    this.element.ariaCurrent = null;
    this.#panel?.remove();
    this.#drawSource([]);
    const text = element("span", this.path.target, translation);
    if (!reopen) return this.target.replaceChildren(text);
    const label = element("span", { class: "unseen" }, say("reopen", { number: this.number }));
    const opener = element("button", { type: "button", class: "reopen" }, label, text);
    opener.addEventListener("click", (event) => event.detail <= 1 && reopen(event));
    this.target.replaceChildren(opener);
  }

  /** @param {[number, number]} [word] */
  highlight(word) {
    const marks = [...this.marks, ...this.termMarks];
    this.#drawSource(word ? [[...word, "aligned"], ...marks] : marks);
  }

  /** The page opts out of the browser's translation, but a participant can overrule that. */
  translatedByBrowser() {
    const marked = document.documentElement.matches(".translated-ltr, .translated-rtl");
    return marked || this.source.textContent !== this.text;
  }

  /** @param {Span[]} spans */
  #drawSource(spans) {
    if (spans.join() === this.#drawn) return;
    this.#drawn = spans.join();
    this.source.replaceChildren(...runs([...this.text], tagsOf(this.text, spans)));
  }
}

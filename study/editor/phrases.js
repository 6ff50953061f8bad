/** The translation in phrases, each below its source, and the options of the one that is picked. */

import { element } from "./dom.js";
import { announce } from "./frame.js";
import { say } from "./words.js";

/** @import { Path } from "./types.js" */

/**
 * The shapes of engines/revising/interface.py.
 * @typedef {[start: number, end: number]} Stretch
 * @typedef {"source" | "target"} Side
 * @typedef {{source: Stretch, target: Stretch, state: "open" | "revised" | "kept"}} Phrase
 * @typedef {{text: string, phrases: Phrase[]}} Translation
 */

/**
 * @param {string} text
 * @param {Stretch} stretch In code points.
 */
export function under(text, stretch) {
  return [...text].slice(...stretch).join("");
}

export class PhrasePanel {
  /**
   * @param {string} source
   * @param {Pick<Path, "source" | "target">} languages
   * @param {object} listener
   * @param {(number: number, side: Side, event: PointerEvent) => void} listener.pick
   * @param {(option: number, event: PointerEvent) => void} listener.choose
   */
  constructor(source, languages, listener) {
    this.source = source;
    this.languages = languages;
    this.listener = listener;
    const { dir } = languages.target;
    this.list = element("ol", { dir, "aria-label": say("phrases") });
    this.menu = element("div", { class: "popup dropdown", role: "listbox", dir, hidden: true });
    this.menu.ariaLabel = say("suggestions");
    this.element = element("div", { class: "phrases" }, this.list, this.menu);
    this.element.addEventListener("mousedown", (event) => event.preventDefault()); // Keep the focus.
  }

  /**
   * @param {Translation} translation
   * @param {{picked?: number, suggested?: number}} marked
   */
  draw({ text, phrases }, { picked, suggested }) {
    const items = phrases.map((phrase, number) => {
      /** @type {(side: Side, words: string) => HTMLElement} */
      const half = (side, words) => {
        const made = element("span", { class: `of-${side}`, ...this.languages[side] }, words);
        return onPress(made, (event) => this.listener.pick(number, side, event));
      };
      const look = number === suggested ? "suggested" : phrase.state;
      return element(
        "li",
        { class: look, title: look !== "open" && say(`phrase_${look}`) },
        half("source", under(this.source, phrase.source)),
        half("target", under(text, phrase.target)),
      );
    });
    if (picked !== undefined) items[picked].ariaCurrent = "true";
    this.list.replaceChildren(...items);
    this.menu.hidden = true;
  }

  /**
   * @param {number} picked
   * @param {string[]} wordings The last is the one that it has.
   * @param {number} chosen
   */
  offer(picked, wordings, chosen) {
    const { menu } = this;
    const rows = wordings.map((wording, number) => {
      const own = number === wordings.length - 1;
      const row = element(
        "div",
        { role: "option", "aria-selected": `${number === chosen}` },
        element("span", this.languages.target, wording),
        own && element("small", {}, say("keep_phrase")),
      );
      return onPress(row, (event) => this.listener.choose(number, event));
    });
    menu.replaceChildren(...rows);
    menu.hidden = false;

    const item = /** @type {HTMLElement} */ (this.list.children[picked]);
    const flush = menu.dir === "rtl" ? item.offsetWidth - menu.offsetWidth : 0;
    const room = this.element.offsetWidth - menu.offsetWidth;
    menu.style.left = `${Math.max(0, Math.min(item.offsetLeft + flush, room))}px`;
    menu.style.top = `${item.offsetTop + item.offsetHeight + 4}px`;
    const hidden = menu.getBoundingClientRect().bottom - innerHeight;
    if (hidden > 0) scrollBy(0, hidden + 8);
    announce(`${item.firstChild?.textContent}: ${rows[chosen].innerText}`);
  }
}

/**
 * On the press and not the click, since an answer may draw the panel again between the two.
 * @param {HTMLElement} target
 * @param {(event: PointerEvent) => void} action
 */
function onPress(target, action) {
  target.addEventListener("pointerdown", (event) => event.button === 0 && action(event));
  return target;
}

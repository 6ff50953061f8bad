/** The ways in which a suggestion shows: as ghost text, or in a box that floats by the caret. */

import { element } from "./dom.js";
import { runs } from "./marks.js";
import { say } from "./words.js";

/** @import { Box } from "./box.js" */
/** @import { Tag } from "./draft.js" */
/** @import { Settings, Shown } from "./types.js" */

/** @typedef {{option: number, length: number}} Choice What the next key would take. */

/**
 * The engine's marks, for each character from the caret on.
 * @param {Shown} shown
 * @returns {Tag[]}
 */
export function tagsOfShown(shown) {
  /** @type {Tag[]} */
  const tags = Array.from(shown.written ?? shown.options[0] ?? "", () => ({}));
  for (const { start, end, kind, source } of shown.marks) {
    for (const tag of tags.slice(start, end)) {
      if (source) tag.source = source;
      else tag.look = kind;
    }
  }
  return tags;
}

export class Display {
  /**
   * @param {Box} box
   * @param {Settings} settings
   * @param {(option: number, time: number) => void} clicked
   */
  constructor(box, settings, clicked) {
    this.box = box;
    this.settings = settings;
    this.popup = element("div", {
      id: "options",
      class: settings.display === "dropdown" ? "popup dropdown" : "popup",
      role: "listbox",
      "aria-label": say("suggestions"),
      hidden: true,
    });
    this.popup.addEventListener("mousedown", (event) => {
      event.preventDefault(); // The box keeps the focus.
      const target = /** @type {Node} */ (event.target);
      const option = [...this.popup.children].findIndex((child) => child.contains(target));
      if (option >= 0 && event.button === 0) clicked(option, event.timeStamp);
    });
    box.element.append(this.popup);
    box.textarea.ariaAutoComplete = settings.display === "dropdown" ? "list" : "inline";
    box.textarea.setAttribute("aria-controls", this.popup.id);
  }

  clear() {
    this.popup.hidden = true;
    this.box.textarea.removeAttribute("aria-activedescendant");
    this.box.draw();
  }

  /**
   * @param {Shown} shown
   * @param {Choice} choice
   */
  show(shown, choice) {
    const { display } = this.settings;
    const { points, caret } = this.box.draft;
    this.clear();
    if (!shown.options.length || display === "inline") return;
    const drawn = shown.options.map((option, number) => {
      const [text, tags] = [[...option], number === 0 ? tagsOfShown(shown) : []];
      const length = number === choice.option ? choice.length : 0;
      const next = element("span", { class: "next" }, ...runs(text.slice(0, length), tags));
      return [next, ...runs(text.slice(length), tags.slice(length))];
    });
    // In the middle of the text, a ghost would lie on top of what follows.
    if (display === "ghost" && caret[1] === points.length) {
      this.box.draw(element("span", { class: `ghost ${this.settings.tab}` }, ...drawn[0]));
    } else {
      const whole = drawn.map((text, number) =>
        /^\s/.test(shown.options[number]) ? text : [shown.stem, ...text],
      );
      this.#float(whole, choice.option);
    }
  }

  /**
   * @param {(Node | string)[][]} drawn
   * @param {number} current
   */
  #float(drawn, current) {
    const numbered = this.settings.display === "dropdown";
    const rows = drawn.map((text, number) =>
      element(
        "div",
        { id: `option-${number}`, role: "option", "aria-selected": `${number === current}` },
        numbered && element("kbd", { "aria-hidden": "true" }, `${number + 1}`),
        element("span", {}, ...text),
      ),
    );
    this.popup.replaceChildren(...rows);
    this.popup.hidden = false;
    if (numbered) this.box.textarea.setAttribute("aria-activedescendant", rows[current].id);

    const { anchor, element: frame } = this.box;
    const [caret, box] = [anchor.getBoundingClientRect(), frame.getBoundingClientRect()];
    const width = this.popup.offsetWidth;
    const left = caret.left - box.left - (frame.dir === "rtl" ? width - 12 : 12);
    this.popup.style.left = `${Math.max(0, Math.min(left, box.width - width))}px`;
    // Where the continuation stands in the box, the lines below are still to be read.
    const top = this.settings.in_box ? caret.top - this.popup.offsetHeight - 6 : caret.bottom + 6;
    this.popup.style.top = `${top - box.top}px`;
  }
}

/** What the engine can be asked: options for the source's phrases, and other wordings. */

import { element } from "./dom.js";
import { replacing, wordAt } from "./fitting.js";
import { remark, statusLine, tool } from "./tool.js";

/** @import { Aids, Tool } from "./aids.js" */

/** @typedef {{start: number, end: number, options: string[]}} Phrase */

/**
 * @param {Aids} aids
 * @returns {Tool}
 */
export function options(aids) {
  const { row, path, asker } = aids;
  const [status, list] = [statusLine(), element("div", { class: "entries" })];
  /** @type {HTMLElement | undefined} */
  let last;

  /**
   * @param {Phrase} phrase
   * @param {number} ref
   */
  function card({ start, end, options }, ref) {
    const name = [...row.text].slice(start, end).join("");
    const made = element(
      "div",
      { class: "entry", role: "group", "aria-label": name },
      element("b", path.source, name),
      ...options.map((text) => aids.choice(text, { origin: "options", ref })),
    );
    made.addEventListener("focusin", (event) => {
      last = /** @type {HTMLElement} */ (event.target);
      row.highlight([start, end]);
    });
    made.addEventListener("focusout", () => row.highlight());
    return made;
  }

  return {
    element: tool("options", status, list),
    async enter(shown) {
      if (shown && last) return last.focus();
      /** @returns {Promise<{phrases: Phrase[]}>} */
      const send = () => asker.ask("options", {});
      last = undefined;
      list.replaceChildren();
      const found = await aids.query("options", {}, status, send);
      const cards = found?.phrases.map((phrase) => card(phrase, found.seq));
      if (cards) aids.present(list, cards.length ? cards : [remark("aid_nothing")]);
    },
  };
}

/**
 * @param {Aids} aids
 * @returns {Tool}
 */
export function wordings(aids) {
  const { box, path, asker } = aids;
  const [status, list] = [statusLine(), element("div", { class: "entry" })];
  return {
    element: tool("wordings", list, status),
    async enter() {
      const [start, end] = wordAt(box.draft);
      const { points } = box.draft;
      const text = points.slice(start, end).join("");
      if (!text) return aids.present(list, [remark("wordings_select")]);
      const name = element("b", path.target, text);
      list.replaceChildren(name);
      /** @returns {Promise<{wordings: string[]}>} */
      const send = () =>
        asker.ask("wordings", { text: points.join("").toWellFormed(), start, end });
      const found = await aids.query("wordings", { text, offset: start, end }, status, send);
      if (!found) return;
      const choices = found.wordings.map((wording) => {
        const fit = () => replacing(box.draft, points, [start, end], wording);
        const made = aids.taker(wording, { origin: "wordings", ref: found.seq }, fit);
        made.addEventListener("click", () => aids.dismiss());
        return Object.assign(made, path.target);
      });
      aids.present(list, [name, ...(choices.length ? choices : [remark("aid_nothing")])]);
    },
  };
}

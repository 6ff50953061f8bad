/** The reviews that are answered on a scale: ratings, and a preference with a tie in its middle. */

import { element } from "../dom.js";
import { Question } from "../form.js";
import { say } from "../words.js";
import { passage, surroundings } from "./passages.js";

/** @import { Answer, Item, Path } from "../types.js" */
/** @import { Asking, Card, Review } from "./types.js" */

const PREFERENCES = ["first", "tie", "second"];

/**
 * @param {Pick<Item, "id" | "type"> & Partial<Item>} item Its wording is under `review_<id>`.
 * @param {number} index
 * @param {unknown} given
 */
function question(item, index, given) {
  const plain = { options: [], ends: null, min: null, max: null, step: null, show_if: {} };
  const own = { text: say(`review_${item.id}`), points: item.options?.length ?? 0, required: true };
  return new Question({ ...plain, ...own, ...item }, index, /** @type {Answer} */ (given ?? null));
}

/**
 * @param {Card} card
 * @param {Path} path
 * @param {HTMLElement[]} translations
 * @param {Question[]} questions
 * @returns {Omit<Asking, "answers">}
 */
function onScales(card, path, translations, questions) {
  const inputs = questions.map((each) => [...each.element.querySelectorAll("input")]);
  const source = card.source && passage("review_source", card.source, path.source);
  const texts = element("div", { class: "passages" }, source, ...translations);
  const more = element("div", { class: "passages more" }, ...surroundings(card, path));
  return {
    elements: [texts, more, ...questions.map((each) => each.element)],
    complain() {
      const [missing] = questions.filter((each) => each.complain());
      missing?.element.querySelector("input")?.focus();
      return Boolean(missing);
    },
    // A digit answers the scale that has the focus, and hands the focus to the next.
    press(digit) {
      const focused = questions.findIndex((each) => each.element.contains(document.activeElement));
      const here = Math.max(0, focused);
      const chosen = inputs[here][digit - 1];
      if (!chosen) return;
      chosen.click();
      const next = inputs[here + 1] ?? [chosen];
      (next.find((input) => input.checked) ?? next[0]).focus({ preventScroll: true });
    },
  };
}

/**
 * @param {Card} card
 * @param {Review} review
 * @param {Record<string, unknown>} given
 * @param {Path} path
 * @returns {Asking}
 */
export function askRatings(card, { scales = [], points = 0 }, given, path) {
  const questions = scales.map((id, index) => {
    const options = Array.from({ length: points }, (_, n) => `${n + 1} ${say(`${id}_${n + 1}`)}`);
    return question({ id, type: "likert", options }, index, given[id]);
  });
  const translation = passage("review_translation", card.texts[0], path.target);
  return {
    ...onScales(card, path, [translation], questions),
    answers: () => Object.fromEntries(questions.map((q) => [q.item.id, q.control.answer()])),
  };
}

/**
 * @param {Card} card
 * @param {Review} _
 * @param {Record<string, unknown>} given
 * @param {Path} path
 * @returns {Asking}
 */
export function askPreference(card, _, given, path) {
  const options = PREFERENCES.map((name) => say(`prefer_${name}`));
  const point = PREFERENCES.indexOf(`${given.preference}`) + 1 || null;
  const asked = question({ id: "preference", type: "likert", options }, 0, point);
  const translations = ["review_first", "review_second"].map((heading, index) =>
    passage(heading, card.texts[index], path.target),
  );
  return {
    ...onScales(card, path, translations, [asked]),
    answers: () => ({ preference: PREFERENCES[Number(asked.control.answer()) - 1] ?? null }),
  };
}

/** @param {Record<string, unknown>} given */
export function askComment(given) {
  const asked = question({ id: "comment", type: "text", required: false }, 9, given.comment);
  return { element: asked.element, answers: () => ({ comment: asked.control.answer() }) };
}

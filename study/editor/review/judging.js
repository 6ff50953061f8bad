/** One card that is judged. Answers are recorded as they change, so a reload loses none. */

import { button, element } from "../dom.js";
import { confirmKeys, hintList, keycaps } from "../hints.js";
import { modifiersOf, nameOf } from "../keys.js";
import { say } from "../words.js";
import { markErrors } from "./errors.js";
import { askComment, askPreference, askRatings } from "./scales.js";

/** @import { Hint } from "../hints.js" */
/** @import { Session } from "./review.js" */
/** @import { Card, Review } from "./types.js" */

/** A comment is recorded whole, so not at every key. */
const GATHER_MS = 500;

/**
 * @param {Review} review
 * @returns {Hint[]}
 */
export function keyHints({ kind, points }) {
  if (kind === "revision") return [];
  if (kind !== "errors") return [[[`1…${points ?? 3}`], "hint_choose"]];
  return [
    [["←", "→"], "hint_pick_word"],
    [[say("key_shift"), "←", "→"], "hint_pick_more"],
    [[say("key_enter")], "hint_classify"],
  ];
}

/**
 * @param {HTMLElement} screen
 * @param {Card} card
 * @param {Review} review
 * @param {boolean} mayGoBack
 * @param {Session} session
 * @returns {Promise<number>} 1 to go on, or -1 to go back.
 */
export function judge(screen, card, review, mayGoBack, { path, place, recorder }) {
  /** @type {Record<string, unknown>} */
  const given = (place.answers[card.number] ??= {});
  const ask = { rating: askRatings, preference: askPreference, errors: markErrors };
  const asking = ask[/** @type {keyof typeof ask} */ (review.kind)](card, review, given, path);
  const comment = review.comments ? askComment(given) : undefined;
  const answers = () => ({ ...asking.answers(), ...comment?.answers() });
  const listening = new AbortController();
  /** @type {PromiseWithResolvers<number>} */
  const { promise, resolve } = Promise.withResolvers();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function recordChanges() {
    clearTimeout(timer);
    timer = undefined;
    for (const [field, value] of Object.entries(answers())) {
      if (JSON.stringify(value) === JSON.stringify(given[field] ?? null)) continue;
      given[field] = value;
      recorder.record("answer", { field, detail: { value } });
    }
  }

  /** @param {number} move */
  function end(move) {
    if (move > 0 && asking.complain()) return;
    recordChanges();
    if (move > 0) recorder.record("submit", { field: review.kind, detail: { answers: answers() } });
    else recorder.record("leave", { origin: "move" });
    recorder.segment = recorder.visit = undefined;
    recorder.beforeClosing.delete(recordChanges);
    recorder.outbox.send();
    listening.abort();
    resolve(move);
  }

  /** @param {KeyboardEvent} event */
  function noteKey(event) {
    // Held down, a key would judge card after card unread.
    if (event.repeat || event.isComposing || document.querySelector("dialog[open]")) return;
    const key = nameOf(event, modifiersOf(event));
    // By its place, since some keyboards need Shift for a digit.
    const digit = /^(?:Shift\+)?.$/.test(key) && /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
    if (key === "Control+Enter") end(1);
    else if (digit && !(event.target instanceof HTMLTextAreaElement)) asking.press?.(Number(digit));
    else return;
    event.preventDefault();
  }

  const action = element("span");
  const confirm = button("", () => end(1));
  confirm.append(action, element("span", { "aria-hidden": "true" }, ...keycaps(confirmKeys())));
  const name = () => (action.textContent = say(asking.action?.() ?? "confirm"));
  const back = mayGoBack && button(say("back"), () => end(-1), "quiet");
  const buttons = element("div", { class: "buttons" }, back, confirm);
  const controls = element("div", { class: "controls" }, hintList(keyHints(review)), buttons);
  const parts = [...asking.elements, comment?.element, controls];
  screen.append(element("div", { class: "card form" }, ...parts));
  screen.addEventListener("input", (event) => {
    if (event.target instanceof HTMLTextAreaElement) timer ??= setTimeout(recordChanges, GATHER_MS);
    else recordChanges();
    name();
  });
  document.addEventListener("keydown", noteKey, { signal: listening.signal });
  name();
  asking.first?.focus({ preventScroll: true });

  recorder.segment = card.number;
  recorder.visit = recorder.seq + 1;
  recorder.record("open");
  recorder.beforeClosing.add(recordChanges);
  return promise;
}

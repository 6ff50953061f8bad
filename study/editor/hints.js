/** The keys that work in a condition, for the briefing and below the box. */

import { element } from "./dom.js";
import { APPLE } from "./keys.js";
import { say } from "./words.js";

/** @import { Settings } from "./types.js" */

/** @typedef {[keys: string[], words: string]} Hint */

/**
 * @param {Settings} settings
 * @returns {Hint[]}
 */
export function suggestionHints({ display, in_box: inBox, tab, rejection }) {
  if (display === "none") return [];
  const word = inBox ? "hint_step" : "hint_word";
  /** @type {Hint[]} */
  const hints = [[[say("key_tab")], tab === "selects" ? "hint_select" : word]];
  if (display !== "inline") hints.push([[say("key_enter")], "hint_all"]);
  if (display === "dropdown") hints.push([["↑", "↓"], "hint_choose"]);
  if (rejection) hints.push([[say("key_alt"), "↓"], "reject"]);
  return hints;
}

/**
 * @param {Settings} settings
 * @returns {Hint[]}
 */
export function allHints(settings) {
  const hints = suggestionHints(settings);
  if (settings.display === "dropdown") {
    hints.push([[say(APPLE ? "key_control" : "key_alt"), "1…9"], "hint_number"]);
  }
  if (hints.length) hints.push([[say("key_escape")], "hint_dismiss"]);
  hints.push([confirmKeys(), "hint_confirm"]);
  if (settings.go_back) hints.push([[say("key_page_up"), say("key_page_down")], "hint_move"]);
  return hints;
}

export function confirmKeys() {
  return [APPLE ? "⌘" : say("key_control"), say("key_enter")];
}

/** @param {string[]} keys */
export function keycaps(keys) {
  return keys.map((key) => element("kbd", {}, key));
}

/** @param {Hint[]} hints */
export function hintList(hints) {
  const rows = hints.map(([keys, words]) =>
    element("div", {}, element("dt", {}, ...keycaps(keys)), element("dd", {}, say(words))),
  );
  return element("dl", { class: "hints" }, ...rows);
}

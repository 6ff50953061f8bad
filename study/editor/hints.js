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
export function suggestionHints({ display, in_box: inBox, tab, alternatives, rejection }) {
  if (display === "none") return [];
  let [onTab, onEnter] = inBox ? ["hint_step", "hint_step_all"] : ["hint_word", "hint_all"];
  if (tab === "selects") [onTab, onEnter] = ["hint_select", "hint_selection"];
  /** @type {Hint[]} */
  const hints = [[[say("key_tab")], onTab]];
  if (display !== "inline") hints.push([[say("key_enter")], onEnter]);
  if (alternatives > 1) hints.push([["↑", "↓"], "hint_choose"]);
  if (rejection) hints.push([[say("key_alt"), "↓"], "reject"]);
  return hints;
}

/**
 * @param {Settings} settings
 * @returns {Hint[]}
 */
export function allHints(settings) {
  const hints = suggestionHints(settings);
  if (settings.alternatives > 1) {
    const modifier = say(APPLE ? "key_control" : "key_alt");
    hints.push([[modifier, `1…${settings.alternatives}`], "hint_number"]);
  }
  hints.push([[say("key_escape")], hints.length ? "hint_dismiss" : "hint_leave"]);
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

/** The keys that work in a condition, for the briefing and below the box. */

import { element } from "./dom.js";
import { APPLE } from "./keys.js";
import { say } from "./words.js";

/** @import { AidSettings, Settings } from "./types.js" */

/** @typedef {[keys: string[], words: string]} Hint */

/** With Ctrl. Browsers leave these to the page. */
export const AID_KEYS = {
  terms: "G",
  add_term: "D",
  concordance: "K",
  options: "O",
  wordings: "E",
  assistant: "I",
};

/** @param {AidSettings} [aids] */
export function toolsOf(aids) {
  const names = /** @type {(keyof typeof AID_KEYS)[]} */ (Object.keys(AID_KEYS));
  return names.filter((name) =>
    name === "add_term" ? aids?.shelf != null : aids?.names.includes(name),
  );
}

/** @param {keyof typeof AID_KEYS} name */
export function aidKeys(name) {
  return [commandKey(), AID_KEYS[name]];
}

/**
 * @param {Settings} settings
 * @returns {Hint[]}
 */
export function suggestionHints(settings) {
  const { display, in_box: inBox, tab, alternatives, rejection } = settings;
  if (settings.pick_revise) {
    return [
      [[say("key_tab")], "hint_pick"],
      [[say("key_enter")], "hint_retranslate"],
    ];
  }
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
  if (settings.pick_revise) {
    hints.push([["↑", "↓"], "hint_choose"]);
    hints.push([[say("key_shift"), say("key_tab")], "hint_pick_earlier"]);
    hints.push([[say("key_alt"), "↓"], "hint_pick_selection"]);
    if (settings.suggest_picks) hints.push([[say("key_alt"), "↑"], "hint_pick_suggested"]);
  }
  for (const name of toolsOf(settings.aids)) hints.push([aidKeys(name), `hint_${name}`]);
  const escape = settings.display !== "none" ? "hint_dismiss" : "hint_leave";
  hints.push([[say("key_escape")], settings.pick_revise ? "hint_drop_pick" : escape]);
  hints.push([confirmKeys(), "hint_confirm"]);
  if (settings.go_back) hints.push([[say("key_page_up"), say("key_page_down")], "hint_move"]);
  return hints;
}

export function confirmKeys() {
  return [commandKey(), say("key_enter")];
}

function commandKey() {
  return APPLE ? "⌘" : say("key_control");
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

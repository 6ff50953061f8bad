/** The parts that every aid is made of. */

import { element } from "./dom.js";
import { say } from "./words.js";

/**
 * @param {string} aid
 * @param {...HTMLElement} content
 */
export function tool(aid, ...content) {
  const attributes = { class: `tool ${aid}`, "data-aid": aid, tabindex: -1 };
  return element("section", { ...attributes, "aria-label": say(`aid_${aid}`) }, ...content);
}

export function statusLine() {
  return element("p", { class: "status", role: "status" });
}

/** @param {string} key */
export function remark(key) {
  return element("p", { class: "status" }, say(key));
}

/**
 * @param {string} label A key of the wording.
 * @param {number} maxlength
 */
export function line(label, maxlength) {
  const plain = { autocomplete: "off", spellcheck: "false", dir: "auto", maxlength };
  return element("input", { ...plain, "aria-label": say(label), placeholder: say(label) });
}

/** @param {HTMLInputElement} input */
export function written(input) {
  return input.value.trim().toWellFormed();
}

/**
 * @param {string} label A key of the wording, for the button that Enter stands for.
 * @param {() => void} send
 * @param {HTMLElement[]} fields
 * @param {...HTMLElement} buttons
 */
export function form(label, send, fields, ...buttons) {
  const submit = element("button", { class: "quiet" }, say(label));
  const made = element("form", {}, ...fields, submit, ...buttons);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  return made;
}

/** What surrounds every step: the title, the progress, the state of the connection. */

import { element, part } from "./dom.js";
import { say, useWords } from "./words.js";

/** @import { Welcome } from "./types.js" */

/** A blip that mends itself should not disturb the work being timed. */
const PATIENCE_MS = 2500;

/** @type {number | undefined} */
let troubleSince;
let ended = false;

/** @param {Welcome} welcome */
export function dress(welcome) {
  useWords(welcome.words);
  Object.assign(document.documentElement, welcome.language);
  document.title = part("title").textContent = welcome.title;
  part("progress").ariaLabel = say("progress");
  part("saved").textContent = say("saved");
}

/**
 * @param {number} done
 * @param {number} total
 */
export function showProgress(done, total) {
  part("progress").setAttribute("value", `${done / total}`);
  part("saved").hidden = false;
}

/** @param {string | null} trouble The wording's key for what is wrong, if anything is. */
export function showTrouble(trouble) {
  troubleSince = trouble ? (troubleSince ?? Date.now()) : undefined;
  const lasting = trouble !== "offline" || Date.now() - (troubleSince ?? 0) > PATIENCE_MS;
  const message = trouble && lasting ? say(trouble) : "";
  if (part("trouble").textContent !== message) part("trouble").textContent = message;
  document.body.classList.toggle("unsaved", message !== "");
}

/**
 * Replace the step on show, and lead a screen reader to its start.
 * @param {HTMLElement} screen
 */
export function show(screen) {
  if (ended) return;
  screen.tabIndex = -1;
  part("screen").replaceChildren(screen);
  announce("");
  window.scrollTo(0, 0);
  screen.focus({ preventScroll: true });
}

/**
 * End the page load with a message that no step can replace.
 * @param {string} key
 * @param {...HTMLElement} actions
 */
export function showEnding(key, ...actions) {
  const row = element("div", { class: "actions" }, ...actions);
  show(element("section", { class: "sheet" }, element("p", { class: "lead" }, say(key)), row));
  ended = true;
  part("footer").replaceChildren();
  part("saved").hidden = true;
}

/** @param {string} text For screen readers only. */
export function announce(text) {
  part("announcer").textContent = text;
}

/** Marking errors: pick words, say what kind of error they are, and how grave. */

import { button, element } from "../dom.js";
import { announce } from "../frame.js";
import { say } from "../words.js";
import { passage, surroundings } from "./passages.js";
import { Picker } from "./picker.js";

/** @import { Path } from "../types.js" */
/** @import { Asking, Card, Fault, Named, Review, Side } from "./types.js" */

/** @type {Side[]} What is left out can be marked only in the source. */
const SIDES = ["source", "target"];
const HEADINGS = { source: "review_source", target: "review_translation" };

/**
 * @param {Card} card
 * @param {Review} review
 * @param {Record<string, unknown>} given
 * @param {Path} path
 * @returns {Asking}
 */
export function markErrors(card, { categories = [], severities = [] }, given, path) {
  let faults = /** @type {Fault[]} */ (given.errors ?? []);
  /** @type {Side | undefined} Where words are picked and not yet classified. */
  let pending;
  const pickers = { source: picker("source"), target: picker("target") };
  const menu = categoryMenu(categories);
  const message = element("p", { class: "message", role: "alert" });
  const list = element("ul", { class: "faults" });
  const grades = severities.map(([name, label]) => button(label, () => add(name), "quiet"));
  const cancel = button(say("errors_cancel"), letGo, "link");
  const tools = element("div", { class: "classify" }, menu, ...grades, cancel);
  const help = element("p", { class: "help" }, say("errors_help"));
  const marking = element("div", { class: "marking" }, help, tools, message, list);
  const texts = element(
    "div",
    { class: "passages" },
    ...SIDES.map((side) => passage(HEADINGS[side], pickers[side].element, path[side])),
  );
  for (const part of [texts, marking]) part.addEventListener("keydown", noteKey);
  draw();

  /** @param {Side} side */
  function picker(side) {
    const text = side === "source" ? (card.source ?? "") : card.texts[0];
    const made = new Picker(side, text, card.tokens?.[side] ?? [], path[side], () => pick(side));
    made.element.ariaLabel = say(HEADINGS[side]);
    return made;
  }

  /** @param {Side} [side] */
  function pick(side) {
    pending = side;
    for (const other of SIDES) if (other !== side) pickers[other].clear();
    message.textContent = "";
    tools.classList.toggle("ready", Boolean(side));
  }

  /** @param {KeyboardEvent} event */
  function noteKey(event) {
    const inText = event.currentTarget === texts;
    if (event.key === "Enter" && inText && pending && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      menu.focus();
    } else if (event.key === "Escape") letGo();
  }

  function letGo() {
    if (pending) pickers[pending].element.focus();
    pick();
  }

  /** @param {string} severity */
  function add(severity) {
    const [side, span] = [pending, pending && pickers[pending].span];
    if (!side || !span) return tell("errors_pick_first", pickers.target.element);
    if (!menu.value) return tell("errors_category_first", menu);
    const fault = { side, start: span[0], end: span[1], category: menu.value, severity };
    // The same words in the same category are one error, whose severity is being corrected.
    const others = faults.filter(
      (each) => JSON.stringify({ ...each, severity }) !== JSON.stringify(fault),
    );
    menu.value = "";
    pick();
    announce(describe(fault).join(", "));
    change([...others, fault]);
  }

  /** @param {Fault[]} changed */
  function change(changed) {
    faults = changed;
    draw();
    pickers.target.element.focus();
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /**
   * @param {string} key
   * @param {HTMLElement} control
   */
  function tell(key, control) {
    message.textContent = say(key);
    control.focus();
  }

  /** @param {Fault} fault */
  function describe({ side, start, end, category, severity }) {
    const labels = new Map(categories.flatMap(([, names]) => names));
    const words = pickers[side].slice(start, end);
    return [words, labels.get(category), new Map(severities).get(severity)];
  }

  function draw() {
    for (const side of SIDES) {
      const own = faults.filter((fault) => fault.side === side);
      pickers[side].mark(own.map(({ start, end }) => [start, end]));
    }
    const rows = faults.map((fault) => {
      const [words, category, severity] = describe(fault);
      const without = () => change(faults.filter((each) => each !== fault));
      return element(
        "li",
        {},
        element("bdi", { class: "words", ...path[fault.side] }, words),
        element("span", {}, category),
        element("span", {}, severity),
        button(say("errors_remove"), without, "link"),
      );
    });
    list.replaceChildren(...rows);
  }

  const more = element("div", { class: "passages more" }, ...surroundings(card, path));
  return {
    elements: [texts, more, marking],
    first: pickers.target.element,
    answers: () => ({ errors: faults }),
    action: () => (faults.length ? "confirm" : "errors_none"),
    complain() {
      if (pending) tell("errors_unfinished", menu);
      return Boolean(pending);
    },
  };
}

/** @param {[group: string, categories: Named[]][]} categories */
function categoryMenu(categories) {
  const groups = categories.flatMap(([label, names]) => {
    const options = names.map(([value, text]) => element("option", { value }, text));
    return /** @type {HTMLElement[]} */ (
      label ? [element("optgroup", { label }, ...options)] : options
    );
  });
  const prompt = element("option", { value: "" }, say("errors_category"));
  return element("select", { "aria-label": say("errors_category") }, prompt, ...groups);
}

/** The controls for each type of questionnaire item. All are the browser's own. */

import { element } from "./dom.js";
import { say } from "./words.js";

/** @import { Answer, Item } from "./types.js" */

/**
 * @typedef {object} Control
 * @property {HTMLElement} element It sends an `input` event when the answer changes.
 * @property {() => Answer} answer
 * @property {() => string | undefined} [problem] With what has been entered.
 */

/** @typedef {(item: Item, id: string, given: Answer) => Control} MakeControl */

/**
 * @param {Item["ends"]} ends
 * @param {HTMLElement} scale
 */
function withEnds(ends, scale) {
  const labels = ends?.map((label) => element("span", { dir: "auto" }, label)) ?? [];
  const row = ends && element("div", { class: "ends", "aria-hidden": "true" }, ...labels);
  return element("div", {}, scale, row);
}

/**
 * @param {"radio" | "checkbox"} type
 * @param {string} name
 * @param {string[]} labels
 * @param {(index: number) => boolean} checked
 */
function choices(type, name, labels, checked) {
  const inputs = labels.map((_, index) =>
    element("input", { type, name, checked: checked(index) }),
  );
  const rows = inputs.map((input, index) =>
    element("label", {}, input, element("span", { dir: "auto" }, labels[index])),
  );
  return { inputs, rows };
}

/** @type {MakeControl} */
function likert(item, id, given) {
  const numbers = Array.from({ length: item.points }, (_, index) => `${index + 1}`);
  const labels = item.options.length ? item.options : numbers;
  const { inputs, rows } = choices("radio", id, labels, (index) => given === index + 1);
  if (item.ends) {
    inputs[0].ariaLabel = `${labels[0]}: ${item.ends[0]}`;
    inputs[item.points - 1].ariaLabel = `${labels[item.points - 1]}: ${item.ends[1]}`;
  }
  return {
    element: withEnds(
      item.ends,
      element("div", { class: item.options.length ? "scale worded" : "scale" }, ...rows),
    ),
    answer: () => inputs.findIndex((input) => input.checked) + 1 || null,
  };
}

/** @type {MakeControl} */
function choice({ type, options }, id, given) {
  const several = type === "multiple";
  const isGiven = (/** @type {number} */ index) => [given].flat().includes(options[index]);
  const { inputs, rows } = choices(several ? "checkbox" : "radio", id, options, isGiven);
  const help = several && element("p", { class: "help" }, say("choose_all"));
  return {
    element: element("div", { class: "choices" }, help, ...rows),
    answer: () => {
      const chosen = options.filter((_, index) => inputs[index].checked);
      if (!chosen.length) return null;
      return several ? chosen : chosen[0];
    },
  };
}

/**
 * Options are ranked by choosing them in order, so that no order stands there as a default.
 * @type {MakeControl}
 */
function ranking({ options }, id, given) {
  let ranked = Array.isArray(given) ? given : [];
  const { inputs, rows } = choices("checkbox", id, options, (n) => ranked.includes(options[n]));
  const ranks = rows.map((row) => row.appendChild(element("b", { class: "rank" })));
  const number = () => {
    ranks.forEach((rank, n) => (rank.textContent = `${ranked.indexOf(options[n]) + 1 || ""}`));
  };
  for (const [index, input] of inputs.entries()) {
    input.addEventListener("input", () => {
      ranked = ranked.filter((option) => option !== options[index]);
      if (input.checked) ranked.push(options[index]);
      number();
    });
  }
  number();
  const help = element("p", { class: "help" }, say("rank_help"));
  return {
    element: element("div", { class: "choices ranking" }, help, ...rows),
    answer: () => (ranked.length ? ranked : null),
    problem: () => (ranked.length % options.length ? say("rank_all") : undefined),
  };
}

/**
 * A slider has no answer, and shows no thumb, until it is touched.
 * @type {MakeControl}
 */
function slider(item, id, given) {
  const { min, max, step, ends } = item;
  // Left to the browser, the hidden thumb starts at 50 on any scale, and the arrow keys with it.
  const value = (Number(min) + Number(max)) / 2;
  const input = element("input", { type: "range", min, max, step, value, "aria-labelledby": id });
  input.ariaDescription = ends?.join(" – ") ?? null;
  const shown = element("output", { "aria-hidden": "true" });
  const touch = () => {
    input.classList.add("touched");
    shown.value = input.value;
  };
  if (typeof given === "number") {
    input.valueAsNumber = given;
    touch();
  }
  input.addEventListener("input", touch);
  // A click on the middle, where the hidden thumb lies, changes no value and sends no event.
  input.addEventListener("click", () => input.dispatchEvent(new Event("input", { bubbles: true })));
  const help = element("p", { class: "help" }, say("slider_help"));
  const line = element("div", { class: "slider" }, shown, input);
  return {
    element: element("div", {}, help, withEnds(ends ?? [`${min}`, `${max}`], line)),
    answer: () => (shown.value ? input.valueAsNumber : null),
  };
}

/**
 * A text field, since the browser's number field can turn "2,5" into 25.
 * @type {MakeControl}
 */
function number({ min, max, step }, id, given) {
  const input = element("input", { type: "text", inputmode: "decimal", maxlength: 30 });
  input.setAttribute("aria-labelledby", id);
  input.value = `${given ?? ""}`;
  const written = () => input.value.normalize("NFKC").trim();
  // Whether "1,500" is one and a half depends on who wrote it.
  const clear = () =>
    /^-?\d*[.,]?\d+$/.test(written()) && !/^-?[1-9]\d{0,2}[.,]\d{3}$/.test(written());
  const answer = () => (clear() ? Number(written().replace(",", ".")) : null);
  const problem = () => {
    const value = answer();
    if (value === null) return written() ? say("not_a_number") : undefined;
    if (min !== null && value < min) return say("at_least", { number: min });
    if (max !== null && value > max) return say("at_most", { number: max });
    const steps = step ? (value - (min ?? 0)) / step : 0;
    const between = Math.abs(steps - Math.round(steps)) > 1e-9;
    return step && between ? say("in_steps", { number: step }) : undefined;
  };
  return { element: input, answer, problem };
}

/** @type {MakeControl} */
function text(_, id, given) {
  const box = element("textarea", { rows: 3, maxlength: 10_000, dir: "auto" });
  box.setAttribute("aria-labelledby", id);
  box.value = `${given ?? ""}`;
  return { element: box, answer: () => (box.value.trim() ? box.value : null) };
}

/** @type {Record<Item["type"], MakeControl>} */
export const CONTROLS = { likert, single: choice, multiple: choice, ranking, slider, number, text };

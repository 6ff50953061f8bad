/** A questionnaire on the page. Answers are recorded as they change, so a reload loses none. */

import { button, element, prose } from "./dom.js";
import { show } from "./frame.js";
import { CONTROLS } from "./items.js";
import { say } from "./words.js";

/** @import { Recorder } from "./recorder.js" */
/** @import { Answer, Form, Item } from "./types.js" */

/** A free text is recorded whole, so not at every key. */
const GATHER_MS = 500;

export class Question {
  /**
   * @param {Item} item
   * @param {number} index
   * @param {Answer} given
   */
  constructor(item, index, given) {
    const id = `item-${index}`;
    this.item = item;
    this.recorded = JSON.stringify(given);
    this.control = CONTROLS[item.type](item, id, given);
    this.message = element("p", { id: `${id}-message`, class: "message", role: "alert" });
    const optional = !item.required && element("small", {}, ` ${say("optional")}`);
    const legend = element("legend", { id, dir: "auto" }, item.text, optional);
    const described = { "aria-describedby": this.message.id };
    this.element = element("fieldset", described, legend, this.control.element, this.message);
    this.element.addEventListener("input", () => (this.message.textContent = ""));
  }

  /** Say what is wrong with the answer, and whether anything is. */
  complain() {
    const missing = this.item.required && this.control.answer() === null;
    this.message.textContent = this.control.problem?.() ?? (missing ? say("required") : "");
    return this.message.textContent !== "";
  }
}

/**
 * Hide the items whose `show_if` is not met, and give the answers to the others.
 * @param {Question[]} questions
 */
function shownAnswers(questions) {
  /** @type {Map<string, Answer>} */
  const answers = new Map();
  for (const { item, element: fieldset, control } of questions) {
    fieldset.hidden = !Object.entries(item.show_if).every(([other, wanted]) =>
      [answers.get(other) ?? []].flat().some((answer) => wanted.includes(`${answer}`)),
    );
    if (!fieldset.hidden) answers.set(item.id, control.answer());
  }
  return Object.fromEntries(answers);
}

/**
 * @param {Form} form
 * @param {Record<string, Answer>} given In an earlier page load.
 * @param {Recorder} recorder
 * @returns {Promise<void>} When it has been submitted.
 */
export function askForm(form, given, recorder) {
  const earlier = new Map(Object.entries(given));
  const questions = form.items.map(
    (item, n) => new Question(item, n, earlier.get(item.id) ?? null),
  );
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const recordChanges = () => {
    clearTimeout(timer);
    timer = undefined;
    for (const question of questions) {
      const value = question.control.answer();
      if (JSON.stringify(value) === question.recorded) continue;
      question.recorded = JSON.stringify(value);
      recorder.record("answer", { field: question.item.id, detail: { value } });
    }
  };
  recorder.beforeClosing.add(recordChanges);

  return new Promise((resolve) => {
    const submit = () => {
      const answers = shownAnswers(questions);
      const [wrong] = questions.filter((each) => !each.element.hidden && each.complain());
      const field = wrong?.element.querySelector("input, textarea");
      if (field instanceof HTMLElement) return field.focus();
      recordChanges();
      recorder.beforeClosing.delete(recordChanges);
      recorder.record("submit", { field: form.name, detail: { answers } });
      resolve();
    };
    const screen = element(
      "section",
      { class: "sheet form" },
      element("h1", { dir: "auto" }, form.title || say("questions")),
      prose(form.html),
      ...questions.map((question) => question.element),
      element("div", { class: "actions" }, button(say("continue"), submit)),
    );
    screen.addEventListener("input", () => {
      shownAnswers(questions);
      timer ??= setTimeout(recordChanges, GATHER_MS);
    });
    shownAnswers(questions);
    show(screen);
  });
}

/** A task: a document on the page, and its segments opened one after another. */

import { button, element } from "./dom.js";
import { Draft } from "./draft.js";
import { askForm } from "./form.js";
import { show } from "./frame.js";
import { Row } from "./row.js";
import { Visit } from "./visit.js";
import { say } from "./words.js";

/** @import { Recorder } from "./recorder.js" */
/** @import { Path, Place, Task } from "./types.js" */

export class TaskScreen {
  /** @type {Visit | undefined} */
  #visit;
  /** @type {(next: number) => void} Opens a segment while none is open. */
  #reopen = () => {};

  /**
   * @param {Pick<Task, "settings" | "segments" | "form">} task
   * @param {object} document
   * @param {string} document.heading
   * @param {string[]} document.sources
   * @param {Record<number, string>} document.translations From earlier tasks; this one adds its own.
   * @param {{path: Path, place: Place, recorder: Recorder}} session
   */
  constructor(task, { heading, sources, translations }, { path, place, recorder }) {
    this.task = task;
    this.translations = translations;
    this.path = path;
    this.place = place;
    this.recorder = recorder;
    this.rows = sources.map((source, index) => new Row(index + 1, source, path));
    /** @type {Map<number, Draft>} */
    this.drafts = new Map();
    for (const { number, start, marks, source_marks: sourceMarks, match, terms } of task.segments) {
      this.drafts.set(number, new Draft(start, marks, place.drafts[number]));
      this.rows[number - 1].marks = sourceMarks;
      this.rows[number - 1].match = match;
      this.rows[number - 1].terms = terms ?? [];
    }
    this.count = element("span", { class: "count" });
    this.ending = element("div", { class: "ending" });
    this.element = element(
      "section",
      { class: "task" },
      element("div", { class: "task-head" }, element("h1", {}, heading), this.count),
      element("ol", { class: "rows" }, ...this.rows.map((row) => row.element)),
      this.ending,
    );
  }

  /** Resolves when every segment is confirmed and the participant has moved on. */
  async run() {
    const { settings, segments } = this.task;
    const unfinished = this.place.open_segment;
    let next = unfinished !== null && this.drafts.has(unfinished) ? unfinished : undefined;
    for (;;) {
      await this.#askAboutSegments();
      next ??= this.#firstUndone();
      if (next === undefined && settings.go_back) next = await this.#review();
      if (next === undefined) break;
      next = await this.#open(next);
    }
    for (const { number } of segments) this.translations[number] = this.#draft(number).text;
  }

  /**
   * @param {number} number
   * @returns {Promise<number | undefined>} The segment that the participant chose to go to.
   */
  async #open(number) {
    // A page restored in a background tab would start the clock with nobody looking.
    while (document.hidden) {
      await new Promise((resolve) => {
        document.addEventListener("visibilitychange", resolve, { once: true });
      });
    }
    this.#draw(number);
    const { path, recorder } = this;
    return new Promise((ended) => {
      this.#visit = new Visit(this.rows[number - 1], this.#draft(number), {
        path,
        recorder,
        settings: this.task.settings,
        neighbour: (direction) =>
          this.#mayOpen(number + direction) ? number + direction : undefined,
        ended,
      });
    }).finally(() => (this.#visit = undefined));
  }

  /**
   * With all confirmed, a last look in which no segment is open.
   * @returns {Promise<number | undefined>}
   */
  #review() {
    const last = Math.max(...this.drafts.keys());
    this.#draw(last);
    return new Promise((resolve) => {
      this.#reopen = resolve;
      const finish = button(say("finish_task"), () => resolve(undefined));
      finish.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
      this.ending.replaceChildren(element("p", {}, say("all_confirmed")), finish);
      finish.focus();
    });
  }

  async #askAboutSegments() {
    const { form } = this.task;
    const { submitted, answers } = this.place;
    for (const [number, draft] of form ? this.drafts : []) {
      if (!form || draft.confirmed === null || submitted.includes(number)) continue;
      this.recorder.segment = number;
      await askForm(form, answers[number] ?? {}, this.recorder);
      this.recorder.segment = undefined;
      submitted.push(number);
    }
  }

  /** @param {number} current */
  #draw(current) {
    const { context } = this.task.settings;
    const reach = { document: Infinity, source: Infinity, neighbours: 1, none: 0 }[context];
    const frontier = this.#frontier();
    for (const row of this.rows) {
      const draft = this.drafts.get(row.number);
      // A draft that has not been opened holds MT, and reading that early would hide time.
      const text = draft?.opened ? draft.text : (this.translations[row.number] ?? "");
      row.element.hidden = Math.abs(row.number - current) > reach;
      row.close({
        translation: context === "source" ? "" : text,
        done: draft?.done ?? row.number in this.translations,
        reopen: this.#mayOpen(row.number, frontier) ? (e) => this.#go(row.number, e) : undefined,
      });
    }
    const done = [...this.drafts.values()].filter((draft) => draft.done).length;
    this.count.textContent = say("confirmed_count", { done, total: this.drafts.size });
    this.ending.replaceChildren();
    if (!this.element.isConnected) show(this.element);
  }

  /**
   * @param {number} number
   * @param {MouseEvent} event
   */
  #go(number, event) {
    if (this.#visit) this.#visit.leave(number, event.timeStamp);
    else this.#reopen(number);
  }

  /**
   * @param {number} number
   * @param {number} frontier
   */
  #mayOpen(number, frontier = this.#frontier()) {
    return this.task.settings.go_back && this.drafts.has(number) && number <= frontier;
  }

  /** The first segment never confirmed. Nobody can skip ahead of it. */
  #frontier() {
    return [...this.drafts].find(([, draft]) => draft.confirmed === null)?.[0] ?? Infinity;
  }

  #firstUndone() {
    return [...this.drafts].find(([, draft]) => !draft.done)?.[0];
  }

  /** @param {number} number */
  #draft(number) {
    return /** @type {Draft} */ (this.drafts.get(number));
  }
}

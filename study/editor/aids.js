/** The aids below an open segment: opening them, recording their use, and taking text from them. */

import { blame } from "./asking.js";
import { assistant } from "./assistant.js";
import { concordance } from "./concordance.js";
import { button, element } from "./dom.js";
import { fitted, trimmed } from "./fitting.js";
import { announce } from "./frame.js";
import { AID_KEYS, aidKeys, keycaps, toolsOf } from "./hints.js";
import { modifiersOf, nameOf, pressOf, roleOf } from "./keys.js";
import { options, wordings } from "./options.js";
import { aidOf } from "./recorder.js";
import { Terms } from "./terms.js";
import { say } from "./words.js";

/** @import { Claim } from "./box.js" */
/** @import { AidSettings, EventFields } from "./types.js" */
/** @import { Visit } from "./visit.js" */

/**
 * @typedef {object} Tool
 * @property {HTMLElement} element Its `data-aid` names the aid in events.
 * @property {(shown: boolean) => void} enter Takes the focus. Told whether it was on show already.
 */

/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowUp: -1, ArrowRight: 1, ArrowLeft: -1 };

export class Aids {
  /** @type {Map<string, Tool>} */
  #tools = new Map();
  /** @type {Record<string, number>} Each aid's newest query. */
  #latest = {};
  #inSource = "";
  #listening = new AbortController();

  /**
   * @param {Visit} visit
   * @param {AidSettings} settings
   */
  constructor({ row, box, recorder, asker, surroundings }, settings) {
    this.row = row;
    this.box = box;
    this.recorder = recorder;
    this.asker = asker;
    this.path = surroundings.path;
    this.panel = element("div", { class: "panel" });
    const terms = new Terms(this, settings);
    const makers = { add_term: () => terms.form(), concordance, options, wordings, assistant };
    const bar = element("div", { class: "tools" });
    for (const name of toolsOf(settings)) {
      if (name === "terms") this.#tools.set(name, terms);
      else bar.append(this.#opener(name, makers[name](this)));
    }
    this.element = element("div", { class: "aids" }, terms.element, bar, this.panel);
    row.element.append(this.element);
    this.reveal();

    const { signal } = this.#listening;
    document.addEventListener("keydown", (event) => this.#noteKey(event), { signal });
    document.addEventListener("selectionchange", () => this.#noteSelection(), { signal });
    box.textarea.addEventListener("focus", () => (this.#inSource = ""), { signal });
    this.element.addEventListener("pointerdown", (event) => {
      const field = aidOf(event.target);
      if (field) recorder.record("mouse", { time: event.timeStamp, field, origin: "click" });
    });
  }

  get closed() {
    return this.#listening.signal.aborted;
  }

  close() {
    this.#listening.abort();
    this.element.remove();
  }

  /**
   * @param {string} key
   * @returns {Claim | undefined}
   */
  claim(key) {
    const [name] = Object.entries(AID_KEYS).find(([, own]) => key === `Control+${own}`) ?? [];
    const tool = this.#tools.get(name ?? "");
    return tool && { role: "command", act: () => this.#open(tool) };
  }

  /** What is selected in the source, and what in the box, each without the spaces around it. */
  selection() {
    const { points, caret } = this.box.draft;
    const range = trimmed(points, caret);
    return { source: this.#inSource, target: points.slice(...range).join(""), range };
  }

  /**
   * Ask an aid, recording the question and the answer. Gives nothing if the answer is not to show.
   * @template {Record<string, unknown>} Answer
   * @param {string} aid
   * @param {EventFields} question
   * @param {HTMLElement} status Where to say that it takes time, or has failed.
   * @param {() => Promise<Answer>} send
   * @returns {Promise<Answer & {seq: number} | undefined>}
   */
  async query(aid, question, status, send) {
    const { recorder, asker } = this;
    const ref = (this.#latest[aid] = recorder.record("query", { field: aid, ...question }));
    status.textContent = say("aid_waiting");
    const answer = await send().catch((error) => /** @type {Error} */ (error));
    const unseen = this.closed || this.#latest[aid] !== ref;
    const outcome =
      answer instanceof Error
        ? { origin: blame(answer) }
        : { origin: unseen ? "unseen" : "shown", detail: { ...answer } };
    const place = { ...asker.place, visit: asker.visit };
    const seq = recorder.record("result", { ...place, field: aid, ref, ...outcome });
    if (unseen) return undefined;
    status.textContent = answer instanceof Error ? say("aid_failed") : "";
    return answer instanceof Error ? undefined : { ...answer, seq };
  }

  /**
   * A button that puts its text at the caret, or in the place of the selection.
   * @param {string} text
   * @param {EventFields} cause
   */
  choice(text, cause) {
    const made = this.taker(text, cause, () => fitted(this.box.draft, text));
    Object.assign(made, this.path.target);
    return made;
  }

  /**
   * @param {string} label
   * @param {EventFields} cause
   * @param {() => import("./fitting.js").Fit} fit Asked when the button is pressed.
   */
  taker(label, cause, fit) {
    const made = button(label, (event) => {
      const { start, end, text } = fit();
      this.toBox();
      this.box.put(start, end, text, { ...cause, time: event.timeStamp });
    });
    made.className = "choice";
    return made;
  }

  /**
   * Show new content in a tool, and lead to it unless the participant has gone elsewhere.
   * @param {HTMLElement} holder
   * @param {HTMLElement[]} content
   */
  present(holder, content) {
    const tool = /** @type {HTMLElement} */ (holder.closest("[data-aid]"));
    const { activeElement } = document;
    const waiting = activeElement === tool || holder.contains(activeElement);
    if (waiting) tool.focus();
    holder.replaceChildren(...content);
    if (tool.contains(document.activeElement)) this.reveal();
    if (waiting) choicesIn(holder)[0]?.focus();
    announce(holder.innerText.slice(0, 300));
  }

  reveal() {
    this.row.element.scrollIntoView({ block: "nearest" });
  }

  toBox() {
    this.box.textarea.focus();
    this.recorder.noteFocus();
  }

  dismiss() {
    this.toBox();
    this.panel.replaceChildren();
  }

  /**
   * @param {keyof typeof AID_KEYS} name
   * @param {Tool} tool
   */
  #opener(name, tool) {
    this.#tools.set(name, tool);
    const close = button("×", () => this.dismiss(), "link");
    close.ariaLabel = close.title = say("aid_close");
    tool.element.prepend(element("h2", {}, say(`aid_${name}`)));
    tool.element.append(close);
    const opener = button(say(`aid_${name}`), () => this.#open(tool), "quiet");
    opener.append(element("span", { "aria-hidden": "true" }, ...keycaps(aidKeys(name))));
    opener.addEventListener("mousedown", (event) => {
      event.preventDefault(); // Keep the selection.
      const field = tool.element.dataset.aid;
      this.recorder.record("mouse", { time: event.timeStamp, field, origin: "click" });
    });
    return opener;
  }

  /** @param {Tool} tool */
  #open(tool) {
    this.box.noteCaret();
    this.#noteSelection();
    const shown = tool.element.isConnected;
    if (!shown) this.panel.replaceChildren(tool.element);
    this.reveal();
    tool.element.focus();
    this.recorder.noteFocus();
    tool.enter(shown);
  }

  #noteSelection() {
    const selection = getSelection();
    if (document.activeElement?.matches("textarea, input") || !selection?.rangeCount) return;
    if (selection.getRangeAt(0).intersectsNode(this.row.source)) {
      const text = `${selection}`.trim();
      this.#inSource = this.row.text.includes(text) ? text : "";
    }
  }

  /** @param {KeyboardEvent} event */
  #noteKey(event) {
    if (event.target === this.box.textarea) return;
    const [field, role] = [aidOf(event.target), roleOf(event)];
    if (field) this.recorder.record("key", { ...pressOf(event), field, origin: role });
    if (role === "composition" || event.target instanceof HTMLDialogElement) return;
    const claim = this.claim(nameOf(event, modifiersOf(event)));
    if (claim) claim.act(event.timeStamp);
    else if (field && event.key === "Escape") this.dismiss();
    else if (!field || !moveAmongChoices(event)) return;
    event.preventDefault();
  }
}

/** @param {Element | null} holder */
function choicesIn(holder) {
  return /** @type {HTMLElement[]} */ ([...(holder?.querySelectorAll(".choice") ?? [])]);
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key was one that does.
 */
function moveAmongChoices(event) {
  const from = /** @type {HTMLElement} */ (event.target);
  const sideways = /Left|Right/.test(event.key);
  if (!(event.key in STEPS) || (sideways && from instanceof HTMLInputElement)) return false;
  let choices = choicesIn(from.closest("[data-aid]"));
  const column = sideways && from.closest(".options .entry");
  if (column) choices = choices.filter((each) => !each.previousElementSibling?.matches(".choice"));
  const step = STEPS[event.key] * (sideways && document.dir === "rtl" ? -1 : 1);
  const place = choices.indexOf(column ? choicesIn(column)[0] : from);
  choices.at(place < 0 ? Math.min(step, 0) : (place + step) % choices.length)?.focus();
  return choices.length > 0;
}

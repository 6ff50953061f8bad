/** The open segment's terms, from the glossary and from the participant. */

import { button, element } from "./dom.js";
import { announce } from "./frame.js";
import { aidKeys, keycaps } from "./hints.js";
import { ask } from "./server.js";
import { form, line, remark, tool, written } from "./tool.js";
import { say } from "./words.js";

/** @import { Aids, Tool } from "./aids.js" */
/** @import { AidSettings, Path, Term } from "./types.js" */

export const LONGEST_TERM = 200;

/**
 * The participant's own terms in this condition, which outlast the task.
 * @param {Path} path
 * @param {AidSettings} [settings]
 */
export function addedTerms({ place }, settings) {
  return settings?.shelf == null ? [] : (place.terms[settings.shelf] ??= []);
}

export class Terms {
  #asked = 0;

  /**
   * @param {Aids} aids
   * @param {AidSettings} settings
   */
  constructor(aids, settings) {
    this.aids = aids;
    this.added = addedTerms(aids.path, settings);
    this.list = element("div", { class: "entries" });
    const keys = element("span", { "aria-hidden": "true" }, ...keycaps(aidKeys("terms")));
    this.element = tool("terms", element("h2", {}, say("aid_terms"), keys), this.list);
    this.element.hidden = !settings.names.includes("terms");
    this.#draw([]);
    if (this.added.length) this.#findAdded();
  }

  enter() {
    const first = this.list.querySelector("button");
    if (first) first.focus();
    else this.aids.toBox();
  }

  /** @returns {Tool} */
  form() {
    const fields = [line("term_source", LONGEST_TERM), line("term_target", LONGEST_TERM)];
    const own = element("ul", { class: "own-terms" });
    const add = () => {
      const empty = fields.find((field) => !written(field));
      if (empty) return empty.focus();
      this.#keep(written(fields[0]), written(fields[1]));
      this.aids.dismiss();
      announce(say("term_added"));
    };
    const made = tool("terms", form("term_add", add, fields), own);
    made.ariaLabel = say("aid_add_term");
    const enter = () => {
      const { source, target } = this.aids.selection();
      fields[0].value = source.slice(0, LONGEST_TERM);
      fields[1].value = target.slice(0, LONGEST_TERM);
      fields[source ? 1 : 0].focus();
      own.replaceChildren(...this.added.map((pair) => this.#entry(pair, fields[0])));
    };
    return { element: made, enter };
  }

  /**
   * @param {[string, string]} pair
   * @param {HTMLElement} next What gets the focus once the term is removed.
   */
  #entry([term, translation], next) {
    const remove = () => {
      this.#keep(term, "");
      next.focus();
      entry.remove();
    };
    const [from, to] = [term, translation].map((text) => element("bdi", {}, text));
    const entry = element("li", {}, from, to, button(say("term_remove"), remove, "link"));
    return entry;
  }

  /**
   * @param {string} term
   * @param {string} translation Empty to remove it.
   */
  #keep(term, translation) {
    const others = this.added.filter(([other]) => other !== term);
    this.added.splice(0, Infinity, ...others);
    if (translation) this.added.push([term, translation]);
    this.aids.recorder.record("term", { field: "terms", text: term, inserted: translation });
    this.#findAdded();
  }

  /** The server knows a word's forms. While it is away, the glossary's terms are still there. */
  async #findAdded() {
    const turn = ++this.#asked;
    const body = { ...this.aids.asker.place, added: this.added };
    const found = await ask("terms", body).catch(() => undefined);
    if (found && turn === this.#asked && !this.aids.closed) this.#draw(found);
  }

  /** @param {Term[]} added */
  #draw(added) {
    const { row } = this.aids;
    const terms = [...row.terms, ...added].sort((one, other) => one.start - other.start);
    row.termMarks = terms.map(({ start, end }) => [start, end, "term"]);
    row.highlight();
    const cards = new Map(terms.map((term) => [`${added.includes(term)} ${term.term}`, term]));
    const hadFocus = this.element.contains(document.activeElement);
    this.list.replaceChildren(
      ...[...cards.values()].map((term) => this.#card(term, added.includes(term))),
    );
    if (!terms.length) this.list.append(remark("terms_none"));
    if (hadFocus) this.enter();
  }

  /**
   * @param {Term} term
   * @param {boolean} own
   */
  #card({ term, approved, forbidden, note }, own) {
    const { aids } = this;
    const struck = forbidden.map((text) =>
      element("span", { class: "forbidden" }, say("term_not"), " ", element("s", {}, text)),
    );
    return element(
      "div",
      { class: "entry", role: "group", "aria-label": term },
      element("b", aids.path.source, term),
      ...approved.map((text) => aids.choice(text, { origin: "terms" })),
      ...struck,
      (own || note !== "") && element("small", { dir: "auto" }, own ? say("term_own") : note),
    );
  }
}

/** The concordance: a phrase's sentences in a corpus, grouped by how each translates it. */

import { element } from "./dom.js";
import { tagsOf } from "./draft.js";
import { runs } from "./marks.js";
import { ask } from "./server.js";
import { LONGEST_TERM } from "./terms.js";
import { form, line, remark, statusLine, tool, written } from "./tool.js";
import { say } from "./words.js";

/** @import { Aids, Tool } from "./aids.js" */
/** @import { Language } from "./types.js" */

/**
 * @typedef {[number, number] | null} Hit
 * @typedef {{source: string, target: string, source_span: Hit, target_span: Hit}} Example
 * @typedef {{translation: string, share: number, examples: Example[]}} Group
 * @typedef {{side: "source" | "target", sentences: number, groups: Group[]}} Found
 */

/**
 * @param {Aids} aids
 * @returns {Tool}
 */
export function concordance(aids) {
  const input = line("concordance_query", LONGEST_TERM);
  const [status, results] = [statusLine(), element("div", { class: "results" })];

  async function search(side = "source") {
    const query = written(input);
    if (!query) return;
    /** @returns {Promise<Found>} */
    const send = () => ask("concordance", { ...aids.asker.place, query, side });
    results.replaceChildren();
    const found = await aids.query("concordance", { text: query }, status, send);
    if (!found) return;
    const groups = found.groups.map((each) => group(aids, each, found));
    aids.present(results, groups.length ? groups : [remark("aid_nothing")]);
    if (groups.length) status.textContent = say("concordance_count", { count: found.sentences });
  }

  return {
    element: tool("concordance", form("concordance_search", search, [input], status), results),
    enter() {
      const { source, target } = aids.selection();
      input.value = (source || target || input.value).slice(0, LONGEST_TERM);
      input.focus();
      input.select();
      if (source || target) search(source ? "source" : "target");
    },
  };
}

/**
 * @param {Aids} aids
 * @param {Group} group
 * @param {Found & {seq: number}} found
 */
function group(aids, { translation, share, examples }, { side, seq }) {
  const { source, target } = aids.path;
  const name =
    translation && side === "source"
      ? aids.choice(translation, { origin: "concordance", ref: seq })
      : element("b", { dir: "auto" }, translation || say("concordance_other"));
  const percent = element("small", {}, say("percent", { number: Math.round(share * 100) }));
  const sentences = examples.flatMap((each) => [
    sentence(each.source, each.source_span, source),
    sentence(each.target, each.target_span, target),
  ]);
  return element("div", { class: "group" }, element("div", {}, name, percent), ...sentences);
}

/**
 * @param {string} text
 * @param {Hit} hit
 * @param {Language} language
 */
function sentence(text, hit, language) {
  return element("p", language, ...runs([...text], tagsOf(text, hit ? [[...hit, "aligned"]] : [])));
}

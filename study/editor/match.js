/** A translation memory's match: its score, how its source differs, and its translation. */

import { element } from "./dom.js";
import { say } from "./words.js";

/** @import { Match, Path } from "./types.js" */

const TAGS = /** @type {const} */ ({ same: "span", removed: "del", added: "ins" });

/**
 * @param {Match | null} match
 * @param {Pick<Path, "source" | "target">} languages
 */
export function matchPanel(match, { source, target }) {
  const score = match ? say("match_score", { score: match.score }) : say("no_match");
  const panel = element("div", { class: "match" }, element("p", { class: "score" }, score));
  if (match) {
    const stretches = match.differences.flatMap(([kind, text]) => {
      const words = text.trimStart();
      return [text.slice(0, -words.length), element(TAGS[kind], {}, words)];
    });
    panel.append(element("p", source, ...stretches), element("p", target, match.target));
  }
  return panel;
}

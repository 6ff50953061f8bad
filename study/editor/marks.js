/** Drawing a text with its marks. */

import { element } from "./dom.js";

/** @import { Tag } from "./draft.js" */

/**
 * The text in runs, each in a span if it has a look.
 * @param {string[]} points
 * @param {Tag[]} tags
 * @param {boolean} [ownEdits] Whether to mark what the participant wrote.
 * @returns {(Node | string)[]}
 */
export function runs(points, tags, ownEdits = false) {
  /** @param {number} offset */
  const lookAt = (offset) => (ownEdits && tags[offset]?.own ? "own" : tags[offset]?.look);
  const drawn = [];
  for (let start = 0, end = 1; start < points.length; start = end++) {
    const look = lookAt(start);
    while (end < points.length && lookAt(end) === look) end++;
    const text = points.slice(start, end).join("");
    drawn.push(look ? element("span", { class: `mark ${look}` }, text) : text);
  }
  return drawn;
}

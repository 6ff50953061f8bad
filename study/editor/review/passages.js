/** The texts of a card, each under its heading. */

import { element } from "../dom.js";
import { say } from "../words.js";

/** @import { Language, Path } from "../types.js" */
/** @import { Card } from "./types.js" */

/**
 * @param {string} heading The wording's key.
 * @param {string | HTMLElement} text
 * @param {Language} language
 */
export function passage(heading, text, language) {
  const body = element("div", { class: "text", ...language }, text);
  return element("div", { class: `passage ${heading}` }, element("h2", {}, say(heading)), body);
}

/**
 * What the researcher lets the reviewer see besides the segment itself.
 * @param {Card} card
 * @param {Path} path
 */
export function surroundings({ before, after, reference }, path) {
  return [
    before && passage("review_before", before, path.source),
    after && passage("review_after", after, path.source),
    reference && passage("review_reference", reference, path.target),
  ].filter((each) => each instanceof HTMLElement);
}

/** Where text from an aid goes in the box. Offsets count code points. */

/** @import { Draft } from "./draft.js" */

/** @typedef {{start: number, end: number, text: string}} Fit */

const LETTER = /[\p{L}\p{N}\p{M}]/u;
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ー]/u;

/** @param {string | undefined} point */
const inSpacedWord = (point) => point !== undefined && LETTER.test(point) && !UNSPACED.test(point);

/**
 * A double click can select the space after a word too.
 * @param {string[]} points
 * @param {[number, number]} range
 * @returns {[number, number]}
 */
export function trimmed(points, [start, end]) {
  while (start < end && !points[start].trim()) start++;
  while (start < end && !points[end - 1].trim()) end--;
  return [start, end];
}

/**
 * The selection or, without one, the word at the caret.
 * @param {Draft} draft
 * @returns {[number, number]}
 */
export function wordAt({ text, points, caret }) {
  const range = trimmed(points, caret);
  if (range[0] < range[1]) return range;
  const words = new Intl.Segmenter(undefined, { granularity: "word" }).segment(text);
  let start = 0;
  for (const { segment, isWordLike } of words) {
    const end = start + [...segment].length;
    if (isWordLike && start <= caret[1] && caret[1] <= end) return [start, end];
    start = end;
  }
  return range;
}

/**
 * A phrase replaces the selection, completes a word that it starts with, or stands apart.
 * @param {Draft} draft
 * @param {string} phrase
 * @returns {Fit}
 */
export function fitted({ points, caret }, phrase) {
  const [start, end] = trimmed(points, caret);
  const letters = [...phrase];
  const following = inSpacedWord(points[end]) && inSpacedWord(letters.at(-1)) ? " " : "";
  let begun = start;
  while (start === end && inSpacedWord(points[begun - 1])) begun--;
  const typed = points.slice(begun, start).join("").toLowerCase();
  if (typed && phrase.toLowerCase().startsWith(typed)) {
    return { start, end, text: letters.slice(start - begun).join("") + following };
  }
  if (!points.slice(0, start).join("").trim() && phrase === phrase.toLowerCase()) {
    letters[0] = letters[0].toUpperCase();
  }
  const leading = inSpacedWord(points[start - 1]) && inSpacedWord(letters[0]) ? " " : "";
  return { start, end, text: leading + letters.join("") + following };
}

/**
 * Text in the place of a stretch that was asked about, which may have moved or gone since.
 * @param {Draft} draft
 * @param {string[]} asked The text as it was then.
 * @param {[number, number]} range
 * @param {string} text
 * @returns {Fit}
 */
export function replacing(draft, asked, [start, end], text) {
  if (draft.text.startsWith(asked.slice(0, end).join(""))) return { start, end, text };
  const [before, ...others] = draft.text.split(asked.slice(start, end).join(""));
  if (others.length !== 1) return fitted(draft, text);
  const moved = [...before].length;
  return { start: moved, end: moved + end - start, text };
}

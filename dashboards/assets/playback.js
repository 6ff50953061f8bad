/** What the box showed at each step of a replay. playback.py writes the steps. */

/**
 * @typedef {object} Step
 * @property {number} at Milliseconds into the segment's visits.
 * @property {"open" | "edit" | "caret" | "suggestion" | "query" | "close"} kind
 * @property {string} label
 * @property {number} offset In code points.
 * @property {number} end Of what is removed or selected.
 * @property {string} text
 * @property {number} [until] When a suggestion went.
 * @property {string[]} [options]
 * @property {boolean} [in_box]
 */

/**
 * @typedef {object} Box
 * @property {string[]} characters
 * @property {number} caret
 * @property {{from: number, to: number, mark: string}} span The latest insertion, or a selection.
 * @property {Step | null} suggestion
 */

/**
 * The last step that had happened at a time.
 * @param {Step[]} steps
 * @param {number} time
 */
export function stepAt(steps, time) {
  return Math.max(
    0,
    steps.findLastIndex((step) => step.at <= time),
  );
}

/**
 * @param {Step[]} steps
 * @param {number} last
 * @returns {Box}
 */
export function boxAfter(steps, last) {
  /** @type {Box} */
  const box = { characters: [], caret: 0, span: { from: 0, to: 0, mark: "" }, suggestion: null };
  for (const step of steps.slice(0, last + 1)) {
    const { kind, offset, end } = step;
    box.suggestion = kind === "suggestion" ? step : null;
    if (kind === "open") {
      box.characters = [...step.text];
      box.caret = 0;
      box.span = { from: 0, to: 0, mark: "" };
    } else if (kind === "edit") {
      const inserted = [...step.text];
      box.characters.splice(offset, end - offset, ...inserted);
      box.span = { from: offset, to: offset + inserted.length, mark: "latest" };
      box.caret = step.in_box ? offset : box.span.to;
    } else if (kind === "caret") {
      box.span = { from: offset, to: end, mark: "selected" };
      box.caret = end;
    } else if (kind === "suggestion") {
      box.caret = offset;
    }
  }
  return box;
}

/**
 * A text cut wherever a mark starts or ends, or something is to be put in.
 * @param {string[]} characters
 * @param {{from: number, to: number, mark: string}[]} spans
 * @param {number} [cut]
 */
export function runs(characters, spans, cut = 0) {
  const ends = [0, cut, ...spans.flatMap(({ from, to }) => [from, to]), characters.length];
  const starts = [...new Set(ends.map((end) => Math.min(end, characters.length)))];
  return starts
    .sort((one, other) => one - other)
    .map((start, place) => ({
      start,
      text: characters.slice(start, starts[place + 1]).join(""),
      marks: spans.filter(({ from, to }) => from <= start && start < to).map(({ mark }) => mark),
    }));
}

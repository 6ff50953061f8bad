/** Where a text changed. Texts are arrays of code points, so no offset can split an emoji. */

/** @typedef {{offset: number, removed: string[], inserted: string[]}} Change */

/**
 * @param {string[]} before
 * @param {string[]} after
 * @param {object} hints
 * @param {[number, number]} [hints.replaced] The selection that the change may have replaced.
 * @param {number} hints.near Settles where the change is when letters repeat, as in "aa" to "aaa".
 * @returns {Change}
 */
export function locate(before, after, { replaced, near }) {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const [start, end] = replaced ?? [0, 0];
  const kept = before.length - end;
  if (start < end && start <= head && kept <= tail && start + kept <= after.length) {
    // The whole selection went, even where the new text starts or ends with the same letters.
    [head, tail] = [start, kept];
  } else if (head + tail > shorter) {
    head = Math.max(shorter - tail, Math.min(near, head));
    tail = shorter - head;
  }
  return {
    offset: head,
    removed: before.slice(head, before.length - tail),
    inserted: after.slice(head, after.length - tail),
  };
}

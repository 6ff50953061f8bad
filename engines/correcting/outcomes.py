"""Whether an edit, made alone, would have brought the MT closer to its post-edit."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np
from rapidfuzz.distance import Levenshtein

from ...texts.words import split_words
from .edits import Candidates
from .tokens import Tokens, joined_text

OUTCOMES = BETTER, PARTLY_BETTER, SAME, WORSE = range(4)
"""The network's classes. An edit is partly better if it helps, among words still wrong."""
HELPFUL = BETTER, PARTLY_BETTER


def outcomes_of(
    candidates: Candidates, mts: Sequence[Tokens], post_edits: Sequence[Tokens]
) -> np.ndarray:
    outcomes = []
    rows = zip(*(column.tolist() for column in candidates.places[:3]), strict=True)
    for segment, own in groupby(rows, key=lambda row: row[0]):
        judge = _Judge(mts[segment], post_edits[segment])
        outcomes += [judge.outcome(start, *candidates.edits[number]) for _, start, number in own]
    return np.array(outcomes, np.int64)


class _Judge:
    def __init__(self, mt: Tokens, post_edit: Tokens) -> None:
        self._mt, self._post_edit = mt, post_edit
        self._distance = Levenshtein.distance(mt, post_edit)
        self._words = _words(post_edit)
        self._word_distance = Levenshtein.distance(_words(mt), self._words)
        self._pairs = set(pairwise(("", *post_edit, "")))
        self._surplus = Counter(mt)
        self._surplus.subtract(post_edit)

    def outcome(self, start: int, old: Tokens, new: Tokens) -> int:
        edited = self._mt[:start] + new + self._mt[start + len(old) :]
        change = Levenshtein.distance(edited, self._post_edit) - self._distance
        if change > 0:
            return WORSE
        # To the edit distance it is a gain to drop a right word that stands in the wrong place.
        surplus = self._surplus
        lacking = sum(
            max(0, old.count(token) - new.count(token) - surplus[token]) - max(0, -surplus[token])
            for token in {*old, *new}
        )
        if lacking > 0:
            return WORSE
        if change == 0:
            return SAME
        # TER counts words with their punctuation, and sees neither case nor the kind of space.
        words = _words(edited)
        change = Levenshtein.distance(words, self._words) - self._word_distance
        around = ("", *edited, "")[start : start + len(new) + 2]
        if sum(pair not in self._pairs for pair in pairwise(around)) > bool(new):
            return PARTLY_BETTER if change < 0 else SAME
        if change < 0 or words == _words(self._mt):
            return BETTER
        return WORSE if change else SAME


def _words(tokens: Tokens) -> list[str]:
    return split_words(joined_text(tokens).lower())

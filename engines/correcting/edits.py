"""The edits that post-editors made more than once, and the places where each could be made."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from .keyed import Keyed
from .precedents import Precedent
from .tally import keys_of
from .tokens import Tokens

LONGEST = 4
_MOST_FOR_ONE_TEXT = 6
_ALIKE = 0.45


class Edit(NamedTuple):
    """Delete `old` and insert `new`. A pure insertion keeps a neighbour in both."""

    old: Tokens
    new: Tokens


class Places(NamedTuple):
    """Arrays with an entry for each edit that fits somewhere."""

    segment: np.ndarray
    start: np.ndarray
    edit: np.ndarray
    votes: np.ndarray
    """A bit for each precedent that the edit leads to, the lowest for the nearest."""


def recurring_edits(pairs: Sequence[tuple[Tokens, Tokens]]) -> list[Edit]:
    made = Counter(
        edit
        for mt, post_edit in dict.fromkeys(pairs)
        for edit in dict.fromkeys(edit for _, edit in edits_between(mt, post_edit))
    )
    ways = Counter[Tokens]()
    edits = []
    for edit, count in made.most_common():
        ways[edit.old] += 1
        if count > 1 and ways[edit.old] <= _MOST_FOR_ONE_TEXT:
            edits.append(edit)
    return edits


def edits_between(mt: Tokens, post_edit: Tokens) -> Iterator[tuple[int, Edit]]:
    """Each with the place where it starts."""
    steps = [step for step in Levenshtein.opcodes(mt, post_edit) if step.tag != "equal"]
    # Which of several changed tokens belong together is unknown, so each run of steps is a guess.
    for number, first in enumerate(steps):
        for last in steps[number : number + 3]:
            old = mt[first.src_start : last.src_end]
            new = post_edit[first.dest_start : last.dest_end]
            if max(len(old), len(new)) <= LONGEST and old:
                yield first.src_start, Edit(old, new)
            elif len(new) < LONGEST and not old:
                before, after = mt[: first.src_start][-1:], mt[first.src_start :][:1]
                yield from [(first.src_start - 1, Edit(before, before + new))] * len(before)
                yield from [(first.src_start, Edit(after, new + after))] * len(after)
        if first.tag == "replace":
            olds = mt[first.src_start : first.src_end]
            news = post_edit[first.dest_start : first.dest_end]
            yield from enumerate(map(Edit, zip(olds), zip(news), strict=False), first.src_start)


class Repertoire:
    """Edits that may be tried wherever their old tokens stand."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self.edits = list(edits)
        self._by_old: dict[Tokens, list[Edit]] = defaultdict(list)
        for edit in edits:
            self._by_old[edit.old].append(edit)

    def fitting(self, mt: Tokens) -> Iterator[tuple[int, Edit]]:
        for start in range(len(mt)):
            for end in range(start + 1, min(start + LONGEST, len(mt)) + 1):
                for edit in self._by_old.get(mt[start:end], ()):
                    yield start, edit


class Candidates:
    """The edits to weigh in some segments: the repertoire's, and those that lead to a precedent."""

    def __init__(
        self,
        repertoire: Repertoire,
        mts: Sequence[Tokens],
        precedents: Sequence[Sequence[Precedent]],
    ) -> None:
        numbers: dict[Edit, int] = {}
        found: list[int] = []
        for segment, (mt, nearest) in enumerate(zip(mts, precedents, strict=True)):
            votes = dict.fromkeys(repertoire.fitting(mt), 0)
            for rank, each in enumerate(nearest):
                if each.likeness >= _ALIKE:
                    for placed in edits_between(mt, each.post_edit):
                        votes[placed] = votes.get(placed, 0) | 1 << rank
            for (start, edit), own in votes.items():
                found += segment, start, numbers.setdefault(edit, len(numbers)), own
        self.edits = edits = list(numbers)
        self.places = Places(*np.array(found, np.int64).reshape(-1, 4).T)
        self.keys = keys_of("\0".join((*old, "", *new)) for old, new in edits)
        self.old, self.new = Keyed([old for old, _ in edits]), Keyed([new for _, new in edits])
        self.lost = keys_of(_chief_word(old, new) for old, new in edits)
        self.gained = keys_of(_chief_word(new, old) for old, new in edits)


def _chief_word(tokens: Tokens, others: Tokens) -> str:
    """The longest of the tokens that are not among the others."""
    own = [token.strip().lower() for token in tokens if token not in others]
    return max(own, key=len, default="")

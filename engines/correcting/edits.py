"""The edits that post-editors made more than once, and the places where each could be made."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from .keyed import Keyed
from .tally import keys_of
from .tokens import Tokens

LONGEST = 4
_MOST_FOR_ONE_TEXT = 6


class Edit(NamedTuple):
    """Delete `old` and insert `new`. A pure insertion keeps a neighbour in both."""

    old: Tokens
    new: Tokens


class Places(NamedTuple):
    """Arrays with an entry for each edit that fits somewhere."""

    segment: np.ndarray
    start: np.ndarray
    edit: np.ndarray


def recurring_edits(pairs: Sequence[tuple[Tokens, Tokens]]) -> list[Edit]:
    made = Counter(
        edit
        for mt, post_edit in dict.fromkeys(pairs)
        for edit in dict.fromkeys(_edits(mt, post_edit))
    )
    ways = Counter[Tokens]()
    edits = []
    for edit, count in made.most_common():
        ways[edit.old] += 1
        if count > 1 and ways[edit.old] <= _MOST_FOR_ONE_TEXT:
            edits.append(edit)
    return edits


def _edits(mt: Tokens, post_edit: Tokens) -> Iterator[Edit]:
    steps = [step for step in Levenshtein.opcodes(mt, post_edit) if step.tag != "equal"]
    # Which of several changed tokens belong together is unknown, so each run of steps is a guess.
    for number, first in enumerate(steps):
        for last in steps[number : number + 3]:
            old = mt[first.src_start : last.src_end]
            new = post_edit[first.dest_start : last.dest_end]
            if max(len(old), len(new)) <= LONGEST and old:
                yield Edit(old, new)
            elif len(new) < LONGEST and not old:
                before, after = mt[: first.src_start][-1:], mt[first.src_start :][:1]
                yield from [Edit(before, before + new)] * len(before)
                yield from [Edit(after, new + after)] * len(after)
        if first.tag == "replace":
            olds = mt[first.src_start : first.src_end]
            news = post_edit[first.dest_start : first.dest_end]
            yield from (Edit((old,), (new,)) for old, new in zip(olds, news, strict=True))


class Repertoire:
    def __init__(self, edits: Sequence[Edit]) -> None:
        self.edits = list(edits)
        self._numbers: dict[Tokens, list[int]] = defaultdict(list)
        for number, edit in enumerate(edits):
            self._numbers[edit.old].append(number)
        self.old, self.new = Keyed([old for old, _ in edits]), Keyed([new for _, new in edits])
        self.lost = keys_of(_chief_word(old, new) for old, new in edits)
        self.gained = keys_of(_chief_word(new, old) for old, new in edits)

    def places(self, mts: Sequence[Tokens]) -> Places:
        found = [
            value
            for segment, mt in enumerate(mts)
            for start in range(len(mt))
            for end in range(start + 1, min(start + LONGEST, len(mt)) + 1)
            for number in self._numbers.get(mt[start:end], ())
            for value in (segment, start, number)
        ]
        return Places(*np.array(found, np.int64).reshape(-1, 3).T)


def _chief_word(tokens: Tokens, others: Tokens) -> str:
    """The longest of the tokens that are not among the others."""
    own = [token.strip().lower() for token in tokens if token not in others]
    return max(own, key=len, default="")

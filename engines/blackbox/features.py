"""What the network is told about a piece: all from the source, the prefix and the other pieces."""

from collections import Counter
from itertools import pairwise

import numpy as np

from ...texts.words import split_words
from ..perceptron import hashed
from .dictionary import bare
from .pool import Choice, Pool

_VALUES = 32
"""Each measure is a whole number below this, and each of its values a feature."""
_MEASURES = 16
_WORD_ROWS = 4_096
ROWS = _MEASURES * _VALUES + _WORD_ROWS


class Features:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._words = [_words(piece.text) for piece in pool.pieces]
        self._texts = [_joined(words) for words in self._words]
        self._starts = np.array([piece.start for piece in pool.pieces], int)
        self._ends = np.array([piece.end for piece in pool.pieces], int)
        self._pairs = Counter(pair for words in self._words for pair in pairwise(words))
        runs = Counter(run for words in self._words for run in _runs(words))
        firsts = Counter(words[0] for words in self._words)
        self._fixed = np.array(
            [
                [
                    piece.end - piece.start,
                    len(words),
                    len(words) - (piece.end - piece.start) + _VALUES // 2,
                    # What other fragments' translations have too is seldom an accident.
                    firsts[words[0]],
                    runs[words[:1]],
                    runs[words],
                    runs[words[-2:]],
                    piece.resource * 2 + (piece.end == pool.source_words),
                ]
                for piece, words in zip(pool.pieces, self._words, strict=True)
            ]
        )
        self._edges = np.array(
            [[hashed(f"<{w[0]}", _WORD_ROWS), hashed(f">{w[-1]}", _WORD_ROWS)] for w in self._words]
        )

    def of(self, choice: Choice) -> np.ndarray:
        """A row of feature numbers for each piece of the choice, which must have some."""
        typed = _words(choice.before)
        text, last = _joined(typed), typed[-1] if typed else ""
        numbers = choice.numbers
        starts, middle = self._starts[numbers], _VALUES // 2
        position = self._pool.position(choice.before)

        used = np.array([each in text for each in self._texts])
        covered = np.zeros(self._pool.source_words + 1, int)
        for start, end in zip(self._starts[used], self._ends[used], strict=True):
            covered[start:end] = np.maximum(covered[start:end], end - start)
        reached = self._reached(text, position) if typed else 0
        measures = np.column_stack(
            [
                self._fixed[numbers],
                np.round(starts - position) + middle,
                0 * starts if reached is None else np.maximum(1, starts - reached + middle),
                [self._pairs[last, self._words[number][0]] for number in numbers],
                used[numbers] + 2 * np.array([self._words[n][0] in typed for n in numbers]),
                covered[starts],
                covered[starts - 1],
                np.full(len(numbers), min(len(choice.half), 7) + 8 * min(len(typed), 3)),
                np.full(len(numbers), len(numbers).bit_length()),
            ]
        )
        slots = np.arange(_MEASURES) * _VALUES + _WORD_ROWS
        rows = np.clip(measures, 0, _VALUES - 1) + slots
        return np.column_stack([rows, self._edges[numbers]]).astype(np.int32)

    def _reached(self, typed: str, position: float) -> int | None:
        """The source word after the longest piece that the typed text ends with."""
        ending = [
            (-len(self._words[number]), abs(self._ends[number] - position), self._ends[number])
            for number, text in enumerate(self._texts)
            if typed.endswith(text)
        ]
        return min(ending)[2] if ending else None


def _words(text: str) -> tuple[str, ...]:
    return tuple(bare(word) or word for word in split_words(text.lower()))


def _joined(words: tuple[str, ...]) -> str:
    return f" {' '.join(words)} "


def _runs(words: tuple[str, ...]) -> set[tuple[str, ...]]:
    return {words[start:end] for end in range(1, len(words) + 1) for start in range(end)}

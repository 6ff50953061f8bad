"""A word-aligned corpus in which any phrase can be found, in place of a phrase table.

Phrases are extracted when a segment is opened, as in FALCON's dynamic phrase table. So memory grows
with the corpus and not with its phrases, and adding a segment needs no counts to be revised.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...texts.compiling import compiled
from ..graphs.lattice import NONE, Indices

LONGEST = 7
"""Tokens in a phrase."""
BOUNDARY = 0
"""The token before and after each segment."""

Links = NDArray[np.int16]
"""A row for each token: the first and last token of the other language that it is aligned to,
counted from the start of that segment, or `NONE`."""


class Side(NamedTuple):
    """One language's half of the corpus."""

    tokens: Indices
    starts: Indices
    """Where each segment starts, and one more for the end."""
    links: Links

    def only(self, wanted: NDArray[np.bool_]) -> Side:
        sizes = np.diff(self.starts)
        kept = np.concatenate([[True], np.repeat(wanted, sizes)])
        return Side(self.tokens[kept], _starts(sizes[wanted]), self.links[kept])


class Corpus(NamedTuple):
    source: Side
    target: Side
    source_suffixes: Indices
    """Positions in the order of the `LONGEST` tokens from there."""
    target_suffixes: Indices


def side_of(segments: Sequence[Sequence[int]]) -> Side:
    """Not yet aligned."""
    ended = chain.from_iterable((*segment, BOUNDARY) for segment in segments)
    tokens = np.fromiter(chain([BOUNDARY], ended), np.int32)
    sizes = np.array([len(segment) + 1 for segment in segments], np.int32)
    return Side(tokens, _starts(sizes), np.full((len(tokens), 2), NONE, np.int16))


def joined(first: Side, second: Side) -> Side:
    return Side(
        np.concatenate([first.tokens, second.tokens[1:]]),
        np.concatenate([first.starts, second.starts[1:] + first.starts[-1] - 1]),
        np.concatenate([first.links, second.links[1:]]),
    )


def indexed(source: Side, target: Side) -> Corpus:
    return Corpus(source, target, _suffixes(source.tokens), _suffixes(target.tokens))


def _starts(sizes: Indices) -> Indices:
    return np.cumsum(np.concatenate([[1], sizes]), dtype=np.int32)


def _suffixes(tokens: Indices) -> Indices:
    """A radix sort, which takes linear time however much the corpus repeats itself."""
    padded = np.concatenate([tokens, np.full(LONGEST, BOUNDARY, np.int32)])
    order = np.flatnonzero(tokens != BOUNDARY).astype(np.int32)
    spare = np.empty_like(order)
    for depth in reversed(range(LONGEST)):
        keys = padded[order + depth]
        counts = np.bincount(keys)
        _distribute(order, keys, np.cumsum(counts) - counts, spare)
        order, spare = spare, order
    return order


@compiled()
def _distribute(items: Indices, keys: Indices, places: NDArray[np.int64], out: Indices) -> None:
    for index in range(len(items)):
        out[places[keys[index]]] = items[index]
        places[keys[index]] += 1


@compiled()
def narrowed(
    tokens: Indices, suffixes: Indices, low: int, high: int, depth: int, token: int
) -> tuple[int, int]:
    """Of the suffixes from `low` to `high`, which agree up to `depth`, those with `token` there."""
    first, end = low, high
    while first < end:
        middle = (first + end) // 2
        if tokens[suffixes[middle] + depth] < token:
            first = middle + 1
        else:
            end = middle
    while end < high:
        middle = (end + high) // 2
        if tokens[suffixes[middle] + depth] <= token:
            end = middle + 1
        else:
            high = middle
    return first, end

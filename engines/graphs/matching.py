"""Matching typed tokens to a graph by least edit distance, then best score (Tsoukala 2014, 2.6).

A row holds, for every state, the best match of all tokens so far to a path that ends there. One
more token needs only the row before it, whatever the length of the text and its mismatches.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...texts.compiling import compiled
from .graph import Graph
from .lattice import Indices, Scores

EDIT = float(2**20)
"""What an edit takes from a match's value: more than two paths' scores ever differ by."""

_TIE = 2.0**-16
"""Where all else is equal, a typed word has replaced one of the path rather than been added."""
_FIELD = 15
_RUN = 3
_MISMATCH, _INSERTION, _DELETION, _STEP = (4 << (_FIELD * place) for place in range(4))


class Counts(NamedTuple):
    run: NDArray[np.int64]
    """How many of the last tokens were matched, up to three."""
    mismatches: NDArray[np.int64]
    insertions: NDArray[np.int64]
    """Typed tokens that the path lacks."""
    deletions: NDArray[np.int64]
    steps: NDArray[np.int64]
    """Tokens of the path."""


class Row(NamedTuple):
    value: Scores
    """The path's score less `EDIT` for each edit."""
    tally: NDArray[np.int64]
    """`Counts`, packed."""

    def counts(self, states: Indices | int) -> Counts:
        tally = self.tally[states]
        units = _MISMATCH, _INSERTION, _DELETION, _STEP
        return Counts(tally & _RUN, *(tally // unit % (1 << _FIELD) for unit in units))


def edits(value: Scores) -> Scores:
    """The edit distance of a match, where a near miss counts half."""
    return np.round(-2 * value / EDIT) / 2


def first_row(graph: Graph) -> Row:
    states = len(graph.arcs.closing)
    before = Row(np.full(states, -np.inf), np.zeros(states, np.int64))
    return _row(graph, before, np.ones(len(graph.vocabulary)), True)


def next_row(graph: Graph, row: Row, costs: Scores) -> Row:
    """After a token that differs by `costs`, from 0 to 1, from each word of the vocabulary."""
    return _row(graph, row, costs, False)


def _row(graph: Graph, before: Row, costs: Scores, is_first: bool) -> Row:
    row = Row(before.value - (EDIT + _TIE), (before.tally & ~_RUN) + _INSERTION)
    if is_first:
        row.value[0], row.tally[0] = 0, 0
    _advance(*graph.arcs[:3], graph.word, costs, *before, *row)
    return row


@compiled()
def _advance(
    origin: Indices,
    target: Indices,
    score: Scores,
    word: Indices,
    costs: Scores,
    value_before: Scores,
    tally_before: NDArray[np.int64],
    value: Scores,
    tally: NDArray[np.int64],
) -> None:
    """Indices are unsigned and choices are masks, since tests and branches took most time."""
    for arc in range(len(origin)):
        start, end = np.uint32(origin[arc]), np.uint32(target[arc])
        cost, best, kept = costs[np.uint32(word[arc])], value[end], tally[end]
        paired = value_before[start] + score[arc] - cost * EDIT
        passed = value[start] + score[arc] - EDIT
        counts = tally_before[start] + _STEP
        matched, replaced = counts + ((counts & _RUN) < _RUN), (counts & ~_RUN) + _MISMATCH
        deleted = (tally[start] & ~_RUN) + _DELETION + _STEP
        kept ^= (kept ^ deleted) & -np.int64(passed > best)
        best = max(best, passed)
        counts = matched if cost < 1 else replaced
        value[end] = max(best, paired)
        tally[end] = kept ^ (kept ^ counts) & -np.int64(paired >= best)

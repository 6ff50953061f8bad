"""From a segment's options to its search graph."""

from typing import NamedTuple

import numpy as np

from ..graphs.lattice import NONE, Arcs, Indices, Lattice, Scores
from .beam import (
    ESTIMATE,
    ORIGIN,
    PATH_FEATURES,
    PHRASE,
    SCORE,
    TARGET,
    WINDOW,
    Choices,
    Room,
    expand,
    fill_outlook,
)
from .corpus import BOUNDARY, LONGEST
from .hashing import empty_slots
from .language_model import MIXED_START, Mixture, read_each
from .options import FEATURES, Options

WEIGHTS = PATH_FEATURES | FEATURES

_MOST_STATES = 8_000
_CHOICES = 20
_ARCS_TRIED = 20_000
_ARCS_PER_STATE = 10


class Beam(NamedTuple):
    states: int
    """In a stack."""
    margin: float
    """Below the best, in units of the language model's log-probability."""


WIDE, NARROW = Beam(100, 17.0), Beam(25, 10.0)


class Search(NamedTuple):
    lattice: Lattice
    option: Indices
    """The row of the options that each of its phrases is."""
    path_features: Scores
    """For each arc."""


def decode(options: Options, language: Mixture, weights: Scores, width: Beam = WIDE) -> Search:
    length = len(options.between)
    beam, margin = max(min(width.states, _MOST_STATES // length), 3), width.margin * weights[0]
    chosen, choices = choose(options, language, weights)
    kept = _room(length * beam + 1, length * beam * _ARCS_PER_STATE)
    new = _room(_ARCS_TRIED + 1, _ARCS_TRIED)
    slots, keys = empty_slots(len(new.states)), np.empty(len(new.states), np.int64)
    kept.states[0], kept.scores[0] = (0, 0, 0, MIXED_START, NONE), 0
    stacks, arcs = np.zeros(length + 2, np.int32), 0
    stacks[1] = 1
    for stack in range(1, length + 1):
        slots.fill(0)
        tried, states = expand(
            choices, language, weights, margin, stacks, stack, kept, new, slots, keys
        )
        best = 1 + np.argsort(-new.scores[1:states, 1], kind="stable")[:beam]
        first = stacks[stack]
        stacks[stack + 1] = end = first + len(best)
        kept.states[first:end], kept.scores[first:end] = new.states[best], new.scores[best]

        number = np.zeros(states, np.int32)
        number[best] = np.arange(first, end)
        into = np.flatnonzero(number[new.arcs[:tried, TARGET]])
        # Every state keeps its best arc, so the others are judged by how far they fall short of it.
        short = new.scores[new.arcs[into, TARGET], 1] - new.values[into, ESTIMATE]
        into = into[np.argsort(short, kind="stable")[: beam * _ARCS_PER_STATE]]
        into = into[np.argsort(number[new.arcs[into, TARGET]], kind="stable")]
        own = slice(arcs, arcs + len(into))
        kept.arcs[own], kept.values[own] = new.arcs[into], new.values[into]
        kept.arcs[own, TARGET] = number[kept.arcs[own, TARGET]]
        arcs += len(into)

    closing = np.full(stacks[-1], -np.inf)
    closing[-1] = 0
    origin, target, phrase = (
        kept.arcs[:arcs, column].copy() for column in (ORIGIN, TARGET, PHRASE)
    )
    words = options.words[chosen]
    lattice = Lattice(
        Arcs(origin, target, kept.values[:arcs, SCORE].copy(), closing),
        phrase,
        words[words > 0],
        choices.bounds - 1,
        options.tokens,
    )
    return Search(lattice, chosen, kept.values[:arcs, : len(PATH_FEATURES)])


def _room(states: int, arcs: int) -> Room:
    return Room(
        np.empty((states, 5), np.int64),
        np.empty((states, 2)),
        np.empty((arcs, 3), np.int32),
        np.empty((arcs, ESTIMATE + 1)),
    )


def choose(options: Options, language: Mixture, weights: Scores) -> tuple[Indices, Choices]:
    """The most promising options of each span, as rows of `options` and for the search."""
    score = (options.features * weights[len(PATH_FEATURES) :]).sum(axis=1)
    fluency = np.empty(len(score))
    read_each(language, 0, *_in_a_row(options, options.words), fluency)
    promise = score + weights[0] * fluency
    order = np.lexsort((-promise, options.span))
    span = options.span[order]
    chosen = order[np.arange(len(span)) - np.searchsorted(span, span) < _CHOICES].astype(np.int32)

    length = len(options.between)
    best = np.full(length * LONGEST, -np.inf)
    np.maximum.at(best, options.span, promise)
    outlook = np.zeros((length + 1, WINDOW + 2))
    fill_outlook(best.reshape(length, LONGEST), outlook)
    firsts = np.searchsorted(options.span[chosen], np.arange(len(best) + 1)).astype(np.int32)
    words, bounds = _in_a_row(options, options.words[chosen])
    turns = options.turns[chosen]
    return chosen, Choices(firsts, words, bounds, score[chosen], promise[chosen], turns, outlook)


def _in_a_row(options: Options, words: Indices) -> tuple[Indices, Indices]:
    """Phrases as the language model reads them, after one `BOUNDARY`, and their bounds."""
    row = np.append(np.int32(BOUNDARY), options.numbers[words[words > 0]])
    return row, np.cumsum(np.append(1, (words > 0).sum(axis=1)), dtype=np.int32)

"""The order in which agreeing pieces are offered: by position, or by a trained network."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from ...texts.words import first_words
from ..perceptron import Perceptron
from .features import Features
from .pool import Choice, Pool

Ranking = Callable[[Choice], list[int]]
"""Gives places in the choice, best first."""

WRONG, STARTS_RIGHT, RIGHT = range(3)
"""The network's classes."""


def by_position(pool: Pool) -> Ranking:
    """The longest and shortest piece from each source word, nearest word first; then the rest."""

    def rank(choice: Choice) -> list[int]:
        position = pool.position(choice.before)
        by_start: dict[int, list[int]] = defaultdict(list)
        for place, number in enumerate(choice.numbers):
            by_start[pool.pieces[number].start].append(place)
        ends, others = [], []
        for start in sorted(by_start, key=lambda start: (abs(start - position), start)):
            longest, *rest = sorted(by_start[start], key=lambda place: -len(choice.rests[place]))
            ends += [longest, *rest[-1:]]
            others += rest[:-1]
        return ends + others

    return rank


def by_network(pool: Pool, network: Perceptron) -> Ranking:
    """By the characters that each piece can be expected to get right."""
    features = Features(pool)

    def rank(choice: Choice) -> list[int]:
        chances = network.probabilities(features.of(choice))
        whole = np.array([len(rest) for rest in choice.rests])
        first = np.array([len(first_words(rest, 1)) for rest in choice.rests])
        gains = chances[:, RIGHT] * whole + chances[:, STARTS_RIGHT] * first
        return np.argsort(-gains, kind="stable").tolist()

    return rank

"""A decoder's search as a graph whose arcs are phrases, and the best paths through any graph."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...texts.compiling import compiled

Indices = NDArray[np.int32]
Scores = NDArray[np.float64]
NONE = -1


class Arcs(NamedTuple):
    """Arcs in the order of their targets, each from a lower state to a higher. 0 is the start."""

    origin: Indices
    target: Indices
    score: Scores
    closing: Scores
    """For each state, the score of ending there, or minus infinity."""


class Paths(NamedTuple):
    """For each state, the best way to it from the start and from it to an end."""

    reach: Scores
    arrival: Indices
    rest: Scores
    departure: Indices

    def through(self, arcs: Arcs) -> Scores:
        """The score of the best whole path through each arc."""
        return self.reach[arcs.origin] + arcs.score + self.rest[arcs.target]


class Lattice(NamedTuple):
    arcs: Arcs
    phrase: Indices
    """Each arc's phrase `p`, which is `words[bounds[p] : bounds[p + 1]]` and never empty."""
    words: Indices
    bounds: Indices
    vocabulary: list[str]
    """The token that each number in `words` stands for."""


def best_paths(arcs: Arcs) -> Paths:
    states = len(arcs.closing)
    nowhere = np.full(states, NONE, np.int32)
    paths = Paths(np.full(states, -np.inf), nowhere, arcs.closing.copy(), nowhere.copy())
    paths.reach[0] = 0
    _relax(*arcs[:3], *paths)
    return paths


@compiled()
def _relax(
    origin: Indices,
    target: Indices,
    score: Scores,
    reach: Scores,
    arrival: Indices,
    rest: Scores,
    departure: Indices,
) -> None:
    for arc in range(len(origin)):
        if reach[origin[arc]] + score[arc] > reach[target[arc]]:
            reach[target[arc]] = reach[origin[arc]] + score[arc]
            arrival[target[arc]] = arc
    for arc in range(len(origin) - 1, -1, -1):
        if rest[target[arc]] + score[arc] > rest[origin[arc]]:
            rest[origin[arc]] = rest[target[arc]] + score[arc]
            departure[origin[arc]] = arc


def lattice_of(
    steps: list[tuple[int, int, float, tuple[str, ...]]], closing: list[float]
) -> Lattice:
    """A lattice from arcs in any order, each an origin, a higher target, a score and tokens."""
    steps = sorted(steps, key=lambda step: step[1])
    phrases: dict[tuple[str, ...], int] = {}
    numbers: dict[str, int] = {}
    phrase = [phrases.setdefault(step[3], len(phrases)) for step in steps]
    words = [numbers.setdefault(token, len(numbers)) for tokens in phrases for token in tokens]
    origin, target = (np.array([step[end] for step in steps], np.int32) for end in (0, 1))
    return Lattice(
        Arcs(origin, target, np.array([step[2] for step in steps], float), np.array(closing)),
        np.array(phrase, np.int32),
        np.array(words, np.int32),
        np.cumsum([0, *map(len, phrases)], dtype=np.int32),
        list(numbers),
    )

"""The graph that typed text is matched to: a lattice, pruned, with one token on each arc."""

from collections.abc import Iterator

import numpy as np

from ...texts.compiling import compiled
from .lattice import NONE, Arcs, Indices, Lattice, Scores, best_paths

MOST_ARCS = 30_000
"""Matching one more token takes time in proportion to the arcs, so this bounds the latency."""

_ROUNDING = 1e-6


class Graph:
    def __init__(self, lattice: Lattice, threshold: float | None = None) -> None:
        """`threshold` drops the arcs whose best path is worse by more than that than the best."""
        through = best_paths(lattice.arcs).through(lattice.arcs)
        order = np.flatnonzero(through > -np.inf)
        order = order[np.argsort(-through[order], kind="stable")]
        ranked = _in_order_of_appearance(lattice.phrase[order])
        sizes = np.diff(lattice.bounds)
        places = np.repeat(lattice.bounds[ranked + 1] - np.cumsum(sizes[ranked]), sizes[ranked])
        used = _in_order_of_appearance(lattice.words[places + np.arange(len(places))])
        self.vocabulary = [lattice.vocabulary[word] for word in used.tolist()]
        """The tokens of the unpruned graph, those of the best path first."""

        kept = order[np.cumsum(sizes[lattice.phrase[order]]) <= MOST_ARCS]
        if threshold is not None and len(kept):
            kept = kept[through[kept] >= through[kept[0]] - threshold - _ROUNDING]
        kept = kept[np.lexsort((lattice.phrase[kept], lattice.arcs.target[kept]))]
        room = int(sizes[lattice.phrase[kept]].sum())
        origin, target, word, phrase = np.empty((4, room), np.int32)
        score, closing = np.zeros(room), np.full(room + 1, -np.inf)
        arcs, states = _spell_out(
            *lattice.arcs, *lattice[1:4], kept, origin, target, word, phrase, score, closing
        )
        renumbered = np.zeros(len(lattice.vocabulary), np.int32)
        renumbered[used] = np.arange(len(used))
        order = np.argsort(target[:arcs], kind="stable")
        self.arcs = Arcs(origin[order], target[order], score[order], closing[:states])
        self.word: Indices = renumbered[word[order]]
        self.phrase: Indices = phrase[order]
        """The lattice's phrase that each arc is part of."""
        self.paths = best_paths(self.arcs)

    def onward(self, state: int) -> Iterator[int]:
        """The arcs of the best way from a state to an end."""
        while (arc := int(self.paths.departure[state])) != NONE:
            yield arc
            state = self.arcs.target[arc]

    def backward(self, state: int) -> Iterator[int]:
        """The arcs of the best way from the start to a state, the last first."""
        while (arc := int(self.paths.arrival[state])) != NONE:
            yield arc
            state = self.arcs.origin[arc]


def _in_order_of_appearance(numbers: Indices) -> Indices:
    return numbers[np.sort(np.unique(numbers, return_index=True)[1])]


@compiled()
def _spell_out(
    origins: Indices,
    targets: Indices,
    scores: Scores,
    closings: Scores,
    phrases: Indices,
    words: Indices,
    bounds: Indices,
    kept: Indices,
    origin: Indices,
    target: Indices,
    word: Indices,
    phrase: Indices,
    score: Scores,
    closing: Scores,
) -> tuple[int, int]:
    """Make each phrase a chain of arcs. Those that are equal and end alike share all but the first.

    Returns the numbers of arcs and of states.
    """
    state_of = np.full(len(closings), NONE, np.int32)
    state_of[0], closing[0] = 0, closings[0]
    arcs, states, first = 0, 1, 0
    while first < len(kept):
        end, last, chained, chain, arcs_before = targets[kept[first]], first, NONE, NONE, arcs
        while last < len(kept) and targets[kept[last]] == end:
            step = kept[last]
            last += 1
            if state_of[origins[step]] == NONE:
                continue
            start, size = bounds[phrases[step]], bounds[phrases[step] + 1] - bounds[phrases[step]]
            links = 1 if phrases[step] == chained else size
            if phrases[step] != chained:
                chained, chain = phrases[step], states
                states += size - 1
            for place in range(links):
                origin[arcs] = chain + place - 1 if place else state_of[origins[step]]
                target[arcs] = chain + place if place < size - 1 else NONE
                word[arcs], phrase[arcs] = words[start + place], chained
                score[arcs] = 0.0 if place else scores[step]
                arcs += 1
        if arcs > arcs_before:
            for arc in range(arcs_before, arcs):
                if target[arc] == NONE:
                    target[arc] = states
            state_of[end], closing[states] = states, closings[end]
            states += 1
        first = last
    return arcs, int(states)

"""Which match to go on from: the baseline's order, or a learned one (Tsoukala 2014, 3.2)."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from ...texts.compiling import compiled
from .graph import Graph
from .knowledge import Knowledge
from .lattice import NONE, Indices, Scores
from .likeness import Likeness
from .matching import EDIT, edits
from .typed import Matched

MATCHES = 100

_SOFT_EDIT = 0.8
_TEMPERATURE = 0.3
"""Both in units of the score, for weights that sum to 1."""

TABLE_FEATURES = (
    *("pathScore", "avgPathScore", "sed", "lastMatched", "last2Matched", "last3Matched", "avgSed"),
    *("states", "largerMatched", "leven", "msm", "ins", "del"),
)
"""Those of her table 3.1."""
FEATURES = (*TABLE_FEATURES, "baseline", "fluency", "support")


class Candidates:
    """The best match for each word that may come next, in the baseline's order."""

    def __init__(
        self,
        graph: Graph,
        matched: Matched,
        value: Scores,
        allowed: NDArray[np.bool_],
        likeness: Likeness,
        knowledge: Knowledge,
    ) -> None:
        """`value` stands for the row's values, and `allowed` says which words may come next."""
        self._graph, self._matched = graph, matched
        self._likeness, self._knowledge = likeness, knowledge
        self._wholes = value + graph.paths.rest
        best, arc = np.full(len(allowed), -np.inf), np.full(len(allowed), NONE, np.int32)
        _best_for_each_word(
            *graph.arcs[:3], graph.word, graph.paths.rest, value, allowed, best, arc
        )
        self.arcs: Indices = arc[np.argsort(-best, kind="stable")[: np.count_nonzero(arc != NONE)]]

    @property
    def is_complete(self) -> bool:
        """Whether the best match of all is at an end."""
        return bool(self._graph.paths.departure[np.argmax(self._wholes)] == NONE)

    def best_matches(self, count: int) -> Indices:
        """The states that match best, however many of them lead to the same word."""
        states = np.argsort(-self._wholes, kind="stable")[:count]
        return states[np.isfinite(self._wholes[states])].astype(np.int32)

    @cached_property
    def words(self) -> list[str]:
        graph = self._graph
        return [graph.vocabulary[word] for word in graph.word[self.arcs[:MATCHES]].tolist()]

    def features(self) -> Scores:
        """A row of `FEATURES` for each of the best matches."""
        graph, (typed, row), arcs = self._graph, self._matched, self.arcs[:MATCHES]
        states = graph.arcs.origin[arcs]
        counts, distance = row.counts(states), edits(row.value[states])
        score = row.value[states] + distance * EDIT + graph.arcs.score[arcs]
        score += graph.paths.rest[graph.arcs.target[arcs]] - graph.paths.rest[0]
        last = [self._likeness.words[word] for word in graph.word[graph.paths.arrival[states]]]
        last_typed = self._likeness.folded(typed[-1][0]) if typed else ""
        letters = cdist([last_typed], last, scorer=Levenshtein.normalized_distance)[0]
        return np.column_stack(
            [
                score,
                score / (counts.steps + 1),
                distance,
                *(counts.run >= length for length in (1, 2, 3)),
                distance / (counts.steps + 1),
                counts.steps,
                counts.steps < len(typed),
                np.where(states > 0, letters, len(typed) > 0),
                *counts[1:4],
                np.arange(len(arcs)) == 0,
                self._knowledge.fluency(typed, self.words),
                self._support()[graph.word[arcs]],
            ]
        ).astype(float, copy=False)

    def _support(self) -> Scores:
        """For each word, the log of the weight of all the matches that lead to it."""
        graph, value = self._graph, self._matched.row.value
        value = value + edits(value) * (EDIT - _SOFT_EDIT)
        whole = value[graph.arcs.origin] + graph.arcs.score + graph.paths.rest[graph.arcs.target]
        weight = np.exp(((whole - whole.max()) / _TEMPERATURE).astype(np.float32))
        return np.log(np.bincount(graph.word, weight, len(graph.vocabulary)) + 1e-6)


def ranked(found: Candidates, weights: Scores | None) -> list[int]:
    arcs = found.arcs.tolist()
    if weights is not None and len(arcs) > 1:
        order = np.argsort(-(found.features() * weights).sum(axis=1), kind="stable")
        arcs[: len(order)] = found.arcs[order].tolist()
    return arcs


@compiled()
def _best_for_each_word(
    origin: Indices,
    target: Indices,
    score: Scores,
    word: Indices,
    rest: Scores,
    value: Scores,
    allowed: NDArray[np.bool_],
    best: Scores,
    best_arc: Indices,
) -> None:
    for arc in range(len(origin)):
        if allowed[word[arc]]:
            whole = value[origin[arc]] + score[arc] + rest[target[arc]]
            if whole > best[word[arc]]:
                best[word[arc]], best_arc[word[arc]] = whole, arc

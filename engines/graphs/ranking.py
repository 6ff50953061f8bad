"""Which match to go on from: the baseline's order, or a learned one (Tsoukala 2014, 3.2)."""

from collections.abc import Sequence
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

TABLE_FEATURES = (
    *("pathScore", "avgPathScore", "sed", "lastMatched", "last2Matched", "last3Matched", "avgSed"),
    *("states", "largerMatched", "leven", "msm", "ins", "del"),
)
"""Those of her table 3.1."""
FEATURES = (*TABLE_FEATURES, "baseline", "fluency", "support")


class Candidates:
    """For each word that may come next, the match that leads to it best, in the baseline's order."""

    def __init__(
        self,
        graph: Graph,
        matched: Matched,
        arcs: Indices,
        support: Scores,
        likeness: Likeness,
        knowledge: Knowledge,
    ) -> None:
        self.arcs = arcs
        self._graph, self._matched, self._support = graph, matched, support
        self._likeness, self._knowledge = likeness, knowledge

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
                self._support[: len(arcs)],
            ]
        )


def candidates(
    graph: Graph,
    matched: Matched,
    value: Scores,
    allowed: NDArray[np.bool_],
    likeness: Likeness,
    knowledge: Knowledge,
) -> Candidates:
    """`value` stands for the row's values, and `allowed` says which words may come next."""
    best, arc = np.full(len(allowed), -np.inf), np.full(len(allowed), NONE, np.int32)
    _best_for_each_word(*graph.arcs[:3], graph.word, graph.paths.rest, value, allowed, best, arc)
    words = np.argsort(-best, kind="stable")[: np.count_nonzero(arc != NONE)]
    return Candidates(graph, matched, arc[words], np.zeros(len(words)), likeness, knowledge)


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


def learn_ranking(examples: Sequence[tuple[Scores, int]], used: Sequence[str]) -> Scores:
    """Weights under which the right match, given by its row, is likeliest among its rivals."""
    from scipy.optimize import minimize

    weights = np.zeros(len(FEATURES))
    columns = [FEATURES.index(name) for name in used]
    rows = np.concatenate([features[:, columns] - features[0, columns] for features, _ in examples])
    sizes = np.array([len(features) for features, _ in examples])
    starts = np.cumsum(sizes) - sizes
    right = starts + [row for _, row in examples]
    scale = rows.std(axis=0) + 1e-9
    rows /= scale

    def loss(trial: Scores) -> tuple[float, Scores]:
        scores = rows @ trial
        scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
        shares = np.exp(scores)
        totals = np.add.reduceat(shares, starts)
        shares /= np.repeat(totals, sizes)
        shares[right] -= 1
        return np.log(totals).sum() - scores[right].sum() + trial @ trial / 2, shares @ rows + trial

    weights[columns] = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x / scale
    return weights

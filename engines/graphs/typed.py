"""What has been typed, matched to a graph token by token."""

from typing import NamedTuple

import numpy as np

from .graph import Graph
from .lattice import Scores
from .likeness import Likeness
from .matching import EDIT, Row, first_row, next_row
from .tokens import opens_sentence, token_spans

Forms = tuple[str, ...]
"""A typed token and, if it opens a sentence, the same without its capital."""

MOST_WORK = 40_000_000
"""Arcs times tokens. Past this only the end of a text is matched, so no answer is late."""

_ROWS_KEPT = 4
_COSTS_KEPT = 2_000


class Matched(NamedTuple):
    tokens: tuple[Forms, ...]
    row: Row


def typed_tokens(text: str) -> tuple[Forms, ...]:
    tokens = []
    for start, end in token_spans(text):
        token = text[start:end]
        opens = token[0].isupper() and opens_sentence(text[max(start - 40, 0) : start])
        tokens.append((token, token[0].lower()[0] + token[1:]) if opens else (token,))
    return tuple(tokens)


class Matcher:
    """Keeps the last rows, so that a key costs at most one more."""

    def __init__(self, graph: Graph, likeness: Likeness) -> None:
        self._graph = graph
        self._likeness = likeness
        self._start = Matched((), first_row(graph))
        self._recent: list[Matched] = []
        self._costs: dict[Forms, Scores] = {}

    def match(self, tokens: tuple[Forms, ...]) -> Matched:
        tokens = tokens[-(MOST_WORK // max(len(self._graph.word), 1)) :]
        usable = [each for each in self._recent if tokens[: len(each.tokens)] == each.tokens]
        matched = max(usable, key=lambda each: len(each.tokens), default=self._start)
        for costs in self._costs_of(tokens[len(matched.tokens) :]):
            row = next_row(self._graph, matched.row, costs)
            matched = Matched(tokens[: len(matched.tokens) + 1], row)
            self._recent = [*self._recent[1 - _ROWS_KEPT :], matched]
        return matched

    def _costs_of(self, tokens: tuple[Forms, ...]) -> list[Scores]:
        if len(self._costs) >= _COSTS_KEPT:
            self._costs = {}
        if new := [forms for forms in dict.fromkeys(tokens) if forms not in self._costs]:
            self._costs |= zip(new, self._likeness.costs(new), strict=True)
        return [self._costs[forms] for forms in tokens]

    def with_last_word(self, matched: Matched, window: float) -> Scores:
        """The row's values, favouring the place on the best path where the last token stands.

        That is for a best match that leaves the last token unmatched (Tsoukala 2014, 3.4.1.1).
        """
        graph, value = self._graph, matched.row.value
        best = int(np.argmax(value + graph.paths.rest))
        if not window or not matched.tokens or matched.row.counts(best).run:
            return value
        (costs,) = self._costs_of(matched.tokens[-1:])
        ahead = [(far + 1, arc) for far, arc in enumerate(graph.onward(best))]
        behind = [(far + 0.5, arc) for far, arc in enumerate(graph.backward(best))]
        for far, arc in sorted(ahead + behind):
            if far <= window + 0.5 and costs[graph.word[arc]] < 1:
                state, value = graph.arcs.target[arc], value.copy()
                value[state] = value[best] + EDIT
                break
        return value

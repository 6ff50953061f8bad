"""What the engine behind a graph can add to it."""

from collections.abc import Sequence

import numpy as np

from .lattice import Scores
from .refinements import Refinements
from .typed import Forms


class Knowledge:
    """That of a graph that came alone: nothing."""

    def __init__(self, capitals: bool = False) -> None:
        self.capitals = capitals
        """Whether a sentence's first word is to be given a capital."""

    def words_from(self, stem: str) -> list[str]:
        """Words that the graph lacks and that begin so, the likeliest first."""
        return []

    def fluency(self, typed: Sequence[Forms], words: Sequence[str]) -> Scores:
        """The log-probability of each word after the typed tokens."""
        return np.zeros(len(words))

    def ranking(self, refinements: Refinements) -> Scores | None:
        """The weights of the learned ranking, if it is on."""
        return None

    def explain(self, token: str, phrase: int) -> tuple[float, tuple[int, int] | None]:
        """The confidence in a token of a phrase, and the span of the source that it translates."""
        return 1.0, None

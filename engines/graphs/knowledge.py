"""What the engine behind a graph can add to it."""

from collections.abc import Sequence

import numpy as np

from .lattice import Scores
from .tokens import bare_tokens
from .typed import Forms
from .writing import Capitals


class Knowledge:
    """That of a graph that came with its source at most."""

    def __init__(self, source: str = "", ranking: Scores | None = None) -> None:
        self.source = source
        self.ranking = ranking if ranking is not None and ranking.any() else None
        """The weights of the learned ranking, if it is on."""
        later = bool(source) and not source.islower()
        first_letter = next(filter(str.isalpha, source), "")
        self.capitals = Capitals(later and not first_letter.islower(), later)

    def words_from(self, typed: Sequence[Forms], stem: Forms) -> list[str]:
        """Words to finish a stem that none of the graph's begins with, the likeliest first."""
        return [*dict.fromkeys(word for word in bare_tokens(self.source) if word.startswith(stem))]

    def fluency(self, typed: Sequence[Forms], words: Sequence[str]) -> Scores:
        """The log-probability of each word after the typed tokens."""
        return np.zeros(len(words))

    def explain(self, token: str, phrase: int) -> tuple[float, tuple[int, int] | None]:
        """The confidence in a token of a phrase, and the span of the source that it translates."""
        return 1.0, None

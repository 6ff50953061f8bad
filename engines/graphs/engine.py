"""An engine that predicts from search graphs that were decoded beforehand."""

import hashlib
import html
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from ...texts.documents import read_lines
from ...texts.errors import located
from ..interface import Engine, EngineError
from .knowledge import Knowledge
from .lattice import Scores
from .moses import MosesGraphs
from .predictor import GraphPredictor
from .rank_training import examples, learn_ranking
from .ranking import FEATURES, TABLE_FEATURES
from .refinements import METHOD, Refinements


class GraphEngine(Engine):
    def __init__(
        self,
        graphs: MosesGraphs,
        sources: Path,
        refinements: Refinements,
        post_edits: Sequence[tuple[str, str]] = (),
    ) -> None:
        """The ranking is learned from `post_edits`, each a source and its translation."""
        lines = read_lines(sources)
        if max(graphs.spans) >= len(lines):
            problem = (
                f"{graphs.path.name} has a graph for line {max(graphs.spans) + 1:,}, but this file "
                f"ends at line {len(lines):,}. Give the very file that Moses translated."
            )
            raise located(sources, None, problem)
        self._graphs, self._sources, self._refinements = graphs, sources, refinements
        numbers = sorted(graphs.spans, reverse=True)
        self._numbers = {key: number for number in numbers for key in _keys(lines[number])}
        self._ranking: Scores | None = None
        digest = hashlib.sha256(graphs.text.encode())
        digest.update(repr((self._numbers, refinements, post_edits)).encode())
        self.identity = f"graph graphs:{digest.hexdigest()[:16]} method:{METHOD}"
        seen = [each for pair in post_edits for each in examples(self.open(pair[0]), pair[1])]
        self._ranking = learn_ranking(seen, FEATURES if refinements.context else TABLE_FEATURES)

    def open(self, source: str) -> GraphPredictor:
        numbers = [self._numbers[key] for key in _keys(source) if key in self._numbers]
        if not numbers:
            raise EngineError(
                f'There is no search graph for "{source[:60]}". Each segment must be a line of '
                f"{self._sources}, and Moses must have translated that line."
            )
        lattice = self._graphs.lattice(numbers[0])
        return GraphPredictor(lattice, self._refinements, Knowledge(source, self._ranking))

    def prepare(self, source: str) -> None:
        self.open(source).suggest(source)


def _keys(source: str) -> list[tuple[int, str]]:
    """What is left of a sentence after Moses's tokeniser, its truecaser and its normaliser."""
    tokenised = re.sub(r"[\s@]+", "", unicodedata.normalize("NFC", html.unescape(source)))
    truecased = tokenised.casefold()
    return list(enumerate([tokenised, truecased, re.sub(r"[\W_]+", "", truecased)]))

"""Which source and target tokens translate each other."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ... import engines
from ...texts.errors import InputError
from ...texts.progress import Progress
from ...texts.words import word_spans
from ..model import Log
from ..replay import texts_or_none
from ..tokens import token_at

_SPANS = ["segment_row", "source_start", "source_end", "target_start", "target_end"]


class Aligner:
    """Asks an engine which source word it looks at while it completes each word of a final text."""

    def __init__(self, spec: str, progress: Progress) -> None:
        self._spec, self._progress = spec, progress
        self._engines: dict[tuple[str, str], engines.Engine] = {}

    def align(self, log: Log) -> pd.DataFrame:
        """As `Log.alignments`."""
        texts = [texts_or_none(log.segments[name]) for name in ("source", "final_text")]
        languages = [log.of_session(f"{side}_language") for side in ("source", "target")]
        rows = zip(*texts, *languages, log.of_session("copy_typing"), strict=True)
        spans = []
        for row, (source, final, from_, into, copied) in enumerate(rows):
            if source and final and not copied:
                predictor = self._engine(from_, into).open(source)
                spans += [(row, *link) for link in _links(predictor, final)]
            self._progress("Aligning words", row + 1, len(log.segments))
        return pd.DataFrame(spans, columns=_SPANS, dtype=int)

    def _engine(self, source: str, target: str) -> engines.Engine:
        if not source or not target:
            raise InputError(
                "An engine cannot align these logs, which do not name their languages."
            )
        if (source, target) not in self._engines:
            if (
                "alignment"
                not in engines.describe(self._spec, source=source, target=target).features
            ):
                raise InputError("This engine does not align words. Choose a neural one.")
            self._engines[source, target] = engines.load(
                self._spec, source=source, target=target, progress=self._progress
            )
        return self._engines[source, target]


def _links(predictor: engines.Predictor, final: str) -> Iterator[tuple[int, int, int, int]]:
    for start, end in word_spans(final):
        letters = [at for at in range(start, end) if final[at].isalnum()]
        # Given all but its last letter, the engine has little choice but to go on with this word.
        given = letters[-1] if len(letters) > 1 else end
        for suggestion in (
            predictor.suggest(final[:given], words=1, details=True) if letters else ()
        ):
            if suggestion.alignment and (source := suggestion.alignment[0]):
                yield *source, start, end


def link_tokens(spans: pd.DataFrame, source: pd.DataFrame, target: pd.DataFrame) -> pd.DataFrame:
    """`source, target`: the rows of each two tokens that lie in aligned stretches.

    Where a stretch has words, its punctuation is left out.
    """
    rows = spans["segment_row"].to_numpy()

    def covered(side: str, tokens: pd.DataFrame) -> list[list[int]]:
        first = token_at(tokens, rows, spans[f"{side}_start"].to_numpy())
        last = token_at(tokens, rows, spans[f"{side}_end"].to_numpy() - 1)
        is_word = [any(map(str.isalnum, text)) for text in tokens["text"]]
        ranges = (range(a, b + 1) if a >= 0 else () for a, b in zip(first, last, strict=True))
        return [[row for row in each if is_word[row]] or list(each) for each in ranges]

    pairs = {
        (one, other)
        for ones, others in zip(covered("source", source), covered("target", target), strict=True)
        for one in ones
        for other in others
    }
    return pd.DataFrame(sorted(pairs), columns=["source", "target"], dtype=int)


def find_groups(links: pd.DataFrame, sources: int, targets: int) -> tuple[np.ndarray, np.ndarray]:
    """The alignment unit of each source and each target token, or -1: the links' closure."""
    ends = links["source"].to_numpy(), links["target"].to_numpy() + sources
    graph = coo_array((np.ones(len(links)), ends), shape=(sources + targets + 1,) * 2)
    components = connected_components(graph, directed=False)[1][:-1]
    linked = pd.Index(pd.unique(components[ends[0]]))
    groups = linked.get_indexer(pd.Index(components))
    return groups[:sources], groups[sources:]

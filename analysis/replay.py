"""Rebuilding the text of each visit from its edits."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..study.replay import apply_edit
from .model import run_starts


class Replay:
    """Typing straight on is applied a whole run at a time, which spares most of the work."""

    def __init__(self, visits: pd.DataFrame, edits: pd.DataFrame) -> None:
        self._start_texts = texts_or_none(visits["start_text"])
        self._bounds = np.searchsorted(edits["visit_row"], np.arange(len(visits) + 1)).tolist()
        offsets, sizes = edits["offset"].to_numpy(), edits["inserted"].str.len().to_numpy(dtype=int)
        goes_on = (offsets == np.roll(offsets + sizes, 1)) & (edits["removed"] == "").to_numpy()
        starts = np.flatnonzero(~goes_on | run_starts(edits["visit_row"]))
        self._runs: list[int] = [*starts.tolist(), len(edits)]
        self._offsets = offsets[starts].tolist()
        self._removed = edits["removed"].take(starts).tolist()
        self._inserted, self._ends = edits["inserted"].str.cat(), np.r_[0, np.cumsum(sizes)]

    def text(self, visit_row: int, until: int | None = None) -> str | None:
        """The visit's text at its end, or before the edit in row `until`. None if it is lost."""
        stop = self._bounds[visit_row + 1] if until is None else until
        text = self._start_texts[visit_row]
        for run in self._runs_of(visit_row, stop):
            text = self._apply(text, run, min(stop, self._runs[run + 1]))
        return text

    def states(self, visit_row: int) -> Iterator[str | None]:
        """The visit's text at its opening and after each edit."""
        text = self._start_texts[visit_row]
        yield text
        for run in self._runs_of(visit_row, self._bounds[visit_row + 1]):
            before = text
            for row in range(self._runs[run], self._runs[run + 1]):
                text = self._apply(before, run, row + 1)
                yield text

    def _runs_of(self, visit_row: int, stop: int) -> range:
        return range(
            bisect_left(self._runs, self._bounds[visit_row]), bisect_left(self._runs, stop)
        )

    def _apply(self, text: str | None, run: int, stop: int) -> str | None:
        if text is None or self._offsets[run] < 0:
            return None
        inserted = self._inserted[self._ends[self._runs[run]] : self._ends[stop]]
        return apply_edit(text, self._offsets[run], self._removed[run], inserted)


def texts_or_none(texts: pd.Series) -> list[str | None]:
    return [text if isinstance(text, str) else None for text in texts.tolist()]

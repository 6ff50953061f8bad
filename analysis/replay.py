"""Rebuilding the text of each visit from its edits."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from ..study.replay import apply_edit


class Replay:
    def __init__(self, visits: pd.DataFrame, edits: pd.DataFrame) -> None:
        self._start_texts = texts_or_none(visits["start_text"])
        self._bounds = np.searchsorted(edits["visit_row"], np.arange(len(visits) + 1)).tolist()
        self._columns = [edits[name].tolist() for name in ("offset", "removed", "inserted")]

    def text(self, visit_row: int, until: int | None = None) -> str | None:
        """The visit's text at its end, or before the edit in row `until`. None if it is lost."""
        first, stop = self._bounds[visit_row], self._bounds[visit_row + 1]
        rows = slice(first, stop if until is None else until)
        changes = zip(*(column[rows] for column in self._columns), strict=True)
        return _apply(self._start_texts[visit_row], changes)

    def states(self, visit_row: int) -> Iterator[str | None]:
        """The visit's text at its opening and after each edit."""
        rows = slice(self._bounds[visit_row], self._bounds[visit_row + 1])
        text = self._start_texts[visit_row]
        yield text
        for change in zip(*(column[rows] for column in self._columns), strict=True):
            text = _apply(text, [change])
            yield text


def texts_or_none(texts: pd.Series) -> list[str | None]:
    return [text if isinstance(text, str) else None for text in texts.tolist()]


def _apply(text: str | None, changes: Iterable[tuple[int, str, str]]) -> str | None:
    for offset, removed, inserted in changes:
        if text is None or offset < 0:
            return None
        text = apply_edit(text, offset, removed, inserted)
    return text

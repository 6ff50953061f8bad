"""A session's edits as other tools record them: in one text, with each composition as one change.

The text is the session's segments, one on each line.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from rapidfuzz.distance import Postfix, Prefix

from .model import Log
from .replay import texts_or_none


class Change(NamedTuple):
    visit_row: int
    edit_row: int
    """-1 where the text is only brought into line with what the log says that it was."""
    time: float
    """From the session's start. Times never go back within a visit."""
    origin: str
    offset: int
    """In the segment."""
    cursor: int
    """In the whole text."""
    removed: str
    inserted: str
    """Both are empty for an IME's passing state."""


@dataclass(frozen=True)
class Writing:
    """One session."""

    row: int
    segment_rows: list[int]
    visit_rows: list[int]
    zero: float
    """Its start, on the log's clock."""
    length: float
    initial: list[str]
    last: list[str]
    """Each segment's text at the start and at the end."""
    changes: list[Change]


def find_writings(log: Log, gaps: pd.DataFrame) -> Iterator[Writing]:
    """Every session but the copy-typing."""
    player = _Player(log, gaps)
    session_rows = log.segments["session_row"].to_numpy()
    segments = log.segments.groupby(session_rows).indices
    visits = log.visits.groupby(session_rows[log.visits["segment_row"].to_numpy()]).indices
    none = np.zeros(0, dtype=int)
    for row in np.flatnonzero(~log.sessions["copy_typing"]).tolist():
        own = visits.get(row, none)
        moments = [log.sessions.at[row, name] for name in ("start", "end")]
        moments = pd.Series([*moments, *log.visits[["start", "end"]].to_numpy()[own].ravel()])
        # As Python's floats, which are rounded many times faster than NumPy's.
        zero, end = map(float, np.nan_to_num([moments.min(), moments.max()]))
        rows = segments.get(row, none).tolist()
        played = player.play(rows, own.tolist(), zero)
        yield Writing(row, rows, own.tolist(), zero, end - zero, *played)


class _Player:
    def __init__(self, log: Log, gaps: pd.DataFrame) -> None:
        visits, edits = log.visits, log.edits
        self._finals = texts_or_none(log.segments["final_text"])
        columns = [visits[name].tolist() for name in ("segment_row", "start", "end")]
        texts = [texts_or_none(visits[name]) for name in ("start_text", "end_text")]
        self._visits = list(zip(*columns, *texts, strict=True))
        self._bounds = np.searchsorted(edits["visit_row"], np.arange(len(visits) + 1)).tolist()
        names = ("origin", "offset", "removed", "inserted", "insertions", "deletions")
        columns = [edits[name].tolist() for name in names]
        self._edits = list(zip(_times(log, gaps).tolist(), *columns, strict=True))

    def play(
        self, segment_rows: list[int], visit_rows: list[int], zero: float
    ) -> tuple[list[str], list[str], list[Change]]:
        texts = {row: self._finals[row] or "" for row in segment_rows}
        for row, _, _, start_text, _ in (self._visits[each] for each in reversed(visit_rows)):
            texts[row] = start_text or ""
        initial, changes = list(texts.values()), []
        for visit_row in visit_rows:
            row = self._visits[visit_row][0]
            base = sum(len(text) + 1 for other, text in texts.items() if other < row)
            for edit_row, time, origin, offset, removed, inserted in self._visit(
                visit_row, texts, row
            ):
                text = texts[row]
                stop = offset + len(removed)
                texts[row] = text[:offset] + inserted + text[stop:]
                place = round(time - zero, 6), origin, offset, base + offset
                changes.append(Change(visit_row, edit_row, *place, text[offset:stop], inserted))
        return initial, list(texts.values()), changes

    def _visit(self, visit_row: int, texts: dict[int, str], row: int) -> Iterator[tuple]:
        """Each change to `texts[row]`, which the caller makes before asking for the next."""
        _, start, end, start_text, end_text = self._visits[visit_row]

        def catch_up(time: float, text: str | None) -> Iterator[tuple]:
            if text is not None and text != texts[row]:
                yield -1, time, "system", *difference(texts[row], text)

        yield from catch_up(start, start_text)
        box = texts[row]
        for edit_row in range(self._bounds[visit_row], self._bounds[visit_row + 1]):
            time, origin, offset, removed, inserted, insertions, deletions = self._edits[edit_row]
            if origin != "compose" and box is not texts[row]:
                yield from catch_up(time, box)
            offset = offset if 0 <= offset <= len(box) else max(0, len(box) - len(removed))
            box = box[:offset] + inserted + box[offset + len(removed) :]
            if origin != "compose":
                yield edit_row, time, origin, offset, removed, inserted
                box = texts[row]
            elif insertions or deletions:
                near = offset + len(inserted) - insertions
                yield (
                    edit_row,
                    time,
                    origin,
                    *_composed(texts[row], box, near, insertions, deletions),
                )
            else:
                yield edit_row, time, origin, min(offset, len(texts[row])), "", ""
        yield from catch_up(end, box if end_text is None else end_text)


def _times(log: Log, gaps: pd.DataFrame) -> pd.Series:
    """The participant's edits at the times that the measures use, and the system's in between."""
    own, edits = gaps[gaps["before_edit"]], log.edits
    times = pd.Series(own["end"].to_numpy(), own["edit_row"].to_numpy()).reindex(edits.index)
    visits = log.visits[["start", "end"]].to_numpy(dtype=float)[edits["visit_row"].to_numpy()]
    latest = times.groupby(edits["visit_row"]).bfill().fillna(pd.Series(visits[:, 1]))
    others = np.minimum(np.maximum(edits["time"], visits[:, 0]), latest)
    return times.fillna(pd.Series(others)).groupby(edits["visit_row"]).cummax()


def difference(old: str, new: str) -> tuple[int, str, str]:
    """The shortest single edit from one to the other: its offset, what goes and what comes."""
    start = Prefix.similarity(old, new)
    kept = Postfix.similarity(old[start:], new[start:])
    return start, old[start : len(old) - kept], new[start : len(new) - kept]


def _composed(
    old: str, new: str, near: int, insertions: int, deletions: int
) -> tuple[int, str, str]:
    """The change of this size that makes the new text, at `near` if there is a choice."""
    first = max(0, len(old) - deletions - Postfix.similarity(old, new))
    last = min(Prefix.similarity(old, new), len(old) - deletions)
    if first > last or len(new) != len(old) - deletions + insertions:
        return difference(old, new)
    offset = min(max(near, first), last)
    return offset, old[offset : offset + deletions], new[offset : offset + insertions]

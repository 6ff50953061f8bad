"""A running text played from its start to its end, and its edits shared out among segments."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from ....texts.files import check_count
from ...model import run_ends, run_starts
from ..session import SYSTEM, Columns
from . import buffer

TEXT_LIMIT = 2_000_000
"""The characters that a running text starts with and that are ever put into it."""
_TRAVEL_LIMIT = 2_000_000_000


@dataclass(frozen=True)
class Playback:
    """The arrays of `buffer.play`."""

    codes: np.ndarray
    puts: np.ndarray
    final: np.ndarray
    gone: np.ndarray
    offsets: np.ndarray
    taken: np.ndarray
    fits: np.ndarray

    def text(self, characters: np.ndarray) -> str:
        return self.codes[characters].tobytes().decode("utf-32-le")

    def texts(self, characters: np.ndarray, lengths: np.ndarray) -> pa.Array:
        """The characters, cut into texts of these lengths."""
        data = self.text(characters).encode()
        # In UTF-8, a character starts at every byte whose first bits are not 10.
        starts = np.flatnonzero(np.frombuffer(data + b" ", np.uint8) >> 6 != 0b10)
        bounds = starts[np.concatenate(([0], np.cumsum(lengths)))].astype(np.int64)
        buffers = [None, pa.py_buffer(bounds), pa.py_buffer(data)]
        return pa.Array.from_buffers(pa.large_string(), len(lengths), buffers)

    def divide(self, segments: np.ndarray, count: int, homes: np.ndarray) -> Division:
        """`segments` has the segment of each character, and `homes` that of each edit."""
        pieces, gone, shots, ends = buffer.divide(
            segments, count, self.offsets, self.taken, self.puts, homes
        )
        looks = homes[pieces[:, 0]] == buffer.LOOK
        rows, segment_rows, offsets, cuts, puts = pieces[~looks].T.copy()
        inserted = np.arange(len(self.codes) - puts.sum(), len(self.codes))
        edits = {"offset": offsets, "insertions": puts, "deletions": cuts}
        edits |= {"removed": self.texts(gone, cuts), "inserted": self.texts(inserted, puts)}
        texts = self.texts(shots, np.diff(ends)).to_pylist()
        visits = {"start_text": texts[::2], "end_text": texts[1::2]}
        return Division(rows, segment_rows, edits, visits, pieces[looks, 1:3])


@dataclass(frozen=True)
class Division:
    rows: np.ndarray
    """For each piece, the edit that it is a piece of."""
    segment_rows: np.ndarray
    edits: Columns
    visits: Columns
    looks: np.ndarray
    """The segment and the offset of each look."""


def play(
    path: Path,
    characters: str,
    cursors: np.ndarray,
    cuts: np.ndarray,
    puts: np.ndarray,
    *,
    utf16: bool = False,
) -> Playback:
    """Each edit removes `cuts` at its cursor, then inserts `puts` of the `characters`.

    These are the starting text and all insertions in order.
    """
    check_count(path, len(characters), TEXT_LIMIT, "characters written")
    travel = np.abs(np.diff(cursors.clip(0, len(characters)))).sum()
    check_count(path, int(travel), _TRAVEL_LIMIT, "characters passed by the cursor")
    codes = np.frombuffer(characters.encode("utf-32-le"), np.uint32)
    widths = 1 + ((codes > 0xFFFF) & utf16).astype(np.int64)
    cursors, cuts, puts = (np.array(each, np.int64) for each in (cursors, cuts.clip(min=0), puts))
    return Playback(codes, puts, *buffer.play(codes, cursors, cuts, puts, widths))


def infer_visits(
    places: np.ndarray, times: np.ndarray, origins: np.ndarray, start: float = 0
) -> tuple[Columns, np.ndarray]:
    """A visit for each run of edits in one place, and each edit's visit.

    It runs from the last edit that the participant made elsewhere to the last that they made here.
    """
    first = run_starts(places)
    latest = np.maximum.accumulate(np.where(origins == SYSTEM, start, times).clip(min=start))
    ends = latest[run_ends(places)].astype(float)
    starts = np.concatenate(([start], ends))[:-1]
    return {"segment_row": places[first], "start": starts, "end": ends}, np.cumsum(first) - 1


def in_visits(before_edit: np.ndarray, visit_rows: np.ndarray, **columns: np.ndarray) -> Columns:
    """Events that belong to the visit of the next edit or, after all edits, to that of the last."""
    if not len(visit_rows):
        return {name: column[:0] for name, column in {"visit_row": visit_rows, **columns}.items()}
    return {"visit_row": visit_rows[before_edit.clip(max=len(visit_rows) - 1)], **columns}

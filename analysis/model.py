"""The session model: what every reader gives, and all that a measure may use."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .emulation.task import Emulation


@dataclass(frozen=True)
class Log:
    """Some whole sessions, in columns.

    Rows are numbered from 0, and a column `*_row` points into another table. Times are
    milliseconds on a clock that runs through a session. Rows of one visit stand together, in the
    order of recording. A table that is None is one that the log cannot tell, and the measures that
    need it are empty.
    """

    sessions: pd.DataFrame
    """`study, simulated, session, participant, group, task, condition, document, source_language,
    target_language, outside_resources, suggests, copy_typing, finished, task_ms, missing_events`.
    """
    segments: pd.DataFrame
    """`session_row, segment, source, mt, references` (a tuple), `final_text` (empty if it was never
    confirmed) and `columns`, the researcher's own by name."""
    visits: pd.DataFrame
    """`segment_row, start, end, start_text, end_text`, in the order of opening. Either text is
    empty if it is not known."""
    edits: pd.DataFrame
    """`visit_row, time, offset, removed, inserted`; `origin`, as in docs/events.md; `insertions`
    and `deletions`, which leave out an IME's passing states; `outside`, for text brought in from
    outside the page."""
    flags: pd.DataFrame
    """`segment_row, flag`: the faults that only the reader can see."""
    keys: pd.DataFrame | None = None
    """`visit_row, time, role`, with the roles of docs/events.md."""
    clicks: pd.DataFrame | None = None
    """`visit_row, time, origin`: `click`, `accept` or `reject`."""
    absences: pd.DataFrame | None = None
    """`visit_row, start, end` with the page hidden or unfocused. They do not overlap."""
    waits: pd.DataFrame | None = None
    """`visit_row, start, end` with a suggestion asked for and not shown. They do not overlap."""
    emulations: dict[int, Emulation] = field(default_factory=dict)
    """What the ideal typist is to do, by segment row."""

    def total(self, rows: pd.DataFrame, amounts: ArrayLike) -> np.ndarray:
        """For each segment, the sum of the amounts of those rows that lie in its visits."""
        segment_rows = self.visits["segment_row"].to_numpy()[rows["visit_row"].to_numpy()]
        weights = np.asarray(amounts, dtype=float)
        sums = np.bincount(segment_rows, weights, minlength=len(self.segments))
        return to_microsecond(sums.astype(float))

    def of_session(self, column: str) -> pd.Series:
        """For each segment, its session's value."""
        rows = self.segments["session_row"].to_numpy()
        return self.sessions[column].take(rows).reset_index(drop=True)


def to_microsecond(ms: ArrayLike) -> np.ndarray:
    """Rid a length of time of float error: 1100.1 - 100.1 must not fall short of a threshold."""
    return np.round(np.asarray(ms), 3)


def lengths(spans: pd.DataFrame) -> np.ndarray:
    return to_microsecond(spans["end"] - spans["start"])


def run_starts(values: ArrayLike) -> np.ndarray:
    """Where each run of equal values starts."""
    values = np.asarray(values)
    starts = np.ones(len(values), dtype=bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def run_ends(values: ArrayLike) -> np.ndarray:
    return np.roll(run_starts(values), -1)

"""The session model: what every reader gives, and all that a measure may use."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .emulation.task import Emulation

_UNTOLD: dict[str, dict[str, tuple[Any, Any]]] = {
    "sessions": {
        **dict.fromkeys(["study", "participant", "group", "condition", "document"], ("", "str")),
        **dict.fromkeys(["source_language", "target_language", "aids"], ("", "str")),
        **dict.fromkeys(["simulated", "outside_resources", "suggests", "revises"], (False, bool)),
        **dict.fromkeys(["copy_typing", "inferred_visits"], (False, bool)),
        **dict.fromkeys(["start", "end", "task_ms", "missing_events"], (np.nan, float)),
        "task": (np.nan, float),
        "finished": (True, bool),
    },
    "segments": {
        **dict.fromkeys(["item", "source", "mt", "raw_mt", "final_text"], (None, "str")),
        "references": ((), object),
        "columns": ({}, object),
        "confirmed": (True, bool),
    },
    "visits": {
        "segment_row": (0, int),
        **dict.fromkeys(["start", "end"], (np.nan, float)),
        **dict.fromkeys(["start_text", "end_text"], (None, "str")),
        "confirmed": (True, bool),
    },
    "edits": {
        **dict.fromkeys(["visit_row", "insertions", "deletions"], (0, int)),
        **dict.fromkeys(["offset", "token"], (-1, int)),
        **dict.fromkeys(["removed", "inserted"], ("", "str")),
        "time": (np.nan, float),
        "origin": ("type", "category"),
        "outside": (False, bool),
    },
    "flags": {"segment_row": (0, int), "flag": ("", "str")},
}
"""The value and type of each column that a reader may leave out."""

POINTERS = {"session_row": "sessions", "segment_row": "segments", "visit_row": "visits"}
"""The table that each such column points into."""


@dataclass(frozen=True)
class Log:
    """Some whole sessions, in columns.

    Rows are numbered from 0, and a column `*_row` points into another table. Times are
    milliseconds on a clock that runs through a session. Rows of one visit stand together, in the
    order of recording. Offsets count code points in the segment's own text, and -1 is unknown.

    A reader gives what its log can tell. A table that is None, a text that is missing or a number
    that is NaN is unknown, and the measures that need it are empty.
    """

    sessions: pd.DataFrame
    """`session`, and as far as known `study, simulated, participant, group, task, condition,
    document, source_language, target_language, outside_resources, suggests, copy_typing, finished,
    task_ms, missing_events`, and `start, end` on the session's clock.

    `aids` names what the study offers in any of its conditions.

    `inferred_visits` says that the log records no opening or leaving. A visit then runs from the
    last edit elsewhere to the last edit here, and a segment without visits has figures of 0.
    """
    segments: pd.DataFrame
    """`session_row, segment`, each session's in the order of its text. As far as known `source, mt,
    references` (a tuple), `final_text`, `confirmed` and `columns`, the researcher's own by name;
    `item`, if the log names it; `raw_mt`, where `mt` was post-edited automatically;
    and any column of the sessions that differs within one."""
    visits: pd.DataFrame = field(default_factory=pd.DataFrame)
    """`segment_row, start, end, start_text, end_text, confirmed`, session by session in the order
    of opening."""
    edits: pd.DataFrame = field(default_factory=pd.DataFrame)
    """`visit_row, time, offset, removed, inserted`; `origin`, as in docs/events.md; `insertions`
    and `deletions`, which leave out an IME's passing states; `outside`, for text brought in from
    outside the page; `token`, where the log itself numbers the word of the final text that the edit
    went into, from 1 through the session. An IME's key can be an edit that changes nothing."""
    flags: pd.DataFrame = field(default_factory=pd.DataFrame)
    """`segment_row, flag`: the faults that only the reader can see."""
    keys: pd.DataFrame | None = None
    """`visit_row, time, role`, with the roles of docs/events.md."""
    clicks: pd.DataFrame | None = None
    """`visit_row, time, origin`: `click`, `accept` or `reject`."""
    absences: pd.DataFrame | None = None
    """`visit_row, start, end` with the page hidden or unfocused. They do not overlap."""
    waits: pd.DataFrame | None = None
    """`visit_row, start, end` with a suggestion asked for and not shown. They do not overlap."""
    carets: pd.DataFrame | None = None
    """`visit_row, time, edit_row, offset, end`: the caret or selection moves without an edit.
    `edit_row` counts the rows of `edits` that come before. After an edit, the caret is at the end
    of what it inserted, or at its offset if it is the system's."""
    suggestions: pd.DataFrame | None = None
    """`visit_row, start, end, edit_row, offset, text`: shown at `offset` from `start` to `end`,
    with `edit_row` as for carets. `options` is None, or a tuple of all if there were several.
    `in_box` says that the text stands in the box. `accepted` counts the characters that were taken
    or stepped over, which happened at `end`. `asked` is when it was asked for."""
    revisions: pd.DataFrame | None = None
    """`visit_row, time, kind` (`pick` or `cycle`) and `origin`, as in docs/events.md, in sessions
    that have `revises`. `suggested_pick` and `suggested_option` say what a cycle took up."""
    terms: pd.DataFrame | None = None
    """`segment_row, term, source_form, preferred` for each glossary term in a source; the `verdict`
    on the final text and the `form` that it has; and the `mt_verdict`."""
    added_terms: pd.DataFrame | None = None
    """`visit_row, time, term, translation`, which is empty where the term is removed."""
    aid_times: pd.DataFrame | None = None
    """`visit_row, aid, start, end` with the focus in an aid, cut at each key and click there."""
    aid_actions: pd.DataFrame | None = None
    """`visit_row, aid, kind`: a `key` or the `mouse`. These are not among `keys` and `clicks`."""
    queries: pd.DataFrame | None = None
    """`visit_row, time, aid, text, outcome, waiting_ms, answer, applied`, and for the assistant
    `selection, rewrite, model, sent`."""
    fixations: pd.DataFrame | None = None
    """`session_row, start, end, window` (`source` or `target`), `segment_row` (-1 if unknown),
    `offset` in that segment's text as it then stood, `token` as for edits but on either side, and
    `x, y`."""
    tokens: pd.DataFrame | None = None
    """`segment_row, side` (`source` or `target`), `start, end` in the source or the final text: the
    log's own tokens, in order."""
    alignments: pd.DataFrame | None = None
    """`segment_row, source_start, source_end, target_start, target_end`: a stretch of the source
    and one of the final text that translates it."""
    stated: pd.DataFrame | None = None
    """Figures that the file itself gives, indexed by segment row, under the names of measures.
    They take the place of measured ones, except where they are NaN."""
    emulations: dict[int, Emulation] = field(default_factory=dict)
    """What the ideal typist is to do, by segment row."""

    def __post_init__(self) -> None:
        for name, columns in _UNTOLD.items():
            table = getattr(self, name)
            untold = {
                column: pd.Series([value], dtype=dtype).array.repeat(len(table))
                for column, (value, dtype) in columns.items()
                if column not in table
            }
            object.__setattr__(self, name, table.assign(**untold) if untold else table)

    def segment_rows(self, rows: pd.DataFrame) -> np.ndarray:
        """The segment of each row that lies in a visit."""
        return self.visits["segment_row"].to_numpy()[rows["visit_row"].to_numpy()]

    def session_rows(self, rows: pd.DataFrame) -> np.ndarray:
        return self.segments["session_row"].to_numpy()[self.segment_rows(rows)]

    def total(self, rows: pd.DataFrame, amounts: ArrayLike) -> np.ndarray:
        """For each segment, the sum of the amounts of those rows that lie in its visits."""
        weights = np.asarray(amounts, dtype=float)
        by_visit = np.bincount(rows["visit_row"].to_numpy(), weights, len(self.visits))
        sums = np.bincount(self.visits["segment_row"].to_numpy(), by_visit, len(self.segments))
        return to_microsecond(sums.astype(float))

    def of_session(self, column: str) -> pd.Series:
        """For each segment, its session's value unless it has its own."""
        if column in self.segments:
            return self.segments[column]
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

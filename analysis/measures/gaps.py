"""The gaps between opening, edits and leaving, from which all measures of time are made."""

import numpy as np
import pandas as pd

from ...texts.compiling import compiled
from ..model import Log, run_ends, run_starts, to_microsecond


def own_edits(log: Log, *columns: str) -> pd.DataFrame:
    """Some columns of the participant's edits: not the text that the system puts in."""
    edits, own = log.edits[["visit_row", *columns]], log.edits["origin"] != "system"
    return edits if own.all() else edits[own]


def find_gaps(log: Log) -> pd.DataFrame:
    """The gap before each of the participant's edits, in their order, then each visit's last.

    The columns are `visit_row, edit_row` (-1 for a last gap), `start, end, ms, aid_ms,
    waiting_ms, before_edit, between_edits`. The clock of `ms` stops while the focus is in an aid,
    and that time is `aid_ms`. Together they fill a visit exactly.
    """
    edits = own_edits(log, "time")
    visit_rows = edits["visit_row"].to_numpy()
    opened, left = (log.visits[name].to_numpy(dtype=float) for name in ("start", "end"))
    # An edit has the time of its key press, which can lie just before the edit recorded before it.
    times = edits["time"].groupby(visit_rows).cummax().to_numpy()
    times = times.clip(opened[visit_rows], left[visit_rows])
    first, last = run_starts(visit_rows), run_ends(visit_rows)

    last_edit = opened.copy()
    last_edit[visit_rows[last]] = times[last]
    closing = np.zeros(len(log.visits), dtype=bool)
    rows = np.r_[visit_rows, np.arange(len(log.visits))]
    start = np.r_[np.where(first, opened[visit_rows], np.roll(times, 1)), last_edit]
    end = np.r_[times, left]
    aid_ms = _time_within(log, log.aid_times, rows, start, end)
    return pd.DataFrame(
        {
            "visit_row": rows,
            "edit_row": np.r_[edits.index, np.full(len(log.visits), -1)],
            "start": start,
            "end": end,
            "ms": to_microsecond(end - start - aid_ms),
            "aid_ms": aid_ms,
            "waiting_ms": _time_within(log, log.waits, rows, start, end),
            "before_edit": np.r_[np.ones(len(times), dtype=bool), closing],
            "between_edits": np.r_[~first, closing],
        },
        copy=False,
    )


def of_edit(gaps: pd.DataFrame, values: np.ndarray | pd.Series, closing: object) -> np.ndarray:
    """For each gap, the value of the edit that ends it, or `closing`."""
    return np.append(values, np.asarray(closing))[gaps["edit_row"].to_numpy()]


def _time_within(
    log: Log, spans: pd.DataFrame | None, rows: np.ndarray, start: np.ndarray, end: np.ndarray
) -> np.ndarray:
    if spans is None or spans.empty:
        return np.zeros(len(rows))
    bounds = np.searchsorted(spans["visit_row"], np.arange(len(log.visits) + 1))
    edges = (np.array(spans[name], dtype=float) for name in ("start", "end"))
    return to_microsecond(_overlaps(rows, start, end, bounds, *edges))


@compiled()
def _overlaps(
    rows: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    bounds: np.ndarray,
    wait_starts: np.ndarray,
    wait_ends: np.ndarray,
) -> np.ndarray:
    overlaps, passed = np.zeros(len(rows)), bounds.copy()
    for gap, visit in enumerate(rows):
        for wait in range(passed[visit], bounds[visit + 1]):
            if wait_starts[wait] >= ends[gap]:
                break
            overlap = min(ends[gap], wait_ends[wait]) - max(starts[gap], wait_starts[wait])
            overlaps[gap] += max(0.0, overlap)
            passed[visit] = wait
    return overlaps

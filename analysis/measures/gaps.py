"""The gaps between opening, edits and leaving, from which all measures of time are made."""

import numpy as np
import pandas as pd

from ..model import Log, lengths, run_ends, run_starts


def own_edits(log: Log) -> pd.DataFrame:
    """The participant's edits: not the text that the system puts in."""
    return log.edits[log.edits["origin"] != "system"]


def find_gaps(log: Log) -> pd.DataFrame:
    """`visit_row, start, end, ms, before_edit, between_edits`. A visit's gaps fill it exactly."""
    edits = own_edits(log)
    visit_rows = edits["visit_row"].to_numpy()
    opened, left = log.visits["start"].to_numpy(), log.visits["end"].to_numpy()
    # An edit has the time of its key press, which can lie just before the edit recorded before it.
    times = edits["time"].groupby(visit_rows).cummax().to_numpy()
    times = times.clip(opened[visit_rows], left[visit_rows])
    first, last = run_starts(visit_rows), run_ends(visit_rows)

    last_edit = opened.copy()
    last_edit[visit_rows[last]] = times[last]
    closing = np.zeros(len(log.visits), dtype=bool)
    gaps = pd.DataFrame(
        {
            "visit_row": np.r_[visit_rows, np.arange(len(log.visits))],
            "start": np.r_[np.where(first, opened[visit_rows], np.roll(times, 1)), last_edit],
            "end": np.r_[times, left],
            "before_edit": np.r_[np.ones(len(times), dtype=bool), closing],
            "between_edits": np.r_[~first, closing],
        }
    )
    return gaps.assign(ms=lengths(gaps))

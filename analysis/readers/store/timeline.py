"""Events as one table, on one clock for each participant."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from ...model import run_starts, to_microsecond
from ...settings import Settings

_LATEST_MS = 1e14
"""Some 3,000 years. No clock shows more, and sums of larger times would lose their precision."""


def timeline(tables: Sequence[pa.Table], settings: Settings) -> pd.DataFrame:
    """Several participants' events, with the columns `person`, `page` and `missing` added.

    `page` numbers the page loads of them all, and `missing` counts the events lost just before.
    """
    events = pa.concat_tables(tables).to_pandas(categories=["kind", "origin"], use_threads=False)
    events["person"] = np.repeat(np.arange(len(tables)), [len(table) for table in tables])
    timed = (events["time"].abs() < _LATEST_MS) & (events["wall"].abs() < _LATEST_MS)
    if not timed.all():
        events = events[timed].reset_index(drop=True)

    new_page = run_starts(events["person"]) | run_starts(events["load"])
    events["page"] = np.cumsum(new_page)
    seq = events["seq"].to_numpy()
    events["missing"] = (seq - 1 - np.where(new_page, 0, np.roll(seq, 1))).clip(min=0)
    events["time"] += _time_unseen(events, new_page, settings)
    return events


def _time_unseen(events: pd.DataFrame, new_page: np.ndarray, settings: Settings) -> pd.Series:
    """What the steady clock has missed so far: sleep, and its new start at each page load."""
    lag = (events["wall"] - events["time"]).to_numpy()
    leap = to_microsecond(lag - np.roll(lag, 1))
    counts = (new_page | (leap >= settings.sleep_ms)) & ~run_starts(events["person"])
    return pd.Series(np.where(counts, leap, 0.0)).groupby(events["person"]).cumsum()

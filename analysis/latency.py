"""How long participants waited for suggestions."""

from collections.abc import Sequence

import pandas as pd

from .model import Log

DEFINITION = (
    "The time in the participant's browser from asking for a suggestion until it shows, with any "
    "delay that the condition adds. One that was overtaken by the next key is not counted."
)
_KEYS = ["participant", "condition", "document"]


def count_waits(log: Log) -> pd.DataFrame:
    """How many `waits` there were of each length in whole `ms`, which is enough to pool them."""
    shown = log.suggestions
    if shown is None or "asked" not in shown:
        shown = pd.DataFrame({"visit_row": 0, "start": 0.0, "asked": 0.0}, index=[])
    segment_rows = log.visits["segment_row"].to_numpy()[shown["visit_row"]]
    session_rows = log.segments["session_row"].to_numpy()[segment_rows]
    ms = (shown["start"] - shown["asked"]).round()
    each = pd.DataFrame({"session_row": session_rows, "ms": ms})
    counts = each.value_counts(sort=False).rename("waits").reset_index()
    return counts.join(log.sessions[_KEYS], on="session_row")[[*_KEYS, "ms", "waits"]]


def summarize_waits(counts: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """The number of `waits`, and by nearest rank `median_ms`, `p95_ms` and `longest_ms`."""
    counts = counts.sort_values("ms", kind="stable")
    groups = counts.groupby(list(by))["waits"]
    percent = 100 * groups.cumsum() / groups.transform("sum")
    ranks = {"median_ms": 50, "p95_ms": 95, "longest_ms": 100}
    figures = {
        name: counts[percent >= rank].groupby(list(by))["ms"].first()
        for name, rank in ranks.items()
    }
    return groups.sum().to_frame().assign(**figures).reset_index()

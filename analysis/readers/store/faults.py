"""The flags that only a store's own events can raise."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ...model import run_starts
from .visits import CLOSINGS


def find_faults(events: pd.DataFrame, segments: pd.DataFrame, visits: pd.DataFrame) -> pd.DataFrame:
    kind, origin = events["kind"], events["origin"]
    visit_rows = events["visit_row"].to_numpy()
    visited = np.append(visits["segment_row"], -1)[visit_rows]
    segment_rows = np.where(visit_rows >= 0, visited, events["segment_row"])
    failed = kind == "failure"
    found: list[tuple[str, ArrayLike]] = [
        ("missing_events", _cut_by_gaps(events, visited)),
        ("missing_events", visits["segment_row"][visits["start_text"].isna()]),
        ("missing_events", np.setdiff1d(segments.index, visits["segment_row"])),
        ("malformed_events", segment_rows[kind.isin(["edit", "confirm"]) & (visit_rows < 0)]),
        ("engine_failure", segment_rows[failed & (origin != "network")]),
        ("network_failure", segment_rows[failed & (origin == "network")]),
        ("aid_failure", segment_rows[(kind == "result") & origin.isin(["engine", "network"])]),
        ("browser_translation", _after_translation(events, visits)),
    ]
    flags = [(row, flag) for flag, rows in found for row in np.unique(rows).tolist() if row >= 0]
    return pd.DataFrame(flags, columns=["segment_row", "flag"])


def _cut_by_gaps(events: pd.DataFrame, visited: np.ndarray) -> np.ndarray:
    """The segments that were open on either side of missing events."""
    after = events["missing"].to_numpy() > 0
    before = np.roll(after & ~run_starts(events["page"]), -1)
    kind = events["kind"]
    return visited[(after & (kind != "open")) | (before & ~kind.isin(CLOSINGS))]


def _after_translation(events: pd.DataFrame, visits: pd.DataFrame) -> pd.Series:
    """A page stays translated until it is loaded again."""
    notices = events[(events["kind"] == "notice") & (events["origin"] == "translated")]
    since = notices.groupby("page")["seq"].min().reindex(visits["page"]).to_numpy()
    return visits["segment_row"][visits["last_seq"] >= since]

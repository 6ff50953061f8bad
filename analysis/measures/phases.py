"""A session's three phases: orientation, drafting and revision (Jakobsen 2002)."""

import numpy as np
import pandas as pd

from ..model import Log, to_microsecond
from ..settings import Settings
from ..tokens import find_anchors, find_tokens, token_at
from .entry import Entry

ENTRIES = [
    Entry(
        "orientation_ms",
        "Orientation",
        "ms",
        "From the session's start to its first edit or confirmation.",
    ),
    Entry(
        "drafting_ms",
        "Drafting",
        "ms",
        "From then until every segment has been confirmed once. In a log without confirmations, "
        "until the first edit of the furthest word that is edited after a share of "
        "{drafting_share} of the session.",
    ),
    Entry("revision_ms", "Revision", "ms", "From the end of drafting to the end of the session."),
]


def find_phases(log: Log, gaps: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """By session row: `start, drafting, revision, end`, the moments that part the phases."""
    sessions, visits = log.sessions, log.visits
    of_visits = log.segments["session_row"].to_numpy()[visits["segment_row"].to_numpy()]
    start = sessions["start"].fillna(visits["start"].groupby(of_visits).min())
    end = sessions["end"].fillna(visits["end"].groupby(of_visits).max())

    firsts = gaps[gaps["before_edit"] & ~gaps["between_edits"]]
    first_edit = firsts["end"].groupby(log.session_rows(firsts)).min().reindex(sessions.index)
    confirming = visits["confirmed"] & ~sessions["inferred_visits"].to_numpy()[of_visits]
    confirmed = visits[confirming].drop_duplicates("segment_row")["end"]
    confirmed = (
        confirmed.groupby(of_visits[confirmed.index]).agg(["min", "max"]).reindex(sessions.index)
    )
    drafted = confirmed["max"]
    if sessions["inferred_visits"].any():
        late = start + settings.drafting_share * (end - start)
        drafted = drafted.mask(sessions["inferred_visits"], _furthest_word(log, gaps, late))
    drafting = np.fmin(first_edit, confirmed["min"])
    return pd.DataFrame({"start": start, "drafting": drafting, "revision": drafted, "end": end})


def measure(
    log: Log, gaps: pd.DataFrame, segments: pd.DataFrame, settings: Settings
) -> pd.DataFrame:
    """By session row. Empty if it is unfinished, or the log of one of its segments is corrupt."""
    ms = to_microsecond(np.diff(find_phases(log, gaps, settings).to_numpy(dtype=float)))
    corrupt = np.isin(log.sessions.index, log.segments["session_row"][segments["excluded"]])
    # Page loads are joined by the wall clock, which on a second device may be far behind.
    ms[corrupt | ~log.sessions["finished"] | (ms < 0).any(axis=1)] = np.nan
    return pd.DataFrame(ms, columns=[entry.name for entry in ENTRIES])


def _furthest_word(log: Log, gaps: pd.DataFrame, late: pd.Series) -> pd.Series:
    """By session, when the furthest word of the late edits is first edited; or the last edit."""
    edits = gaps.loc[gaps["before_edit"], ["visit_row", "edit_row", "end"]]
    edits = edits.assign(session=log.session_rows(edits), segment=log.segment_rows(edits))
    last_edit = edits.groupby("session")["end"].max()
    edits = edits[edits["end"] >= late.to_numpy()[edits["session"]]]
    edits["token"] = log.edits["token"].to_numpy()[edits["edit_row"]]
    if not (edits["token"] >= 0).any():
        edits = edits[edits["segment"] == edits.groupby("session")["segment"].transform("max")]
        rows = edits["segment"].to_numpy()
        there = log.edits.assign(segment_row=log.segment_rows(log.edits))
        there = there[there["segment_row"].isin(rows)]
        anchors = find_anchors(log, there).edits[there.index.get_indexer(edits["edit_row"])]
        edits["token"] = token_at(find_tokens(log, "target", np.unique(rows)), rows, anchors)
    furthest = edits.loc[edits.groupby("session")["token"].idxmax()].set_index("session")
    moments = furthest["end"].where(furthest["token"] >= 0)
    return moments.reindex(log.sessions.index).where(
        log.sessions.index.isin(furthest.index), last_edit
    )

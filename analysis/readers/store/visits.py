"""Visits, and the stretches of them spent away or waiting."""

import numpy as np
import pandas as pd

from ...model import run_ends, run_starts

CLOSINGS = ["confirm", "leave"]


def visit_rows(events: pd.DataFrame) -> np.ndarray:
    """The visit that each event lies in, numbered in the order of opening, or -1."""
    seq, segment_rows = events["seq"].to_numpy(), events["segment_row"].to_numpy()
    opening = np.where(events["kind"] == "open", seq, events["visit"])
    keys = events["page"].to_numpy(dtype=np.int64) * 2**31 + opening
    claimed = (opening >= 0) & (opening <= seq) & ~_woke_too_late(events)
    placed = np.flatnonzero(claimed & (segment_rows >= 0))
    known, firsts = np.unique(keys[placed], return_index=True)
    rows = np.where(claimed, pd.Index(known).get_indexer(keys), -1)

    # A visit starts with its first event that names a segment. The last entry is for row -1.
    starts = np.append(placed[firsts], 0)[rows]
    same_segment = (events["segment"].to_numpy() < 0) | (segment_rows == segment_rows[starts])
    rows = np.where(same_segment & (seq >= seq[starts]), rows, -1)

    closed_at = np.full(len(known) + 1, 2**31)
    closings = events["kind"].isin(CLOSINGS).to_numpy()
    np.minimum.at(closed_at, rows[closings], seq[closings])
    return np.where(seq <= closed_at[rows], rows, -1)


def _woke_too_late(events: pd.DataFrame) -> np.ndarray:
    """Focus changes on a device that had not yet heard that the participant went on elsewhere."""
    firsts = events.loc[run_starts(events["page"]), ["person", "wall"]]
    replaced_at = firsts.groupby("person")["wall"].shift(-1).to_numpy()
    late = events["wall"].to_numpy() > replaced_at[events["page"].to_numpy() - 1]
    return late & (events["kind"] == "focus").to_numpy()


def in_visits(events: pd.DataFrame, chosen: pd.Series | bool, *columns: str) -> pd.DataFrame:
    """Some columns of the chosen events that lie in a visit, visit by visit."""
    rows = events.loc[chosen & (events["visit_row"] >= 0), ["visit_row", *columns]]
    if not rows["visit_row"].is_monotonic_increasing:
        rows = rows.sort_values("visit_row", kind="stable")
    return rows


def visit_keys(rows: pd.DataFrame, column: str) -> np.ndarray:
    """The visit and an event's number in `column` as one, which sorts as `in_visits` does."""
    return rows["visit_row"].to_numpy(dtype=np.int64) * 2**32 + rows[column].to_numpy()


def find_visits(events: pd.DataFrame) -> pd.DataFrame:
    """The model's visits, with `page`, `last_seq` and `confirmed` besides."""
    inside = in_visits(events, True, "time")
    first, last = (
        events.loc[inside.index[edge(inside["visit_row"])]].reset_index(drop=True)
        for edge in (run_starts, run_ends)
    )
    closed = last["kind"].isin(CLOSINGS)
    end = last["time"].where(closed, inside.groupby("visit_row")["time"].max().to_numpy())
    return pd.DataFrame(
        {
            "segment_row": first["segment_row"],
            "start": first["time"],
            "end": np.maximum(end, first["time"]),
            "start_text": first["text"].fillna("").where(first["kind"] == "open"),
            "end_text": last["text"].fillna("").where(closed),
            "page": first["page"],
            "last_seq": last["seq"],
            "confirmed": last["kind"] == "confirm",
        }
    )


def find_absences(events: pd.DataFrame, visits: pd.DataFrame) -> pd.DataFrame:
    focus = events["kind"] == "focus"
    leaves = focus & events["origin"].isin(["away", "hidden"])
    # A key or a click in the box shows that they are back, whatever became of the focus event.
    returns = (focus | events["kind"].isin(["key", "mouse"])) & ~leaves
    return _spans(events, visits, leaves, returns)


def find_waits(events: pd.DataFrame, visits: pd.DataFrame) -> pd.DataFrame:
    asked = (events["kind"] == "ask") & (events["visit_row"] >= 0)
    over = events["kind"].isin(["suggestion", "options", "cycle", "dismiss", "failure", "open"])
    return _spans(events, visits, asked, over)


def _spans(
    events: pd.DataFrame, visits: pd.DataFrame, on: pd.Series, off: pd.Series
) -> pd.DataFrame:
    """The parts of visits in a state that some events switch on and others off."""
    switches = (on | off).to_numpy() | run_starts(events["page"])
    latest = np.maximum.accumulate(np.where(switches, np.arange(len(events)), 0))
    inside = in_visits(events, True, "time")
    state = on.to_numpy()[latest[inside.index]]
    changed = run_starts(inside["visit_row"]) | run_starts(state)

    changes, state = inside[changed], state[changed]
    rows = changes["visit_row"].to_numpy()
    opened, left = visits["start"].to_numpy()[rows], visits["end"].to_numpy()[rows]
    start = changes["time"].groupby(rows).cummax().to_numpy().clip(opened, left)
    end = np.where(run_ends(rows), left, np.roll(start, -1))
    return pd.DataFrame({"visit_row": rows[state], "start": start[state], "end": end[state]})

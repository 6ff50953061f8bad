"""Fixations (.fd), and the units of reading and typing that make up a session (.au)."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..model import Log, run_ends, run_starts
from ..tokens import find_anchors, token_at

WINDOWS = {"source": 1, "target": 2}
TYPING, IDLE = 4, 8
"""An activity's type is the sum of its window and of typing."""


def place_fixations(
    log: Log, zeros: pd.Series, changes: pd.DataFrame, tokens: dict[str, pd.DataFrame]
) -> pd.DataFrame:
    """The fixations in order, timed from their session's start, with `row`: that of their token."""
    types = dict.fromkeys(["session_row", "segment_row", "offset", "token"], int)
    types |= dict.fromkeys(["start", "end", "x", "y"], float) | {"window": "str"}
    told = pd.DataFrame() if log.fixations is None else log.fixations
    gaze = told.reindex(columns=list(types)).fillna({"offset": -1, "token": -1}).astype(types)
    gaze = gaze[gaze["session_row"].isin(zeros.index)].sort_values(
        ["session_row", "start"], ignore_index=True
    )
    gaze[["start", "end"]] -= zeros.reindex(gaze["session_row"]).to_numpy()[:, None]

    # A look at the target is traced to the final text as if it were an edit that changes nothing.
    looks = gaze[(gaze["window"] == "target") & (gaze["segment_row"] >= 0)]
    if len(looks):
        edits = pd.concat(
            [changes.assign(look=-1), looks.assign(time=looks["start"], look=looks.index)]
        )
        edits = edits.fillna({"removed": "", "inserted": ""}).sort_values("time", kind="stable")
        is_look = (edits["look"] >= 0).to_numpy()
        anchors = pd.Series(find_anchors(log, edits).edits[is_look], edits["look"][is_look])
        offsets = anchors.reindex(gaze.index).fillna(gaze["offset"]).astype(int)
    else:
        offsets = gaze["offset"]
    gaze["row"] = -1
    for side, table in tokens.items():
        numbered = pd.MultiIndex.from_frame(table[["session_row", "Id"]])
        known = numbered.get_indexer(pd.MultiIndex.from_frame(gaze[["session_row", "token"]]))
        traced = token_at(table, gaze["segment_row"].to_numpy(), offsets.to_numpy())
        gaze["row"] = np.where(
            gaze["window"] == side, np.where(known >= 0, known, traced), gaze["row"]
        )
    return gaze.assign(ms=gaze["end"] - gaze["start"])


def reading(gaze: pd.DataFrame, side: str, by: str, rows: pd.DataFrame) -> pd.DataFrame:
    """`Fix` and `Trt`: the number and length of the fixations on each row. Empty without gaze."""
    sums = gaze[gaze["window"] == side].groupby(by)["ms"].agg(Fix="size", Trt="sum")
    tracked = rows["session_row"].isin(gaze["session_row"])
    return pd.DataFrame(sums).reindex(rows.index, fill_value=0).astype(float).where(tracked, axis=0)


def fixation_table(log: Log, gaze: pd.DataFrame, tokens: dict[str, pd.DataFrame]) -> pd.DataFrame:
    table = gaze[["session_row"]].assign(
        Time=gaze["start"],
        Dur=gaze["ms"],
        Win=gaze["window"].map(WINDOWS),
        X=gaze["x"],
        Y=gaze["y"],
        Seg=log.segments["segment"].reindex(gaze["segment_row"]).to_numpy(),
    )
    for side, name in (("source", "STid"), ("target", "TTid")):
        ids = tokens[side]["Id"].reindex(gaze["row"]).set_axis(gaze.index)
        table[name] = ids.fillna(gaze["token"].where(gaze["token"] > 0)).where(
            gaze["window"] == side
        )
    return table


def activity_table(
    units: pd.DataFrame, gaze: pd.DataFrame, strokes: pd.DataFrame, pause_ms: float
) -> pd.DataFrame:
    """Each session from its first activity to its last, cut wherever the activity changes."""
    columns = ["session_row", "Time", "Dur", "Type", "nFix", "Ins", "Del"]
    own = strokes[strokes["own"]]
    rows = [
        (row, *activity)
        for row in np.union1d(units["session_row"], gaze["session_row"]).tolist()
        for activity in _activities(
            pause_ms, *(table[table["session_row"] == row] for table in (units, gaze, own))
        )
    ]
    return pd.DataFrame(rows, columns=columns, dtype=float).astype({"session_row": int})


def _activities(
    pause_ms: float, units: pd.DataFrame, gaze: pd.DataFrame, strokes: pd.DataFrame
) -> Iterator[tuple]:
    starts, ends = gaze["start"].to_numpy(), gaze["end"].to_numpy()
    # Reading goes on until the next fixation, unless a pause lies between.
    following = np.append(starts[1:], np.inf)[: len(starts)]
    ends = np.where(following - ends <= pause_ms, following, ends)
    typing = units["start"].to_numpy(), units["end"].clip(lower=units["start"] + 1).to_numpy()
    moments = np.unique(np.concatenate([starts, ends, *typing]))

    def state(starts: np.ndarray, ends: np.ndarray, values: np.ndarray) -> np.ndarray:
        latest = np.searchsorted(starts, moments[:-1], side="right") - 1
        return np.append(values, 0)[latest] * (moments[:-1] < np.append(ends, 0)[latest])

    kinds = state(starts, ends, gaze["window"].map(WINDOWS).to_numpy(dtype=int))
    kinds = kinds + state(*typing, np.full(len(units), TYPING))
    first = run_starts(kinds)
    begin, end, kinds = moments[:-1][first], moments[1:][run_ends(kinds)], kinds[first]
    fixations = np.bincount(np.searchsorted(begin, starts, side="right") - 1, minlength=len(begin))
    # A unit's last key is at its very end, where the next activity starts.
    typed = np.flatnonzero(kinds >= TYPING)
    places = typed[np.searchsorted(begin[typed], strokes["time"], side="right") - 1]
    counts = (np.bincount(places, strokes[name], len(begin)) for name in ("Ins", "Del"))
    return zip(begin, end - begin, np.where(kinds, kinds, IDLE), fixations, *counts, strict=True)

"""The keystrokes (.kd), and the production units that they form (.pu)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..changes import Change, Writing
from ..model import Log, run_starts
from ..tokens import find_anchors, token_at
from .cells import edit_strings, id_lists

_MAKERS = {"system": "A", "unkeyed": "S"}


def all_changes(log: Log, writings: Sequence[Writing]) -> pd.DataFrame:
    rows = [change for writing in writings for change in writing.changes]
    types = dict.fromkeys(Change._fields, int) | {"time": float}
    types |= dict.fromkeys(["origin", "removed", "inserted"], "str")
    changes = pd.DataFrame(rows, columns=Change._fields).astype(types)
    return changes.assign(
        segment_row=log.segment_rows(changes), session_row=log.session_rows(changes)
    )


def find_strokes(
    log: Log, changes: pd.DataFrame, tokens: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each deletion and each insertion, and the same cut into pieces at each token."""
    anchors = find_anchors(log, changes)
    passing = (changes["removed"] == "") & (changes["inserted"] == "")
    composing_since = (
        changes["time"].groupby((~passing).shift(fill_value=True).cumsum()).transform("first")
    )
    changes = changes.assign(composing_ms=changes["time"] - composing_since)
    told = np.append(log.edits["token"], -1)[changes["edit_row"]]
    numbered = pd.MultiIndex.from_frame(tokens[["session_row", "Id"]])
    known = numbered.get_indexer(pd.MultiIndex.from_arrays([changes["session_row"], told]))

    halves, pieces = [], []
    for puts, name, count in ((False, "removed", "deletions"), (True, "inserted", "insertions")):
        texts, sizes = changes[name], changes[name].str.len().to_numpy(dtype=int)
        rows = np.repeat(np.arange(len(changes)), sizes)
        traced = token_at(tokens, changes["segment_row"].to_numpy()[rows], getattr(anchors, name))
        owners = np.where((told >= 0).any(), known[rows], traced)
        starts = np.flatnonzero(run_starts(rows) | run_starts(owners))
        ends, joined = np.r_[starts[1:], len(rows)][: len(starts)], "".join(texts.tolist())
        piece = {"key": rows[starts] * 2 + puts, "token": owners[starts], "size": ends - starts}
        piece["text"] = pd.array([joined[a:b] for a, b in zip(starts, ends, strict=True)], "str")
        pieces.append(pd.DataFrame(piece))

        # A log's own count stands, even where it has lost the characters.
        counted = np.append(log.edits[count], 0)[changes["edit_row"]]
        half = changes.assign(
            puts=puts,
            text=texts,
            told=told,
            Strokes=np.where(changes["edit_row"] >= 0, counted, sizes),
            Cursor=changes["cursor"] + sizes - 1,
        )
        halves.append(half.set_axis(changes.index * 2 + puts)[sizes > 0])

    strokes, cut = (
        pd.concat(halves).sort_index(),
        pd.concat(pieces).sort_values("key", kind="stable"),
    )
    strokes["token"] = cut.drop_duplicates("key").set_index("key")["token"]
    strokes["own"] = strokes["origin"] != "system"
    strokes["Time"] = _distinct_times(strokes)
    strokes["Pause"] = strokes["Time"] - strokes.groupby("session_row")["Time"].shift(fill_value=0)
    strokes["Ins"], strokes["Del"] = (
        strokes["Strokes"] * (strokes["puts"] == way) for way in (True, False)
    )
    strokes["Type"] = strokes["origin"].map(_MAKERS).fillna("M").astype("str") + np.where(
        strokes["puts"], "ins", "del"
    )
    cut = cut.join(strokes[["Time", "Pause", "puts", "own", "Strokes"]], on="key")
    cut["size"] = cut["size"].where(cut["key"].duplicated(keep=False), cut["Strokes"])
    return strokes, cut[cut["own"]].reset_index(drop=True)


def _distinct_times(strokes: pd.DataFrame) -> pd.Series:
    """Whole milliseconds. Of two that collide the first is moved back, as the TPR-DB does."""
    sessions = strokes["session_row"]
    places = strokes.groupby("session_row").cumcount()
    latest = (strokes["time"].round() - places)[::-1].groupby(sessions[::-1]).cummin()[::-1]
    return (latest.clip(lower=0) + places).astype(int)


def keystroke_table(strokes: pd.DataFrame, revision: pd.Series) -> pd.DataFrame:
    """`revision` is when each session's drafting ends."""
    table = strokes[["session_row", "Time", "Pause", "Type", "Cursor"]].assign(Char=strokes["text"])
    table = table.join(strokes[["TTseg", "STid", "TTid", "Strokes"]])
    drafted = revision.to_numpy()[strokes["session_row"]]
    return table.assign(Dur=strokes["composing_ms"], Draft=(strokes["time"] > drafted).astype(int))


def unit_table(strokes: pd.DataFrame, units: pd.DataFrame) -> pd.DataFrame:
    """`units` has `session_row, start, end` and `edit_row`, that of each unit's first edit."""
    own = strokes[strokes["own"]]
    numbers = np.searchsorted(units["edit_row"], own["edit_row"], side="right") - 1
    previous = units.groupby("session_row")["end"].shift(fill_value=0)
    table = pd.DataFrame(
        {
            "session_row": units["session_row"],
            "Time": units["start"],
            "Dur": (units["end"] - units["start"]).clip(lower=1),
            "Pause": units["start"] - previous,
        }
    )
    table = table.join(
        own[["Ins", "Del"]].groupby(numbers).sum().reindex(table.index, fill_value=0)
    )
    for name in ("TTseg", "STid", "TTid"):
        table[name] = id_lists(own[name], numbers)
    return table.assign(Edit=edit_strings(own, numbers))

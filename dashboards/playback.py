"""One segment of the session model, laid out in time for the player and the progression graph."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..analysis.measures.aids import PLACES
from ..analysis.measures.gaps import find_gaps
from ..analysis.model import Log, lengths
from ..analysis.replay import Replay, texts_or_none

_VERBS = {
    "accept": "Accepted",
    "paste": "Pasted",
    "drop": "Dropped",
    "undo": "Undo put back",
    "redo": "Redo put back",
    "replace": "Autocorrection wrote",
    "unkeyed": "Without keys came",
    "system": "The engine wrote",
    **{aid: f"From {name} came" for aid, name in PLACES.items()},
}


@dataclass(frozen=True)
class Playback:
    """Times are milliseconds into the segment's visits, laid end to end."""

    visits: pd.DataFrame
    """`start, end, start_text`, by their rows in the log."""
    edits: pd.DataFrame
    """The model's, by their rows in the log."""
    pauses: pd.DataFrame
    """`start, end`."""
    carets: pd.DataFrame
    suggestions: pd.DataFrame
    queries: pd.DataFrame
    fixations: pd.DataFrame
    """`start, end, window, offset`."""
    playable: bool
    """Whether the log tells the text after every edit."""


def play_back(log: Log, segment_row: int, pause_ms: float) -> Playback:
    visits = log.visits[log.visits["segment_row"] == segment_row]
    ms = np.nan_to_num(lengths(visits))
    shifts = -visits["start"] + (np.cumsum(ms) - ms)

    def within(table: pd.DataFrame | None, *times: str) -> pd.DataFrame:
        if table is None:
            return pd.DataFrame(columns=["visit_row", "window", "offset", *times])
        rows = table[table["visit_row"].isin(visits.index)]
        first, last, shift = (
            each.reindex(rows["visit_row"]).to_numpy()
            for each in (visits["start"], visits["end"], shifts)
        )
        return rows.assign(
            **{name: (rows[name].clip(first, last) + shift).round(3) for name in times}
        )

    gaps, replay = find_gaps(log), Replay(log.visits, log.edits)
    edits = within(log.edits, "time")
    pauses = within(gaps[gaps["ms"] > pause_ms], "start", "end")
    return Playback(
        visits=within(visits.assign(visit_row=visits.index), "start", "end"),
        edits=edits.assign(time=edits["time"].cummax()),
        pauses=_outside(pauses, within(log.aid_times, "start", "end")),
        queries=within(log.queries, "time"),
        carets=within(log.carets, "time"),
        suggestions=within(log.suggestions, "start", "end"),
        fixations=within(_fixations_in(log, segment_row, visits), "start", "end"),
        playable=bool(ms.sum()) and all(replay.text(row) is not None for row in visits.index),
    )


def _outside(pauses: pd.DataFrame, aid_times: pd.DataFrame) -> pd.DataFrame:
    """The parts of the pauses that were not spent in an aid."""
    parts = []
    for start, end in zip(pauses["start"], pauses["end"], strict=True):
        inside = aid_times[(aid_times["start"] < end) & (aid_times["end"] > start)]
        parts += zip([start, *inside["end"]], [*inside["start"], end], strict=True)
    return pd.DataFrame([part for part in parts if part[0] < part[1]], columns=["start", "end"])


def _fixations_in(log: Log, segment_row: int, visits: pd.DataFrame) -> pd.DataFrame | None:
    """Those on the segment's own texts, each with the visit in which it starts, or -1."""
    if log.fixations is None:
        return None
    looks = log.fixations
    looks = looks[(looks["segment_row"] == segment_row) & (looks["offset"] >= 0)]
    places = np.searchsorted(visits["start"], looks["start"], side="right") - 1
    inside = looks["start"].to_numpy() < np.append(visits["end"], -np.inf)[places]
    return looks.assign(visit_row=np.where(inside, np.append(visits.index, -1)[places], -1))


def steps(playback: Playback) -> list[dict[str, Any]]:
    """As assets/playback.js takes them."""
    found: list[tuple[tuple[int, float, float], dict[str, Any]]] = []

    def add(kind: str, visit: int, edits_before: float, at: float, label: str, **more: Any) -> None:
        # The order of recording decides, since an edit bears the time of the key before it.
        place = visit, edits_before, np.inf if kind == "edit" else at
        found.append((place, {"kind": kind, "at": at, "label": label} | more))

    visits = playback.visits
    texts = texts_or_none(visits["start_text"])
    for number, (each, text) in enumerate(zip(visits.to_dict("records"), texts, strict=True), 1):
        name = f"Visit {number} of {len(visits)}" if len(visits) > 1 else "The segment"
        add("open", each["visit_row"], -1, each["start"], f"{name} opens", text=text)
        add("close", each["visit_row"], np.inf, each["end"], f"{name} ends")
    for row, each in zip(playback.edits.index, playback.edits.to_dict("records"), strict=True):
        change = {
            "offset": each["offset"],
            "end": each["offset"] + len(each["removed"]),
            "text": each["inserted"],
            "in_box": each["origin"] == "system",
        }
        add("edit", each["visit_row"], row, each["time"], describe_edit(each), **change)
    for each in playback.carets.to_dict("records"):
        offset, end = each["offset"], max(each["offset"], each["end"])
        label = "Selected text" if end > offset else "Moved the caret"
        place = each["visit_row"], each["edit_row"], each["time"]
        add("caret", *place, label, offset=offset, end=end)
    for each in playback.suggestions.to_dict("records"):
        shown = {name: each[name] for name in ("offset", "text", "in_box")}
        shown |= {"until": each["end"], "options": list(each["options"] or ())}
        place = each["visit_row"], each["edit_row"], each["start"]
        add("suggestion", *place, f"Suggested {_quoted(each['text'])}", **shown)
    for each in playback.queries.to_dict("records"):
        edits, label = playback.edits, f"Asked {PLACES[each['aid']]}"
        if each["aid"] in ("options", "wordings"):
            label = f"Asked for {PLACES[each['aid']]}"
        earlier = edits.index[
            (edits["visit_row"] == each["visit_row"]) & (edits["time"] <= each["time"])
        ]
        place = each["visit_row"], max(earlier, default=-1) + 0.5, each["time"]
        add("query", *place, f"{label}: {_quoted(each['text'])}" if each["text"] else label)

    ordered = [step for _, step in sorted(found, key=lambda each: each[0])]
    # The other steps give way, so that an edit keeps the time that the measures use.
    latest = np.minimum.accumulate([step["at"] for step in reversed(ordered)])[::-1]
    return [step | {"at": at} for step, at in zip(ordered, latest.tolist(), strict=True)]


def describe_edit(edit: dict[Any, Any]) -> str:
    removed, inserted = edit["removed"], edit["inserted"]
    if not inserted and edit["origin"] == "system":
        return f"The engine took out {_quoted(removed)}"
    if not inserted:
        return f"Deleted {_quoted(removed)}" if removed else "A key that changed nothing"
    over = f" in place of {_quoted(removed)}" if removed else ""
    return f"{_VERBS.get(edit['origin'], 'Typed')} {_quoted(inserted)}{over}"


def _quoted(text: str) -> str:
    return f"“\u2068{text if len(text) <= 40 else text[:39] + '…'}\u2069”"

"""The suggestions that were shown and the moves of the caret, placed among the edits."""

import json

import numpy as np
import pandas as pd

from ...model import run_ends
from .visits import in_visits, visit_keys

_ENDS_DISPLAY = ["ask", "suggestion", "dismiss", "failure"]


def find_carets(events: pd.DataFrame, edits: pd.DataFrame) -> pd.DataFrame:
    carets = in_visits(events, events["kind"] == "caret", "seq", "time", "offset", "end")
    carets["end"] = np.maximum(carets["offset"], carets["end"])
    return carets.assign(edit_row=_edits_before(carets, edits)).reset_index(drop=True)


def find_suggestions(
    events: pd.DataFrame, visits: pd.DataFrame, edits: pd.DataFrame, in_box: np.ndarray
) -> pd.DataFrame:
    """`in_box` says for each visit whether the continuation stands in the box."""
    kind = events["kind"]
    taking = kind.isin(["edit", "caret"]) & (events["origin"] == "accept")
    turns = in_visits(events, kind.isin(_ENDS_DISPLAY) | taking, "time")
    visit_rows, times = turns["visit_row"].to_numpy(), turns["time"].to_numpy()
    last = run_ends(visit_rows)
    ends = np.where(last, visits["end"].to_numpy()[visit_rows], np.roll(times, -1))
    asked = np.roll((kind == "ask").to_numpy()[turns.index] & ~last, 1)

    has_text = (kind == "suggestion") & (events["text"].str.len() > 0)
    places = np.flatnonzero(has_text.to_numpy()[turns.index])
    rows, following = turns.index.to_numpy()[places], np.roll(turns.index, -1)[places]
    shown = events[["visit_row", "seq", "offset", "text", "detail"]].take(rows)
    shown = shown.reset_index(drop=True)

    stepped = events["offset"].to_numpy()[following] - shown["offset"].to_numpy()
    inserted = events["inserted"].str.len().to_numpy(na_value=0)[following]
    length = np.where((kind == "edit").to_numpy()[following], inserted, stepped)
    taken = taking.to_numpy()[following] & ~last[places]
    options = np.full(len(shown), None, dtype=object)
    details = shown.pop("detail").dropna()
    for row, detail in zip(details.index.tolist(), details.tolist(), strict=True):
        options[row] = _options(detail)
    return shown.assign(
        asked=np.where(asked, np.roll(times, 1), np.nan)[places],
        start=times[places],
        end=np.maximum(ends, times)[places],
        edit_row=_edits_before(shown, edits),
        options=pd.Series(options, dtype=object),
        in_box=in_box[shown["visit_row"].to_numpy()],
        accepted=(length * taken).clip(min=0).astype(int),
    )


def _options(detail: str) -> tuple[str, ...] | None:
    options = json.loads(detail).get("options")
    sound = isinstance(options, list) and all(isinstance(option, str) for option in options)
    return tuple(options) if sound and options else None


def _edits_before(rows: pd.DataFrame, edits: pd.DataFrame) -> np.ndarray:
    return np.searchsorted(visit_keys(edits, "seq"), visit_keys(rows, "seq"))

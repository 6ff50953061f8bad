"""What stood around each edit, and what became of each character."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..model import Log
from . import trace_loop
from .characters import Texts, encode, first_codes, kind_table

_WAYS = {
    trace_loop.RESTORES: ["undo", "redo"],
    trace_loop.LIFTS: ["cut", "drag"],
    trace_loop.DROPS: ["paste", "drop"],
}


@dataclass(frozen=True)
class Trace:
    kinds: np.ndarray
    """By code point, the kind of character."""
    finals: Texts
    traced: np.ndarray
    """By segment: whether its edits lead to its final text."""

    placed: np.ndarray
    """By edit: whether the text that it met is known."""
    before: np.ndarray
    """By edit, the last code points before its offset, with zeros before the text's start."""
    first: np.ndarray
    """By edit, the first code point that it inserted or else removed."""

    codes: np.ndarray
    """By character, for all that a visit started with or that an edit inserted."""
    segment_rows: np.ndarray
    edit_rows: np.ndarray
    """By character, the edit that first put it in, or -1."""
    places: np.ndarray
    """By character, its offset in the final text, or -1."""
    takers: np.ndarray
    """By character, the suggestion through which it was accepted, or -1."""

    lefts: np.ndarray
    """By suggestion, the character before it, or -1."""
    agrees: np.ndarray
    """By suggestion: whether the text before it is how the final text starts."""


def find_trace(log: Log) -> Trace:
    visits, edits = log.visits, log.edits
    starts, finals = encode(visits["start_text"]), encode(log.segments["final_text"])
    inserted, removed = encode(edits["inserted"]), encode(edits["removed"])
    codes = np.concatenate([starts.codes, inserted.codes])
    kinds = kind_table(codes, removed.codes, finals.codes)
    shown = _suggestions(log)
    segment_rows = _integers(visits["segment_row"])
    edit_rows = np.repeat(np.arange(len(edits)), np.diff(inserted.bounds))
    ways = np.select([edits["origin"].isin(names) for names in _WAYS.values()], list(_WAYS))

    found = {
        "before": np.zeros((len(edits), trace_loop.CONTEXT), np.int32),
        "placed": np.zeros(len(edits), bool),
        "traced": np.zeros(len(log.segments), bool),
        "places": np.full(len(codes), -1),
        "takers": np.r_[np.full(len(starts.codes), -1), _takers(edits, shown)[edit_rows]],
        "lefts": np.full(len(shown), -1),
        "agrees": np.zeros(len(shown), bool),
    }
    bounds = [np.searchsorted(t["visit_row"], np.arange(len(visits) + 1)) for t in (edits, shown)]
    order = np.argsort(segment_rows, kind="stable")
    stepped = shown["accepted"] * shown["in_box"]
    trace_loop.follow(
        codes,
        kinds,
        (order, segment_rows, starts.bounds, starts.known, *bounds),
        (_integers(edits["offset"]), removed, inserted.bounds + len(starts.codes), ways),
        (_integers(shown["edit_row"]), _integers(shown["offset"]), _integers(stepped)),
        finals,
        tuple(found.values()),
    )
    # Where nobody went, and the log would have said so, the text is as it was given.
    untouched = ~np.isin(log.segments.index, segment_rows) & finals.known
    found["traced"] |= untouched & log.of_session("inferred_visits").to_numpy()
    return Trace(
        kinds=kinds,
        finals=finals,
        first=np.where(np.diff(inserted.bounds) > 0, first_codes(inserted), first_codes(removed)),
        codes=codes,
        segment_rows=np.r_[
            np.repeat(segment_rows, np.diff(starts.bounds)), log.segment_rows(edits)[edit_rows]
        ],
        edit_rows=np.r_[np.full(len(starts.codes), -1), edit_rows],
        **found,
    )


def _integers(column: pd.Series) -> np.ndarray:
    """Always of one type, and writable, so that the loop is compiled only once."""
    return np.array(column, dtype=np.int64)


def _suggestions(log: Log) -> pd.DataFrame:
    columns = ["visit_row", "edit_row", "offset", "accepted", "in_box"]
    return pd.DataFrame(columns=columns, dtype=int) if log.suggestions is None else log.suggestions


def _takers(edits: pd.DataFrame, shown: pd.DataFrame) -> np.ndarray:
    """By edit, the suggestion that it put in, or -1."""
    takers = np.full(len(edits) + 1, -1)
    put_in = np.flatnonzero((shown["accepted"] > 0) & ~shown["in_box"].astype(bool))
    takers[shown["edit_row"].to_numpy()[put_in]] = put_in
    return np.where(edits["origin"] == "accept", takers[:-1], -1)

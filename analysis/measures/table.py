"""From the session model to a row for each segment."""

import hashlib
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from ...texts.segments import clean_text
from ...texts.words import is_unspaced
from ..flags import find_flags
from ..model import Log
from ..settings import Settings
from . import effort, pauses, timing, wording
from .entry import Entry

MEASURES = [*timing.ENTRIES, *pauses.ENTRIES, *effort.ENTRIES, *wording.ENTRIES]
RATIOS = [entry for entry in MEASURES if entry.is_ratio]
AMOUNTS = [entry.name for entry in MEASURES if not entry.is_ratio]

OF_SESSION = [
    "study",
    "simulated",
    "session",
    "participant",
    "group",
    "task",
    "condition",
    "document",
    "source_language",
    "target_language",
]


def measure_segments(log: Log, gaps: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """Every column of the segments but the ratios, the ideal typist's and the researcher's own."""
    segments = log.segments
    visited = np.isin(segments.index, log.visits["segment_row"])
    visited |= log.of_session("inferred_visits").to_numpy()
    process = [
        *timing.measure(log, gaps, settings),
        *pauses.measure(log, gaps, settings),
        *effort.measure(log),
    ]
    unspaced = log.of_session("target_language").map(is_unspaced).to_numpy(dtype=bool)
    label = pd.Series(np.where(log.of_session("suggests"), "distance from MT", "HTER"))
    table = pd.DataFrame(
        {name: log.of_session(name) for name in OF_SESSION}
        | {name: segments[name] for name in ("segment", "source", "mt", "final_text")}
        | {"item": _items(log), "position": _positions(log)}
        | {"word_unit": np.where(unspaced, "character", "word")}
        | {"hter_label": label.where(segments["mt"].notna())}
        | {name: np.where(visited, values, np.nan) for name, values in process}
        | dict(wording.measure(log))
        | find_flags(log, gaps, settings)
    )
    return _with_stated(table, log.stated)


def _with_stated(table: pd.DataFrame, stated: pd.DataFrame | None) -> pd.DataFrame:
    """A column for every measure, with the log's own figure where it gives one."""
    names = [entry.name for entry in MEASURES]
    figures = table.reindex(columns=names).astype(float)
    if stated is not None:
        figures.update(stated.astype(float))
    return pd.concat([table.drop(columns=names, errors="ignore"), figures], axis=1)


def divide(parts: pd.DataFrame | Mapping[str, np.ndarray], entry: Entry) -> np.ndarray:
    """A ratio from the columns of its parts."""
    above, below = (
        np.prod([parts[name] for name in side], axis=0, dtype=float)
        for side in (entry.numerator, entry.denominator)
    )
    return quotient(above, below)


def quotient(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """Empty where there is nothing to divide by."""
    return above / np.where(below > 0, below, np.nan)


def with_ratios(table: pd.DataFrame, ratios: Iterable[Entry] = RATIOS) -> pd.DataFrame:
    """A ratio that the table already has stays as it was stated."""
    divided = pd.DataFrame({entry.name: divide(table, entry) for entry in ratios}, table.index)
    divided.update(table)
    return pd.concat([table.drop(columns=divided.columns, errors="ignore"), divided], axis=1)


def _items(log: Log) -> pd.Series:
    """Known by the source or, failing that, by document and number."""

    def name(source: str) -> str:
        # The letter keeps a spreadsheet from reading a digest such as 12e345 as a number.
        return "i" + hashlib.sha256(clean_text(source).encode()).hexdigest()[:12]

    # Without a document, nothing says that two sessions had the same text.
    documents = log.of_session("document").fillna("")
    documents = documents.where(documents != "", log.of_session("session"))
    places = documents.astype("str") + " #" + log.segments["segment"].astype("str")
    sources = log.segments["source"]
    sources = sources.where(sources.fillna("") != "", places)
    return sources.map({source: name(source) for source in sources.unique()})


def _positions(log: Log) -> pd.Series:
    first_opened = log.segments["session_row"].take(log.visits["segment_row"].unique())
    order = first_opened.groupby(first_opened).cumcount() + 1
    return order.reindex(log.segments.index).astype(float)

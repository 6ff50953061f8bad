"""From the session model to a row for each segment."""

import hashlib
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from ...texts.spelling import without_typography
from ...texts.words import is_unspaced
from ..flags import find_flags
from ..model import Log
from ..settings import Settings
from . import (
    aids,
    correcting,
    effort,
    fluency,
    origins,
    pauses,
    places,
    revising,
    rhythm,
    suggestions,
    timing,
    wording,
)
from .entry import Entry
from .trace import Trace, find_trace

_MODULES = (
    timing,
    pauses,
    places,
    rhythm,
    fluency,
    effort,
    suggestions,
    revising,
    aids,
    origins,
    wording,
    correcting,
)
MEASURES = [entry for module in _MODULES for entry in module.ENTRIES]
RATIOS = [entry for entry in MEASURES if entry.is_ratio]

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


def measure_segments(
    log: Log, gaps: pd.DataFrame, settings: Settings, trace: Trace | None = None
) -> pd.DataFrame:
    """A row for each segment. The ratios, and what needs more than this log, are left empty."""
    segments, trace = log.segments, trace or find_trace(log)
    visited = np.isin(segments.index, log.visits["segment_row"])
    visited |= log.of_session("inferred_visits").to_numpy()
    process = [
        *timing.measure(log, gaps, settings),
        *pauses.measure(log, gaps, settings),
        *places.measure(log, gaps, trace, settings),
        *fluency.measure(log, gaps, settings),
        *effort.measure(log),
        *suggestions.measure(log, trace),
        *revising.measure(log),
        *aids.measure(log),
        *origins.measure(log, trace),
    ]
    unspaced = log.of_session("target_language").fillna("").map(is_unspaced).to_numpy(dtype=bool)
    engine_writes = log.of_session("suggests") | log.of_session("revises")
    label = pd.Series(np.where(engine_writes, "distance from MT", "HTER"))
    columns = (
        {name: log.of_session(name) for name in OF_SESSION}
        | {name: segments[name] for name in ("segment", "source", "mt", "raw_mt", "final_text")}
        | {"item": _items(log), "position": _positions(log)}
        | {"word_unit": np.where(unspaced, "character", "word")}
        | {"hter_label": label.where(segments["mt"].notna())}
        | {name: np.where(visited, values, np.nan) for name, values in process}
        | dict(wording.measure(log))
        | dict(aids.measure_terms(log))
        | dict(correcting.measure(log))
        | find_flags(log, gaps, settings)
    )
    unknown = np.full(len(segments), np.nan)
    columns = {entry.name: unknown for entry in MEASURES} | columns
    for name, stated in [] if log.stated is None else log.stated.items():
        given = stated.reindex(segments.index).to_numpy(dtype=float)
        columns[name] = np.where(np.isnan(given), columns.get(name, unknown), given)
    return pd.DataFrame(columns)


def divide(parts: pd.DataFrame | Mapping[str, np.ndarray], entry: Entry) -> np.ndarray:
    """A ratio from the columns of its parts."""
    above, below = (
        np.prod([parts[name] for name in side], axis=0, dtype=float)
        for side in (entry.numerator, entry.denominator)
    )
    return quotient(above * entry.scale, below)


def quotient(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """Empty where there is nothing to divide by."""
    return above / np.where(below > 0, below, np.nan)


def with_ratios(table: pd.DataFrame, ratios: Iterable[Entry] = RATIOS) -> pd.DataFrame:
    """A ratio that the table already has stays as it was stated."""
    divided = {entry.name: divide(table, entry) for entry in ratios}
    for name in divided.keys() & set(table.columns):
        stated = table[name].to_numpy(dtype=float)
        divided[name] = np.where(np.isnan(stated), divided[name], stated)
    others = table.drop(columns=list(divided), errors="ignore")
    return pd.concat([others, pd.DataFrame(divided, table.index)], axis=1)


def _items(log: Log) -> pd.Series:
    """Where the log names none, known by the source or, failing that, by document and number."""

    def name(source: str) -> str:
        # The letter keeps a spreadsheet from reading a digest such as 12e345 as a number.
        return "i" + hashlib.sha256(without_typography(source).encode()).hexdigest()[:12]

    # Without a document, nothing says that two sessions had the same text.
    documents = log.of_session("document").fillna("")
    documents = documents.where(documents != "", log.of_session("session"))
    numbers = log.segments["segment"].astype("str")
    known_by = log.of_session("study").astype("str") + "/" + documents.astype("str") + "/" + numbers
    sources = log.segments["source"]
    sources = sources.where(sources.fillna("") != "", known_by)
    return log.segments["item"].fillna(sources.map({text: name(text) for text in sources.unique()}))


def _positions(log: Log) -> pd.Series:
    first_opened = log.segments["session_row"].take(log.visits["segment_row"].unique())
    order = first_opened.groupby(first_opened).cumcount() + 1
    return order.reindex(log.segments.index).astype(float)

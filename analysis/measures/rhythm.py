"""Pauses by each participant's own standard, which their gaps in and before words set."""

import numpy as np
import pandas as pd

from ..model import Log, to_microsecond
from ..settings import Settings
from .entry import Entry
from .fluency import after_typing
from .pauses import FORMS, mostly_waiting
from .places import before_words, in_words
from .trace import Trace

FEWEST_GAPS = 20
"""A median of fewer gaps says little of how someone types."""

OF_PARTICIPANT = [
    *(
        Entry(
            f"median_{name}_ms",
            f"Median gap {where}",
            "ms",
            f"The median gap {where} between two typed characters, over all the participant's "
            f"segments that are not corrupt. Empty with fewer than {FEWEST_GAPS} such gaps.",
        )
        for name, where in (("in_word", "within words"), ("before_word", "before words"))
    ),
    Entry(
        "hesitation_above_ms",
        "Own threshold of hesitations",
        "ms",
        "{own_unit_factor} times the participant's median gap within words.",
    ),
    Entry(
        "own_pause_above_ms",
        "Own threshold of pauses",
        "ms",
        "{own_pause_factor} times the participant's median gap before words.",
    ),
]
ENTRIES = [
    entry
    for form, (title, where) in FORMS.items()
    for entry in (
        Entry(
            f"hesitations_{form}",
            f"Hesitations, {title}",
            "gaps",
            f"The gaps {where} above {{own_unit_factor}} times the participant's median gap within "
            "words, except those spent waiting for a suggestion.",
        ),
        Entry(
            f"own_pauses_{form}",
            f"Own pauses, {title}",
            "pauses",
            f"The gaps {where} above {{own_pause_factor}} times the participant's median gap "
            "before words, except those spent waiting for a suggestion.",
        ),
        Entry(
            f"own_pause_{form}_ms",
            f"Time in own pauses, {title}",
            "ms",
            f"The length of the pauses {where} by the participant's own threshold.",
        ),
    )
]


def keep_gaps(log: Log, gaps: pd.DataFrame, trace: Trace, settings: Settings) -> pd.DataFrame:
    """The little that must be kept of the gaps until all of a participant's logs are read."""
    typing = after_typing(log, gaps)
    kept = pd.DataFrame(
        {
            "segment_row": log.segment_rows(gaps).astype(np.int32),
            "ms": gaps["ms"],
            "between_edits": gaps["between_edits"],
            "in_word": typing & in_words(log, gaps, trace),
            "before_word": typing & before_words(log, gaps, trace),
        }
    )
    return kept[~mostly_waiting(gaps, settings)].reset_index(drop=True)


def thresholds(segments: pd.DataFrame, gaps: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """By participant."""
    people, names = pd.factorize(segments["participant"])
    rows, ms = gaps["segment_row"].to_numpy(), gaps["ms"].to_numpy()
    sound = ~segments["excluded"].to_numpy(dtype=bool)[rows]
    table = pd.DataFrame(index=pd.Index(names, name="participant"))
    for name in ("in_word", "before_word"):
        chosen = gaps[name].to_numpy() & sound
        grouped = pd.Series(ms[chosen]).groupby(people[rows[chosen]])
        medians = grouped.median().where(grouped.size() >= FEWEST_GAPS)
        table[f"median_{name}_ms"] = medians.reindex(range(len(names))).to_numpy()
    table["hesitation_above_ms"] = table["median_in_word_ms"] * settings.own_unit_factor
    table["own_pause_above_ms"] = table["median_before_word_ms"] * settings.own_pause_factor
    return table.round(3)


def measure(segments: pd.DataFrame, gaps: pd.DataFrame, own: pd.DataFrame) -> dict[str, np.ndarray]:
    rows, ms = gaps["segment_row"].to_numpy(), gaps["ms"].to_numpy()
    own = own.reindex(segments["participant"])

    def total(threshold: str, counted: np.ndarray | bool, amounts: np.ndarray | int) -> np.ndarray:
        limits = own[threshold].to_numpy()
        sums = np.bincount(rows, amounts * (counted & (ms > limits[rows])), len(segments))
        unknown = np.isnan(limits) | segments["pauses_with_ends"].isna()
        return np.where(unknown, np.nan, to_microsecond(sums))

    figures = {}
    for form, counted in (("with_ends", True), ("between_edits", gaps["between_edits"].to_numpy())):
        figures[f"hesitations_{form}"] = total("hesitation_above_ms", counted, 1)
        figures[f"own_pauses_{form}"] = total("own_pause_above_ms", counted, 1)
        figures[f"own_pause_{form}_ms"] = total("own_pause_above_ms", counted, ms)
    return figures

"""How long a segment took."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..model import Log, lengths
from ..settings import Settings
from .entry import Entry, ratio

ENTRIES = [
    Entry("visits", "Visits", "visits", "The number of times that the segment was opened."),
    Entry("tdur_ms", "Tdur", "ms", "The length of the visits, each from opening to leaving."),
    Entry(
        "fdur_ms",
        "Fdur",
        "ms",
        "Tdur less every gap of {fdur_ms} ms or more between opening, edits and leaving, dropped "
        "whole. The default measure of speed.",
    ),
    Entry(
        "kdur_ms",
        "Kdur",
        "ms",
        "The sum of the gaps of {kdur_ms} ms or less between two edits of one visit. It measures "
        "keyboard activity, not speed.",
    ),
    ratio(
        "fdur_per_source_word_ms",
        "Fdur per source word",
        "ms per word",
        "Fdur divided by the words of the source.",
        "fdur_ms / source_words",
    ),
    Entry("away_ms", "Time away", "ms", "The time in visits with the page hidden or unfocused."),
    Entry(
        "waiting_ms",
        "Time waiting",
        "ms",
        "The time with a suggestion asked for and not yet shown. It is part of Tdur.",
    ),
]


def measure(log: Log, gaps: pd.DataFrame, settings: Settings) -> Iterator[tuple[str, np.ndarray]]:
    ms = gaps["ms"]
    yield "visits", log.total(gaps, ~gaps["before_edit"])
    yield "tdur_ms", log.total(gaps, ms)
    yield "fdur_ms", log.total(gaps, ms * (ms < settings.fdur_ms))
    yield "kdur_ms", log.total(gaps, ms * (gaps["between_edits"] & (ms <= settings.kdur_ms)))
    for name, spans in (("away_ms", log.absences), ("waiting_ms", log.waits)):
        if spans is not None:
            yield name, log.total(spans, lengths(spans))

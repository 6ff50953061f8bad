"""How long a segment took."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..model import Log, lengths, run_starts, to_microsecond
from ..settings import Settings
from .aids import time_in_aids
from .entry import Entry, ratio

ENTRIES = [
    Entry("visits", "Visits", "visits", "The number of times that the segment was opened."),
    Entry("revisits", "Revisits", "visits", "The returns to the segment from another one."),
    Entry("revisit_ms", "Time in revisits", "ms", "The part of Tdur from the first return on."),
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
    ratio(
        "tdur_per_source_word_ms",
        "Tdur per source word",
        "ms per word",
        "Tdur divided by the words of the source.",
        "tdur_ms / source_words",
    ),
    ratio(
        "words_per_hour",
        "Words an hour",
        "words per hour",
        "The words of the source translated in an hour of Fdur.",
        "source_words / fdur_ms",
        scale=3_600_000,
    ),
    ratio(
        "characters_per_second",
        "Characters a second",
        "characters per second",
        "The characters of the final text for each second of Tdur.",
        "characters / tdur_ms",
        scale=1_000,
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
    visits = log.visits[["segment_row", "start", "end"]].assign(visit_row=log.visits.index)
    arrivals = pd.Series(run_starts(visits["segment_row"]))
    returned = arrivals.groupby(visits["segment_row"]).cumsum() > 1
    yield "visits", log.total(visits, np.ones(len(visits)))
    yield "revisits", log.total(visits, arrivals & returned)
    yield "revisit_ms", log.total(visits, lengths(visits) * returned)

    ms = gaps["ms"]
    yield "tdur_ms", log.total(gaps, ms + gaps["aid_ms"])
    in_aids = time_in_aids(log, below_ms=settings.fdur_ms)
    yield "fdur_ms", to_microsecond(log.total(gaps, ms * (ms < settings.fdur_ms)) + in_aids)
    yield "kdur_ms", log.total(gaps, ms * (gaps["between_edits"] & (ms <= settings.kdur_ms)))
    for name, spans in (("away_ms", log.absences), ("waiting_ms", log.waits)):
        if spans is not None:
            yield name, log.total(spans, lengths(spans))

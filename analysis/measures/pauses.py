"""Pauses, in both of their forms, and the production units between them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..model import Log, run_starts, to_microsecond
from ..settings import Settings
from .entry import Entry, ratio

FORMS = {
    "with_ends": ("with opening and closing gaps", "between opening, edits and leaving"),
    "between_edits": ("between edits", "between two edits of one visit"),
}


def _entries(form: str) -> list[Entry]:
    title, where = FORMS[form]
    count, time = f"pauses_{form}", f"pause_{form}_ms"
    return [
        Entry(
            count,
            f"Pauses, {title}",
            "pauses",
            f"The gaps above {{pause_ms}} ms {where}, except those of which a share above "
            "{waiting_share} was spent waiting for a suggestion.",
        ),
        Entry(time, f"Time in pauses, {title}", "ms", f"The length of the pauses {where}."),
        Entry(
            f"waiting_pauses_{form}",
            f"Pauses spent waiting, {title}",
            "pauses",
            f"The gaps above {{pause_ms}} ms {where} of which a share above {{waiting_share}} was "
            "spent waiting for a suggestion.",
        ),
        ratio(
            f"pause_to_word_ratio_{form}",
            f"Pause to word ratio, {title}",
            "pauses per word",
            f"The pauses {where} divided by the words of the final text.",
            f"{count} / words",
        ),
        ratio(
            f"pause_ratio_{form}",
            f"Pause ratio, {title}",
            "fraction",
            f"The time in pauses {where} divided by Tdur.",
            f"{time} / tdur_ms",
        ),
        ratio(
            f"average_pause_ratio_{form}",
            f"Average pause ratio, {title}",
            "ratio",
            f"The mean length of the pauses {where} divided by Tdur per word of the final text. "
            "Empty where there is no pause.",
            f"{time} * words / {count} * tdur_ms",
        ),
    ]


ENTRIES = [
    *(entry for form in FORMS for entry in _entries(form)),
    Entry(
        "production_units",
        "Production units",
        "units",
        "The runs of edits with no gap above {pause_ms} ms, counted where they start. Leaving the "
        "segment ends a run if the log records it, and so does turning to an aid.",
    ),
]


def measure(log: Log, gaps: pd.DataFrame, settings: Settings) -> Iterator[tuple[str, np.ndarray]]:
    yield "production_units", log.total(gaps, unit_starts(log, gaps, settings))

    pauses = gaps[gaps["ms"] > settings.pause_ms]
    ms, waiting = pauses["ms"].to_numpy(), mostly_waiting(pauses, settings)
    for form, counted in (("with_ends", True), ("between_edits", pauses["between_edits"])):
        own = counted & ~waiting
        yield f"pauses_{form}", log.total(pauses, own)
        yield f"pause_{form}_ms", log.total(pauses, ms * own)
        if log.waits is not None:
            yield f"waiting_pauses_{form}", log.total(pauses, counted & waiting)


def is_pause(gaps: pd.DataFrame, settings: Settings) -> np.ndarray:
    return (gaps["ms"].to_numpy() > settings.pause_ms) & ~mostly_waiting(gaps, settings)


def mostly_waiting(gaps: pd.DataFrame, settings: Settings) -> np.ndarray:
    return gaps["waiting_ms"].to_numpy() > to_microsecond(gaps["ms"] * settings.waiting_share)


def unit_starts(log: Log, gaps: pd.DataFrame, settings: Settings) -> np.ndarray:
    """The gaps that end in the first edit of a production unit."""
    session_rows = log.session_rows(gaps)
    inferred = log.sessions["inferred_visits"].to_numpy()[session_rows]
    fresh = np.where(inferred, run_starts(session_rows), ~gaps["between_edits"].to_numpy())
    fresh |= gaps["aid_ms"].to_numpy() > 0
    return gaps["before_edit"].to_numpy() & (fresh | (gaps["ms"].to_numpy() > settings.pause_ms))

"""How the text flows: bursts of writing, and the speed of the fingers within them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..model import Log
from ..settings import Settings
from .effort import INSERTED_BY
from .entry import Entry, ratio
from .gaps import of_edit

ENTRIES = [
    Entry(
        "bursts",
        "Bursts",
        "bursts",
        "The runs of edits that each add text where the last one ended. A gap above {burst_ms} ms, "
        "a deletion, a jump, an aid or the end of the visit ends a run.",
    ),
    Entry("burst_ms", "Time in bursts", "ms", "The time from each burst's first edit to its last."),
    ratio(
        "burst_length",
        "Burst length",
        "characters per burst",
        "The mean number of characters put in by a burst.",
        "insertions / bursts",
    ),
    Entry(
        "fluent_characters",
        "Characters typed fluently",
        "characters",
        "The characters typed no more than {pause_ms} ms after other typing in the same visit.",
    ),
    Entry("fluent_ms", "Time typing fluently", "ms", "The gaps before those characters' keys."),
    ratio(
        "typing_speed_cpm",
        "Typing speed",
        "characters per minute",
        "The characters typed per minute of typing, without gaps above {pause_ms} ms, deletions, "
        "pastes and accepted suggestions.",
        "fluent_characters / fluent_ms",
        scale=60_000,
    ),
]


def after_typing(log: Log, gaps: pd.DataFrame) -> np.ndarray:
    """The gaps between two edits that are both typing."""
    typed = of_edit(gaps, log.edits["origin"].isin(INSERTED_BY["typed"]), False)
    return typed & np.roll(typed, 1) & _at_the_box(gaps)


def _at_the_box(gaps: pd.DataFrame) -> np.ndarray:
    """The gaps between two edits in which no aid was used."""
    return gaps["between_edits"].to_numpy() & (gaps["aid_ms"].to_numpy() == 0)


def measure(log: Log, gaps: pd.DataFrame, settings: Settings) -> Iterator[tuple[str, np.ndarray]]:
    edits, ms = log.edits, gaps["ms"].to_numpy()
    insertions, deletions = (of_edit(gaps, edits[name], 0) for name in ("insertions", "deletions"))
    fluent = after_typing(log, gaps) & (ms <= settings.pause_ms)
    yield "fluent_characters", log.total(gaps, insertions * fluent)
    yield "fluent_ms", log.total(gaps, ms * fluent)

    composing = of_edit(gaps, edits["origin"] == "compose", False)
    offsets = of_edit(gaps, edits["offset"], -1)
    ends = offsets + of_edit(gaps, edits["inserted"].str.len(), 0)
    passing = composing & (insertions + deletions == 0)
    adds = (insertions > 0) | passing
    follows = (offsets == np.roll(ends, 1)) | (offsets < 0) | np.roll(passing, 1)
    goes_on = adds & np.roll(adds, 1) & follows & (deletions == 0)
    goes_on &= _at_the_box(gaps) & (ms <= settings.burst_ms)
    # A composition that leaves nothing is no burst.
    runs = np.cumsum(~goes_on)
    wrote = np.bincount(runs, insertions)[runs] > 0
    yield "bursts", log.total(gaps, wrote & ~goes_on)
    yield "burst_ms", log.total(gaps, ms * (wrote & goes_on))

"""Where in the text each gap lies: in a word, between words or between sentences."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...texts.sentences import sentence_spans
from ..model import Log
from ..settings import Settings
from .characters import LETTER, MARK, OTHER, SPACE, UNSPACED
from .entry import Entry
from .gaps import of_edit
from .pauses import is_pause
from .trace import Trace

_PLACES = {
    "in_words": "before an edit that starts between two letters or goes on with a composition",
    "between_words": "before an edit that starts next to a space or a punctuation mark",
    "between_sentences": "before an edit that starts a sentence or follows its end, and at the "
    "opening and the end of a visit",
}
ENTRIES = [
    entry
    for place, where in _PLACES.items()
    for title in [place.replace("_", " ")]
    for entry in (
        Entry(
            f"pauses_{place}",
            f"Pauses {title}",
            "pauses",
            f"The pauses above {{pause_ms}} ms {where}.",
        ),
        Entry(
            f"pause_{place}_ms",
            f"Time in pauses {title}",
            "ms",
            f"The length of the pauses {title}.",
        ),
    )
]


def in_words(log: Log, gaps: pd.DataFrame, trace: Trace) -> np.ndarray:
    left, right = trace.kinds[trace.before[:, -1]], trace.kinds[trace.first]
    letters = ((left == LETTER) | (left == MARK)) & (right == LETTER)
    edits = log.edits
    composing = (edits["origin"] == "compose").to_numpy()
    passing = composing & (edits["insertions"] + edits["deletions"] == 0).to_numpy()
    inside = trace.placed & (letters | (right == MARK) | (composing & np.roll(passing, 1)))
    return of_edit(gaps, inside, False) & gaps["between_edits"].to_numpy()


def before_words(log: Log, gaps: pd.DataFrame, trace: Trace) -> np.ndarray:
    """The gaps before the first letter of a word."""
    left, right = trace.kinds[trace.before[:, -1]], trace.kinds[trace.first]
    letter = (right == LETTER) | (right == UNSPACED) | (log.edits["origin"] == "compose").to_numpy()
    starts = trace.placed & letter & ((left == SPACE) | (left == UNSPACED))
    between_edits = gaps["between_edits"].to_numpy()
    return of_edit(gaps, starts, False) & between_edits & ~in_words(log, gaps, trace)


def measure(
    log: Log, gaps: pd.DataFrame, trace: Trace, settings: Settings
) -> Iterator[tuple[str, np.ndarray]]:
    chosen = is_pause(gaps, settings)
    pauses, inside = gaps[chosen], in_words(log, gaps, trace)[chosen]
    between_edits = pauses["between_edits"].to_numpy()
    sentences = ~between_edits
    doubtful = between_edits & ~inside
    sentences[doubtful] = _start_sentences(trace, pauses["edit_row"].to_numpy()[doubtful])

    unknown = log.total(pauses, between_edits & ~of_edit(pauses, trace.placed, True)) > 0
    for place, here in zip(_PLACES, (inside, ~inside & ~sentences, sentences), strict=True):
        for name, amounts in (
            (f"pauses_{place}", here),
            (f"pause_{place}_ms", here * pauses["ms"]),
        ):
            yield name, np.where(unknown, np.nan, log.total(pauses, amounts))


def _start_sentences(trace: Trace, edit_rows: np.ndarray) -> np.ndarray:
    before = trace.before[edit_rows]
    kinds = trace.kinds[before]
    starts = ((kinds == SPACE) | (kinds == 0)).all(axis=1)
    stops = (kinds == OTHER) | (kinds == UNSPACED) | (before == ord("\n"))
    for row in np.flatnonzero(stops.any(axis=1) & ~starts).tolist():
        text = "".join(map(chr, filter(None, before[row].tolist())))
        # What is yet to come stands in as a capital.
        following = chr(trace.first[edit_rows[row]] or ord("A")) + "A"
        starts[row] = sentence_spans(text + following)[-1][0] >= len(text)
    return starts

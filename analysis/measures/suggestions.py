"""What became of the suggestions that were shown."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...texts.compiling import compiled
from ..model import Log, lengths
from .characters import LETTER, MARK, SPACE, UNSPACED, Texts, encode, kind_table
from .effort import INSERTED_BY
from .entry import Entry, ratio
from .trace import Trace

_COUNTS = {
    "shown": "The times that a suggestion appeared. A list of several counts once.",
    "right": "The suggestions whose first word, or that of another option, is what the final text "
    "has in that place.",
    "accepted": "The suggestions of which all or part was accepted.",
    "typed_anyway": "The right suggestions after which the participant typed instead of accepting.",
    "removed": "The accepted suggestions of which more than white space was later removed.",
}
ENTRIES = [
    *(
        Entry(f"suggestions_{fate}", f"Suggestions {fate.replace('_', ' ')}", "suggestions", text)
        for fate, text in _COUNTS.items()
    ),
    ratio(
        "acceptance_rate",
        "Acceptance rate",
        "fraction",
        "The share of the suggestions shown that were accepted.",
        "suggestions_accepted / suggestions_shown",
    ),
    Entry(
        "accepting_ms",
        "Time before accepting",
        "ms",
        "The time for which the accepted suggestions had been shown.",
    ),
    ratio(
        "time_to_accept_ms",
        "Time to accept",
        "ms per suggestion",
        "The mean time from a suggestion's appearing to its acceptance.",
        "accepting_ms / suggestions_accepted",
    ),
]


def measure(log: Log, trace: Trace) -> Iterator[tuple[str, np.ndarray]]:
    shown = log.suggestions
    if shown is None:
        return
    accepted = shown["accepted"].to_numpy() > 0
    right = _right(log, shown, trace)
    gone = (trace.takers >= 0) & (trace.places < 0) & (trace.kinds[trace.codes] != SPACE)
    removed = np.bincount(trace.takers[gone], minlength=len(shown)) > 0

    offered = log.of_session("suggests").to_numpy()
    for name, amounts, known in (
        ("suggestions_shown", np.ones(len(shown)), True),
        ("suggestions_right", right, trace.traced),
        ("suggestions_accepted", accepted, True),
        ("suggestions_typed_anyway", right & ~accepted & _typed_next(log, shown), trace.traced),
        ("suggestions_removed", removed, trace.traced),
        ("accepting_ms", lengths(shown) * accepted, True),
    ):
        yield name, np.where(offered & known, log.total(shown, amounts), np.nan)


def _typed_next(log: Log, shown: pd.DataFrame) -> np.ndarray:
    """Whether the next edit is typing in the suggestion's place."""
    edits, rows = log.edits, shown["edit_row"].to_numpy()
    typed = np.append(edits["origin"].isin(INSERTED_BY["typed"]), False)[rows]
    for name in ("visit_row", "offset"):
        typed &= np.append(edits[name], -1)[rows] == shown[name].to_numpy()
    return typed


def _right(log: Log, shown: pd.DataFrame, trace: Trace) -> np.ndarray:
    others = shown["options"].dropna().explode()
    rows = np.r_[np.arange(len(shown)), others.index.to_numpy(dtype=int)]
    options = encode(pd.concat([shown["text"], others.astype("str")]))
    kinds = kind_table(options.codes, trace.finals.codes)

    # Its place is after the character before it or, if that was typed again, as far from the start.
    left = np.append(trace.places, -1)[trace.lefts]
    places = np.where(left >= 0, left + 1, np.where(trace.agrees, shown["offset"], -1))
    fits = _go_on(
        options, trace.finals, log.segment_rows(shown)[rows].astype(int), places[rows], kinds
    )
    return np.bincount(rows[fits], minlength=len(shown)) > 0


@compiled()
def _go_on(
    options: Texts, finals: Texts, segment_rows: np.ndarray, places: np.ndarray, kinds: np.ndarray
) -> np.ndarray:
    """Whether the final text has each option's first word, whole, at that option's place."""
    fits = np.zeros(len(places), np.bool_)
    for row, place in enumerate(places):
        if place < 0:
            continue
        at, stop = finals.bounds[segment_rows[row]] + place, finals.bounds[segment_rows[row] + 1]
        last, same = SPACE, True
        for code in options.codes[options.bounds[row] : options.bounds[row + 1]]:
            kind = int(kinds[code])
            if last != SPACE and kind != MARK and (last == UNSPACED or kind in (SPACE, UNSPACED)):
                break
            same = at < stop and finals.codes[at] == code
            if not same:
                break
            at, last = at + 1, last if kind == MARK and last != SPACE else kind
        following = kinds[finals.codes[at]] if at < stop else SPACE
        runs_on = following == MARK or (following == LETTER and last == LETTER)
        fits[row] = same and last != SPACE and not runs_on
    return fits

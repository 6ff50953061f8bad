"""Carrying what the ideal typist found over to later analyses of a study.

The cache on disk is not enough for that: it keeps no reason for a failure, and a read-only folder
has none.
"""

from dataclasses import dataclass, replace

import pandas as pd

from ..analysis import Results
from ..analysis.emulation.run import PENDING

_WORK = ["session", "segment", "source", "final_text"]
_OUTCOME = ["ideal_keystrokes", "esr", "esr_note"]


@dataclass(frozen=True, eq=False)
class Emulated:
    secret: str
    """The store's, which a new rehearsal in the same file does not share."""
    number: int
    outcomes: pd.DataFrame
    """By a digest of the work, so that no text outlives a withdrawal here."""


def remember(results: Results, secret: str, number: int, failure: str = "") -> Emulated:
    outcomes = results.segments[_OUTCOME].set_axis(_digests(results.segments))
    if failure:
        outcomes["esr_note"] = outcomes["esr_note"].replace(PENDING, failure.rstrip("."))
    return Emulated(secret, number, outcomes)


def fill_in(results: Results, emulated: Emulated) -> Results:
    """The results with the known outcome in each segment that was waiting for one."""
    segments = results.segments.copy()
    known = emulated.outcomes.reindex(_digests(segments)).set_axis(segments.index)
    rows = (segments["esr_note"] == PENDING) & known["esr_note"].notna()
    for name in _OUTCOME:
        segments[name] = segments[name].mask(rows, known[name])
    return replace(results, segments=segments)


def _digests(segments: pd.DataFrame) -> pd.Index:
    return pd.Index(pd.util.hash_pandas_object(segments[_WORK], index=False))

"""What is compared between conditions, and from which columns."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..codebook import ENTRIES
from .numbers import as_numbers

TIMES = ("fdur_ms", "tdur_ms")
"""The measures of speed. The first that a log can tell is the primary outcome by default."""
USUAL = (
    *TIMES,
    *("kdur_ms", "keystrokes", "ksr", "insertions", "deletions", "pauses_with_ends", "hter", "ter"),
    "term_rate",
)
_ONE = ""
"""Stands for a 1 in each segment: what an amount is divided by."""


@dataclass(frozen=True)
class Outcome:
    name: str
    label: str
    unit: str
    above: tuple[str, ...]
    below: tuple[str, ...]
    """Over several segments, it is the product of the sums above over that of the sums below."""
    scale: float = 1

    @property
    def is_time(self) -> bool:
        return self.name in TIMES

    @property
    def is_ratio(self) -> bool:
        return self.below != (_ONE,)

    @property
    def signs(self) -> np.ndarray:
        return np.repeat([1, -1], [len(self.above), len(self.below)])

    def parts(self, segments: pd.DataFrame) -> np.ndarray:
        """Segments by parts, NaN where one is not known."""
        return np.column_stack([_numbers(segments, name) for name in (*self.above, *self.below)])

    def is_known(self, segments: pd.DataFrame) -> np.ndarray:
        return np.isfinite(self.parts(segments).sum(axis=1))

    def figure(self, sums: np.ndarray) -> np.ndarray:
        """From sums of the parts, which lie along the last axis."""
        above, below = (sums[..., self.signs == sign].prod(axis=-1) for sign in (1, -1))
        return self.scale * above / np.where(below > 0, below, np.nan)


def columns_of(name: str) -> list[str]:
    """An outcome is a column, or one over another, as in `characters / tdur_ms`."""
    return [part.strip() for part in name.split("/", 1)]


def find_outcome(name: str, segments: pd.DataFrame) -> Outcome:
    if name not in segments and len(names := columns_of(name)) == 2:
        above, below = (find_outcome(each, segments) for each in names)
        label, unit = f"{above.label} / {below.label}", f"{above.unit} per {below.unit}"
        return Outcome(name, label, unit, (above.name,), (below.name,))
    entry = ENTRIES.get(name)
    if entry is None:
        return Outcome(name, name, name, (name,), (_ONE,))
    ratio = Outcome(name, entry.label, entry.unit, entry.numerator, entry.denominator, entry.scale)
    # A plain table may have a ratio without the counts behind it.
    if entry.is_ratio and ratio.is_known(segments).any():
        return ratio
    return Outcome(name, entry.label, entry.unit, (name,), (_ONE,))


def _numbers(segments: pd.DataFrame, name: str) -> np.ndarray:
    if name == _ONE:
        return np.ones(len(segments))
    numbers = as_numbers(segments[name]) if name in segments else None
    return np.full(len(segments), np.nan) if numbers is None else numbers.to_numpy()

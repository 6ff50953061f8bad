"""Ratios of sums, with an interval that allows for participants and texts.

The variance is the two-way jackknife's: that from leaving out each participant, plus that from
leaving out each text, less that from leaving out each participant's text, which both include. The
texts are the items or, where they are many and matter more, the documents. No value is logged
before it is summed, so zeros count like any other.
"""

import numpy as np

from .crossing import Crossing
from .fitting import Estimate


def ratio_of_sums(
    crossing: Crossing, parts: np.ndarray, signs: np.ndarray, cells: np.ndarray, weights: np.ndarray
) -> Estimate | None:
    """The weighted sum of the log figures of some cells, such as conditions.

    `cells` gives each row's. None if a sum is zero, or becomes so without one participant or text.
    """
    used = weights[cells] != 0
    kept, cells = np.unique(cells[used], return_inverse=True)
    if len(kept) < np.count_nonzero(weights):
        return None
    spread = np.zeros((len(cells), len(kept), len(signs)))
    spread[np.arange(len(cells)), cells] = parts[used]
    spread, powers = spread.reshape(len(cells), -1), np.outer(weights[kept], signs).ravel()
    totals = spread.sum(axis=0)
    if (totals <= 0).any():
        return None

    def shifts(codes: np.ndarray) -> np.ndarray:
        """How the figure changes without each level."""
        levels = np.unique(codes, return_inverse=True)[1]
        shares = np.column_stack([np.bincount(levels, column) for column in spread.T]) / totals
        return np.log(np.where(shares < 1 - 1e-9, 1 - shares, np.nan)) @ powers

    people = crossing.participant.codes[used]
    by_person = shifts(people)
    variance = _variance(by_person)
    doubt = variance**2 / _freedom(by_person, people, cells)

    texts = [crossing.item] * crossing.has_items + [crossing.document] * crossing.random_documents
    extras = [(0.0, 0.0)]
    for codes in (by.codes[used] for by in texts):
        by_text = shifts(codes)
        extra = _variance(by_text) - _variance(shifts(people * len(crossing) + codes))
        if np.isnan(extra):
            return None
        extras.append((extra, extra**2 / (len(by_text) - 1)))
    extra, extra_doubt = max(extras)
    if not variance > 1e-20:
        return None
    variance += extra
    found = np.log(totals) @ powers, np.sqrt(variance), variance**2 / (doubt + extra_doubt)
    return Estimate(*(np.array([value]) for value in found))


def _variance(shifts: np.ndarray) -> float:
    return float(np.var(shifts) * (len(shifts) - 1))


def _freedom(shifts: np.ndarray, people: np.ndarray, cells: np.ndarray) -> float:
    """Welch's, over the sets of participants who were in the same cells."""
    rows = np.unique(people, return_inverse=True)[1]
    met = np.zeros((len(shifts), cells.max() + 1), dtype=bool)
    met[rows, cells] = True
    sets = np.unique(met, axis=0, return_inverse=True)[1].ravel()
    sizes, squares = np.bincount(sets), np.bincount(sets, shifts**2)
    return float(squares.sum() ** 2 / ((squares**2 / (sizes - 1).clip(1)).sum() or np.nan))

"""Paired bootstrap resampling of segments (Koehn 2004), with percentile intervals."""

import numpy as np

RESAMPLES = 1_000
FEWEST_SEGMENTS = 10
"""With fewer, resampling says next to nothing, and intervals are left empty."""
_SEED = 0


def resampled_sums(counts: np.ndarray) -> np.ndarray:
    """The sums of a table with a row per segment: as it is, and then in each resample.

    Tables with as many rows get the same resamples, which is what pairs them.
    """
    size, chance = len(counts), np.random.default_rng(_SEED)
    sums = [counts.sum(axis=0)]
    for _ in range(RESAMPLES if size >= FEWEST_SEGMENTS else 0):
        sums.append(np.bincount(chance.integers(size, size=size), minlength=size) @ counts)
    return np.array(sums)


def interval(figures: np.ndarray) -> dict[str, float]:
    """The 95% interval of a figure that is given as it is, and then in each resample."""
    low, high = np.percentile(figures[1:], [2.5, 97.5]) if len(figures) > 1 else (np.nan, np.nan)
    return {"low": float(low), "high": float(high)}


def p_value(differences: np.ndarray) -> float:
    """Two-sided: twice the share of resamples in which the difference has its rarer sign."""
    resampled = differences[1:]
    if not len(resampled):
        return np.nan
    rarer = min(int((resampled <= 0).sum()), int((resampled >= 0).sum()))
    return min(1.0, 2 * (rarer + 1) / (len(resampled) + 1))

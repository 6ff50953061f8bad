"""Paired bootstrap resampling of segments (Koehn 2004), and a paired randomisation test."""

from collections.abc import Callable

import numpy as np

RESAMPLES = 1_000
FEWEST_SEGMENTS = 10
"""With fewer, resampling says next to nothing, and intervals are left empty."""
_SEED = 0
_ROUNDING = 1e-12

Formula = Callable[[np.ndarray], np.ndarray]
"""A figure for each row of sums."""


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
    """The 95% percentile interval of a figure that is given as it is, and then in each resample."""
    low, high = np.percentile(figures[1:], [2.5, 97.5]) if len(figures) > 1 else (np.nan, np.nan)
    return {"low": float(low), "high": float(high)}


def p_value(first: np.ndarray, second: np.ndarray, formula: Formula) -> float:
    """Two-sided: how often the figures differ as much when segments change sides at random.

    Counting the resamples' signs instead would find effects where only a few segments differ.
    """
    swaps = np.random.default_rng(_SEED)
    changes = second - first
    moved = [(swaps.random(len(changes)) < 0.5) @ changes for _ in range(RESAMPLES)]
    moved = np.array([np.zeros(changes.shape[1]), *moved])
    gaps = np.abs(formula(second.sum(axis=0) - moved) - formula(first.sum(axis=0) + moved))
    return float((gaps >= gaps[0] - _ROUNDING).mean())

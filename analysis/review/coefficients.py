"""Agreement beyond chance. Each is NaN where all values are the same, and chance explains all."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .criteria import Level


def cohen_kappa(first: ArrayLike, second: ArrayLike, *, quadratic: bool = False) -> float:
    """Of two reviewers' values for the same units (Cohen 1960, and 1968 for the weights).

    With `quadratic`, a disagreement weighs the square of the difference between the values.
    """
    values, codes = np.unique(np.stack([first, second]), return_inverse=True)
    met = np.zeros((len(values), len(values)))
    np.add.at(met, tuple(codes.reshape(2, -1)), 1)
    weights = np.subtract.outer(values, values) ** 2 if quadratic else 1 - np.eye(len(values))
    by_chance = np.outer(met.sum(axis=1), met.sum(axis=0)) / met.sum()
    return _beyond_chance((weights * met).sum(), (weights * by_chance).sum())


def krippendorff_alpha(units: ArrayLike, values: ArrayLike, level: Level) -> float:
    """Of any number of values for each unit. A unit with only one tells nothing."""
    table = pd.DataFrame({"unit": np.asarray(units), "value": np.asarray(values)})
    table = table[table["unit"].duplicated(keep=False)]
    if table["value"].nunique() < 2:
        return np.nan
    if level == "ordinal":
        # The ordinal distance between two values is that between their mean ranks.
        table["value"] = table["value"].rank()
    within = _disagreements(table, level).sum()
    return _beyond_chance(within, _disagreements(table.assign(unit=0), level).sum())


def _disagreements(table: pd.DataFrame, level: Level) -> pd.Series:
    """In each unit, the sum of the distances of all ordered pairs, over its size less one."""
    sizes = table.groupby("unit").size()
    if level == "nominal":
        alike = (table.groupby(["unit", "value"]).size() ** 2).groupby("unit").sum()
        return (sizes**2 - alike) / (sizes - 1)
    return 2 * sizes * table.groupby("unit")["value"].var()


def _beyond_chance(observed: float, expected: float) -> float:
    return float(1 - observed / expected) if expected else np.nan

"""Whether an effect depends on something else: each moderator has a model of its own."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .crossing import Crossing, Pair
from .default_model import DefaultModel
from .estimators import NOTHING, ByModel, Ratio, by_sums
from .matrices import Factor
from .outcomes import Outcome

MAX_LEVELS = 6

Row = dict[str, Any]


def moderate(
    crossing: Crossing,
    outcome: Outcome,
    covariates: Mapping[str, np.ndarray | Factor],
    moderator: np.ndarray | Factor,
    *,
    modelled: bool,
) -> tuple[list[Row], ByModel | None]:
    """For each pair: the effect at each level, and how it differs from that at the first."""
    count = len(moderator.levels if isinstance(moderator, Factor) else np.unique(moderator))
    if count < 2:
        return [Ratio(NOTHING, "It does not vary.").columns], None
    if isinstance(moderator, Factor) and count > MAX_LEVELS:
        reason = f"It has {count} different answers, and the limit is {MAX_LEVELS}."
        return [Ratio(NOTHING, reason).columns], None
    if not isinstance(moderator, Factor) and (count == 2 or not modelled):
        moderator = _halves(moderator)

    parts = outcome.parts(crossing.rows)
    if isinstance(moderator, Factor):
        levels = {name: {f"moderator{name}": 1.0} for name in moderator.levels}
        levels[moderator.levels[0]] = {}
    else:
        mean, sd = moderator.mean(), moderator.std(ddof=1)
        moderator = (moderator - mean) / sd
        levels = {
            f"{mean:.4g} (the mean)": {},
            f"{mean + sd:.4g} (1 SD above)": {"moderator": 1.0},
        }
    design = DefaultModel(crossing, covariates, moderator)
    by_model = ByModel(design, parts[:, 0]) if modelled else None

    def ratio(pair: Pair, level: int, *, against_first: bool) -> Ratio:
        weights = design.contrast(pair, list(levels.values())[level], main=not against_first)
        if by_model:
            return by_model.ratio(pair, weights)
        if reason := design.obstacle(pair, weights):
            return Ratio(NOTHING, reason)
        assert isinstance(moderator, Factor)
        by_cell = np.zeros((len(levels), len(crossing.conditions)))
        by_cell[level, list(pair)] = 1, -1
        by_cell[0] -= by_cell[level] * against_first
        cells = moderator.codes * len(crossing.conditions) + crossing.condition
        return by_sums(design, parts, outcome.signs, cells, by_cell.ravel())

    def rows(pair: Pair) -> Iterator[Row]:
        condition, baseline = (crossing.conditions[place] for place in pair)
        head, names = {"condition": condition, "baseline": baseline}, list(levels)
        for level, name in enumerate(names):
            found = ratio(pair, level, against_first=False)
            yield head | {"kind": "effect", "level": name} | found.columns
        for level, name in enumerate(names[1:], start=1):
            found = ratio(pair, level, against_first=True)
            yield (
                head
                | {"kind": "interaction", "level": f"{name} against {names[0]}"}
                | found.columns
            )

    return [row for pair in crossing.pairs for row in rows(pair)], by_model


def _halves(values: np.ndarray) -> Factor:
    """Parted at the median, or just below it if nothing is higher."""
    distinct = pd.unique(np.sort(values))
    cut = min(float(np.median(values)), distinct[-2])
    names = [f"up to {cut:.4g}", f"above {cut:.4g}"]
    if len(distinct) == 2:
        names = [f"{value:.15g}" for value in distinct]
    return Factor((values > cut).astype(int), names)

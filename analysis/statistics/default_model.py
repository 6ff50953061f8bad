"""The mixed model that a design calls for."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pandas as pd

from .crossing import Crossing, Pair, indicators, is_constant
from .fitting import Estimate, Fit
from .matrices import INTERCEPT, Factor, independent
from .mixed import ModelFrame

CORRELATED_CONDITIONS = 4
"""With more conditions, the slopes share one variance: a study cannot tell dozens apart."""

Weights = dict[str, float]
"""A combination of coefficients, by their names."""


class DefaultModel:
    """Covariates and the moderator go by names that are safe in a formula."""

    def __init__(
        self,
        crossing: Crossing,
        covariates: Mapping[str, np.ndarray | Factor] | None = None,
        moderator: np.ndarray | Factor | None = None,
    ) -> None:
        self.crossing, self.moderator = crossing, moderator
        self.condition = Factor(crossing.condition, crossing.conditions)
        self.adjustments = _needed(crossing.adjustments | dict(covariates or {}), len(crossing))
        conditions = indicators({"condition": self.condition})
        moderating = {} if moderator is None else indicators({"moderator": moderator})
        self.columns = (
            {INTERCEPT: np.ones(len(crossing))}
            | conditions
            | moderating
            | indicators(self.adjustments)
            | {f"{c}:{m}": x * z for m, z in moderating.items() for c, x in conditions.items()}
        )
        self.matrix = np.column_stack(list(self.columns.values()))

        # Each condition's slope on the moderator is apt to differ by person and by text too.
        centred = [values - values.mean() for values in moderating.values()]
        products = [z * (x - x.mean()) for z in centred for x in conditions.values()]
        self._slopes = {f"slope_{n}": z for n, z in enumerate([*centred, *products], start=1)}

    @cached_property
    def groupings(self) -> dict[str, Factor]:
        """Those with several levels, some of them repeated."""
        crossing = self.crossing
        found = {"participant": crossing.participant}
        if crossing.has_items:
            found["item"] = crossing.item
        if crossing.random_documents:
            found["document"] = crossing.document
        return {name: by for name, by in found.items() if 1 < len(by.levels) < len(crossing)}

    @cached_property
    def sloped(self) -> list[str]:
        """The groupings with a slope for condition.

        Where each level has at most one row in each condition, the residual is that slope.
        """
        met = {name: self.crossing.meetings(by) for name, by in self.groupings.items()}
        return [name for name, n in met.items() if (n > 0).sum(axis=1).max() > 1 and n.max() > 1]

    @cached_property
    def formula(self) -> str:
        effect = "condition" if self.moderator is None else "condition * moderator"
        count = len(self.condition.levels)
        terms = [effect if count > 1 else "1", *self.adjustments]
        for name, by in self.groupings.items():
            if name not in self.sloped:
                terms.append(f"(1 | {name})")
            elif count <= CORRELATED_CONDITIONS and len(by.levels) * count < len(self.crossing):
                terms.append(f"(1 + condition | {name})")
            else:
                terms.append(f"(1 | {name}) + (1 | {name}:condition)")
            cells = by.codes * count + self.condition.codes
            varying = [slope for slope, z in self._slopes.items() if not is_constant(z, cells)]
            terms += [f"(0 + {slope} | {name})" for slope in varying]
        return f"log(time) ~ {' + '.join(terms)}"

    def table(self, time: np.ndarray) -> pd.DataFrame:
        """All that the formula names."""
        moderator = {} if self.moderator is None else {"moderator": self.moderator}
        variables = {"condition": self.condition} | moderator | self.groupings | self.adjustments
        table = {
            name: pd.Categorical.from_codes(each.codes, pd.Index(each.levels))
            if isinstance(each, Factor)
            else each
            for name, each in (variables | self._slopes).items()
        }
        return pd.DataFrame({"time": time} | table)

    def contrast(
        self, pair: Pair, moderated: Weights | None = None, *, main: bool = True
    ) -> Weights:
        """A pair's log ratio, at some values of the moderator's columns."""
        weights = {}
        for place, sign in zip(pair, (1, -1), strict=True):
            if place:
                name = f"condition{self.condition.levels[place]}"
                weights[name] = sign * main
                weights |= {f"{name}:{m}": sign * z for m, z in (moderated or {}).items()}
        return weights

    def marginal_mean(self, place: int) -> Weights:
        """Of the log time in a condition, with all else as it is on average."""
        means = dict(zip(self.columns, self.matrix.mean(axis=0), strict=True))
        absent = dict.fromkeys(indicators({"condition": self.condition}), 0)
        return means | absent | self.contrast((place, 0))

    def obstacle(self, pair: Pair, weights: Weights) -> str:
        vector = np.array([weights.get(name, 0) for name in self.columns], dtype=float)
        return self.crossing.obstacle(pair, self.matrix, vector)


def evaluate(frame: ModelFrame, fit: Fit, combinations: list[Weights]) -> Estimate:
    rows = [[weights.get(term, 0) for term in frame.terms] for weights in combinations]
    return fit.test(np.array(rows, dtype=float))


def _needed(
    variables: Mapping[str, np.ndarray | Factor], rows: int
) -> dict[str, np.ndarray | Factor]:
    """Without those that add nothing to the ones before, as order does if it follows document."""
    owners, columns = [""], [np.ones(rows)]
    for name, values in variables.items():
        own = indicators({name: values}).values()
        owners += [name] * len(own)
        columns += own
    adding = {owners[place] for place in independent(np.column_stack(columns))}
    return {name: values for name, values in variables.items() if name in adding}

"""The two ways to a ratio between conditions, behind one interface."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...texts.errors import InputError
from .crossing import Pair
from .default_model import DefaultModel, Weights, evaluate
from .fitting import Estimate
from .mixed import MixedModel, mixed_model
from .sums import ratio_of_sums

NOTHING = Estimate(*np.full((3, 1), np.nan))


class Ratio(NamedTuple):
    """One log ratio, or why there is none to test."""

    found: Estimate
    reason: str = ""

    @property
    def columns(self) -> dict[str, float | str]:
        found = self.found
        figures = np.exp(np.clip([found.estimate, *found.interval()], -700, 700))
        values = np.concatenate([*figures, found.se, found.df, found.p]).tolist()
        names = ("ratio", "lower", "upper", "se", "df", "p")
        return dict(zip(names, values, strict=True)) | {"reason": self.reason}


def model_or_reason(table: pd.DataFrame, formula: str) -> MixedModel | str:
    try:
        model = mixed_model(table, formula)
    except InputError as error:
        return str(error)
    return model if model.fit.converged else "The model did not converge."


class ByModel:
    """For times: the ratio for a typical segment. Nothing is fitted until it is needed."""

    def __init__(self, design: DefaultModel, times: np.ndarray) -> None:
        self.design, self.times = design, times

    @cached_property
    def table(self) -> pd.DataFrame:
        return self.design.table(self.times)

    @cached_property
    def _outcome(self) -> MixedModel | str:
        return model_or_reason(self.table, self.design.formula)

    @property
    def model(self) -> MixedModel | None:
        return None if isinstance(self._outcome, str) else self._outcome

    def ratio(self, pair: Pair, weights: Weights) -> Ratio:
        if reason := self.design.obstacle(pair, weights):
            return Ratio(NOTHING, reason)
        if isinstance(model := self._outcome, str):
            return Ratio(NOTHING, model)
        return Ratio(evaluate(model.frame, model.fit, [weights]))


def by_sums(
    design: DefaultModel,
    parts: np.ndarray,
    signs: np.ndarray,
    cells: np.ndarray,
    weights: np.ndarray,
) -> Ratio:
    found = ratio_of_sums(design.crossing, parts, signs, cells, weights)
    if found is None:
        reason = (
            "No interval can be given: in a condition the figure is always the same, or all of it "
            "comes from one participant or text."
        )
        return Ratio(NOTHING, reason)
    return Ratio(found)

"""The rows that count for one outcome of one study, and what they show without a model."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..tables import rows_where
from . import checks
from .columns import shaped
from .covariates import is_filled, safe_name
from .crossing import Crossing
from .numbers import as_numbers, odd_cell
from .outcomes import columns_of, find_outcome
from .plan import Plan

MODEL, SUMS = "mixed model", "ratio of sums"
MAX_CONDITIONS = 12


class Observations:
    def __init__(
        self,
        segments: pd.DataFrame,
        outcome: str,
        plan: Plan | None = None,
        *,
        primary: bool = True,
    ) -> None:
        self.plan = plan or Plan()
        self.outcome, self.role = outcome, "primary" if primary else "exploratory"
        self.measure = find_outcome(outcome, segments)
        self.label = self.measure.label
        self.head: dict[str, Any] = {
            name: segments[name].iloc[0] if name in segments and len(segments) else default
            for name, default in (("study", ""), ("simulated", False))
        } | {"outcome": outcome}

        assigned = has_all(segments, ["condition", "participant"])
        self._unassigned = int((~assigned).sum())
        rows = self._done = rows_where(segments, assigned).reset_index(drop=True)
        rows = rows_where(rows, ~rows["excluded"]) if "excluded" in rows else rows
        self._conditions = self.plan.conditions(rows)
        known = self.measure.is_known(rows)
        # Not a condition that cannot have the outcome at all, as HTER from scratch.
        self._unknown = int(rows["condition"][~known].isin(set(rows["condition"][known])).sum())
        rows = rows_where(rows, known)
        values = self.measure.parts(rows)[:, 0]
        self.method = MODEL if self.measure.is_time and (values > 0).all() else SUMS
        named = self.plan.options.covariates if self.method == MODEL else []
        self.covariates = {safe_name(c, n): c for n, c in enumerate(named, start=1) if c in rows}
        self.rows = rows_where(rows, has_all(rows, list(self.covariates.values())))
        self._incomplete = len(rows) - len(self.rows)
        self._parts = self.measure.parts(self.rows)

    @cached_property
    def crossing(self) -> Crossing:
        return Crossing(self.rows, self._conditions)

    @cached_property
    def reason(self) -> str:
        """Why no conditions at all can be compared, if so."""
        if not self._conditions:
            return "There is no usable segment with a participant and a condition."
        if len(self._conditions) == 1:
            return f"There is only one condition, {self._conditions[0]}."
        if len(self._conditions) > MAX_CONDITIONS:
            return f"There are {len(self._conditions)} conditions; the limit is {MAX_CONDITIONS}."
        if not len(self.rows):
            for name in filter(self._done.__contains__, columns_of(self.outcome)):
                if as_numbers(self._done[name]) is None:
                    return f'It needs numbers, but "{name}" holds "{odd_cell(self._done[name])}".'
            return f"No segment has {'every covariate' if self._incomplete else 'a value for it'}."
        if len(self.crossing.conditions) == 1:
            what = "With every covariate, it" if self._incomplete else "It"
            return f"{what} is known only in {self.crossing.conditions[0]}."
        return "It has negative values, so a ratio means nothing." * bool((self._parts < 0).any())

    def _figures(self, *keys: Any, per: np.ndarray | None = None) -> pd.Series:
        """The outcome by groups of rows, as observed: a geometric mean, or from the sums."""
        per = np.ones(len(self.rows)) if per is None else per
        if self.method == MODEL:
            return pd.Series(np.log(self._parts[:, 0] / per)).groupby([*keys]).mean().map(np.exp)
        parts = np.column_stack([self._parts[:, :-1], self._parts[:, -1] * per])
        sums = pd.DataFrame(parts).groupby([*keys]).sum()
        return pd.Series(self.measure.figure(sums.to_numpy()), sums.index)

    @cached_property
    def _zeros(self) -> pd.Series:
        return pd.Series(self._parts[:, 0] == 0).groupby(self.crossing.condition).mean()

    @cached_property
    def _words(self) -> np.ndarray | None:
        return None if self.measure.is_ratio else self.crossing.words

    @property
    def learning_unit(self) -> str:
        per = " per segment" if self._words is None else " per source word"
        return self.measure.unit + per * (not self.measure.is_ratio)

    @cached_property
    def learning(self) -> pd.DataFrame:
        # A segment that is left out was practice all the same.
        done = Crossing(self._done, self.plan.conditions(self._done)) if len(self.rows) else None
        if done is None or (bins := checks.learning_bins(done)) is None:
            return shaped("learning", [])
        keys = self.crossing.condition, bins[self.rows.index]
        values = self._figures(*keys, per=self._words)
        table = pd.DataFrame({"value": values, "segments": self.rows.groupby([*keys]).size()})
        table = table.rename_axis(["condition", "position"]).reset_index()
        table["condition"] = [self.crossing.conditions[place] for place in table["condition"]]
        return shaped("learning", table, self.head | {"unit": self.learning_unit})


def has_all(rows: pd.DataFrame, names: list[str]) -> np.ndarray:
    return np.logical_and.reduce([np.ones(len(rows), bool), *(is_filled(rows[n]) for n in names)])

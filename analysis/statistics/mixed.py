"""Linear mixed models from lme4's formulas."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from ...texts.errors import InputError
from .fitting import Fit
from .formula import Formula, Node, Term, Terms, parse
from .matrices import Variable, columns, grouping, independent, numbers, variables
from .reml import Grouping, Layout
from .threads import on_one_thread

MAX_RANDOM_TERMS = 24


@dataclass(frozen=True)
class _Random:
    levels: list[str]
    terms: list[str]
    grouping: Grouping


class ModelFrame:
    """A table and a formula as matrices, to be fitted to its own outcome or to simulated ones."""

    @on_one_thread
    def __init__(self, table: pd.DataFrame, formula: str) -> None:
        parsed = parse(formula)
        values, kept = variables(table, parsed)
        self.formula, self.index, self.missing = formula, table.index[kept], int((~kept).sum())
        self.outcome = numbers(values[parsed.outcome], parsed.outcome)
        if not kept.any():
            raise InputError("No row of the table has a value for everything in the formula.")
        fixed = columns(parsed.fixed, values, len(self.index))
        matrix = np.array(list(fixed.values())).T
        used = independent(matrix) if fixed else []
        if not used:
            raise InputError("The model needs an intercept or another fixed effect.")
        self.fixed, self.terms = matrix[:, used], np.array(list(fixed))[used].tolist()
        self.dropped = [name for name in fixed if name not in self.terms]
        self.random = _random_effects(parsed, values, len(self.index))
        self.layout = Layout(self.fixed, [each.grouping for each in self.random.values()])


@dataclass(frozen=True, eq=False, repr=False)
class MixedModel:
    frame: ModelFrame
    fit: Fit

    @property
    def formula(self) -> str:
        return self.frame.formula

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """`estimate, se, df, t, p, lower, upper` by term. The interval is of 95%."""
        found = self.fit.test(np.eye(len(self.frame.terms)))
        lower, upper = found.interval()
        tests = {"t": found.estimate / found.se, "p": found.p, "lower": lower, "upper": upper}
        return pd.DataFrame(found._asdict() | tests, index=pd.Index(self.frame.terms, name="term"))

    @cached_property
    def variances(self) -> pd.DataFrame:
        """`grouping, term, other_term, sd, correlation`: a row has one of the last two."""
        rows = []
        for (name, each), matrix in zip(
            self.frame.random.items(), self.fit.covariances, strict=True
        ):
            sds = np.sqrt(matrix.diagonal())
            rows += [(name, term, "", sd, np.nan) for term, sd in zip(each.terms, sds, strict=True)]
            for first, second in combinations(range(len(sds)), 2):
                if each.grouping.free[second, first]:
                    correlation = matrix[first, second] / (sds[first] * sds[second] or np.nan)
                    rows.append((name, each.terms[first], each.terms[second], np.nan, correlation))
        rows.append(("Residual", "", "", np.sqrt(self.fit.variance), np.nan))
        return pd.DataFrame(rows, columns=["grouping", "term", "other_term", "sd", "correlation"])

    @cached_property
    def random_effects(self) -> dict[str, pd.DataFrame]:
        """The predicted effects of each grouping, levels by terms."""
        pairs = zip(self.frame.random.items(), self.fit.random_effects, strict=True)
        return {name: pd.DataFrame(b, each.levels, each.terms) for (name, each), b in pairs}

    @cached_property
    def fitted(self) -> pd.Series:
        """With the random effects, on the index of the rows that were used."""
        fitted = self.frame.fixed @ self.fit.beta
        for each, effects in zip(self.frame.random.values(), self.fit.random_effects, strict=True):
            fitted += (each.grouping.columns * effects[each.grouping.codes]).sum(axis=1)
        return pd.Series(fitted, self.frame.index)

    @property
    def residuals(self) -> pd.Series:
        return self.fitted.rsub(self.frame.outcome)

    @property
    def notes(self) -> list[str]:
        frame, notes = self.frame, []
        if frame.missing:
            notes.append(f"Rows left out for a missing value: {frame.missing}.")
        if frame.dropped:
            notes.append(f"Left out as combinations of other terms: {', '.join(frame.dropped)}.")
        if self.fit.singular:
            notes.append(
                "The fit is singular: a variance is estimated at zero, or random effects as "
                "perfectly correlated. No term was removed for that."
            )
        if not self.fit.converged:
            notes.append("The fit did not converge, so its figures are not to be trusted.")
        return notes

    def __repr__(self) -> str:
        variances = self.variances.to_string(index=False, na_rep="")
        return "\n\n".join([self.formula, self.coefficients.to_string(), variances, *self.notes])


def mixed_model(table: pd.DataFrame, formula: str) -> MixedModel:
    """Fit a formula such as `log(y) ~ c + (1 + c | p) + (1 | s)` by REML."""
    frame = ModelFrame(pd.DataFrame(table), formula)
    return MixedModel(frame, Fit(frame.layout, frame.outcome))


def _random_effects(
    formula: Formula, values: Mapping[Node, Variable], rows: int
) -> dict[str, _Random]:
    """All the terms by one grouping go together, uncorrelated between their brackets."""
    blocks: dict[Term, list[Terms]] = {}
    for varying, by in formula.random:
        blocks.setdefault(by, []).append(varying)
    found = {}
    for by, brackets in blocks.items():
        name, (codes, levels) = ":".join(map(str, by)), grouping(by, values)
        matrices = [columns(varying, values, rows) for varying in brackets]
        widths = [len(matrix) for matrix in matrices]
        if len(levels) < 2:
            raise InputError(f'"{name}" has only one level, so nothing can vary by it.')
        if (effects := len(levels) * max(widths)) >= rows:
            raise InputError(
                f'There are {effects} random effects by "{name}" for {rows} rows, so they cannot '
                "be told from the residual. Remove a slope, or the grouping."
            )
        if sum(widths) > MAX_RANDOM_TERMS:
            raise InputError(f'The limit is {MAX_RANDOM_TERMS} random terms by "{name}".')
        bracket = np.repeat(range(len(widths)), widths)
        stacked = np.array([column for matrix in matrices for column in matrix.values()]).T
        own = Grouping(codes, stacked, np.tril(bracket[:, None] == bracket))
        found[name] = _Random(levels, [term for matrix in matrices for term in matrix], own)
    return found

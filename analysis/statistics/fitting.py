"""The REML estimate by Newton's method, and Satterthwaite's tests of its fixed effects."""

from typing import NamedTuple

import numpy as np
from scipy import special

from ...texts.errors import InputError
from .reml import Layout, Point, Problem
from .threads import on_one_thread

MAX_STEPS = 200
SINGULAR = 1e-4
"""A smaller diagonal entry of Λ counts as zero, as in lme4."""
_FLAT = 1e-7
"""A smaller curvature is none."""


class Estimate(NamedTuple):
    """Arrays with a value for each thing that is estimated."""

    estimate: np.ndarray
    se: np.ndarray
    df: np.ndarray

    @property
    def p(self) -> np.ndarray:
        return 2 * special.stdtr(self.df, -np.abs(self.estimate / self.se))

    def p_below(self, bound: float) -> np.ndarray:
        """The one-sided p-value for the claim that the true value is below the bound."""
        return special.stdtr(self.df, (self.estimate - bound) / self.se)

    def interval(self) -> tuple[np.ndarray, np.ndarray]:
        """At 95%."""
        half = special.stdtrit(self.df, 0.975) * self.se
        return self.estimate - half, self.estimate + half


class Fit:
    """Lists by grouping are in the order that the layout was given."""

    @on_one_thread
    def __init__(self, layout: Layout, outcome: np.ndarray) -> None:
        problem = Problem(layout, outcome)
        if layout.freedom < 1 or problem.total <= 1e-22 * (outcome @ outcome):
            raise InputError("The model fits every row exactly, so it can tell nothing of chance.")
        point, self.converged = _minimise(problem)
        if point.rss < 1e-9 * problem.total:
            raise InputError("The random effects fit every row exactly, and leave no residual.")
        self._point, self._back = point, np.linalg.inv(layout.triangle)
        self.variance = point.rss / layout.freedom
        self.beta = self._back @ (problem.least_squares + point.solution[layout.random :])
        self.criterion = point.value + float(
            2 * np.log(np.abs(layout.triangle.diagonal())).sum()
            + layout.freedom * (1 + np.log(2 * np.pi / layout.freedom))
        )
        self.singular = bool((np.abs(point.theta[_diagonal(layout)]) < SINGULAR).any())
        places = np.argsort(layout.order)
        relative = [point.factors[place] @ point.factors[place].T for place in places]
        self.covariances = [self.variance * each for each in relative]
        self.random_effects = [point.scores[p] @ g for p, g in zip(places, relative, strict=True)]

    @on_one_thread
    def test(self, contrasts: np.ndarray) -> Estimate:
        """Each row's combination of the fixed effects."""
        point, layout = self._point, self._point.layout
        roots = point.solver[:, layout.random :] @ (contrasts @ self._back).T
        relative = (roots**2).sum(axis=0)

        # The degrees of freedom are 2 / Var(log variance), by the delta method in θ and σ.
        weights, slopes = point.solver.T @ roots, []
        for load, directions in zip(point.loads, point.directions, strict=True):
            spread = load[..., :-1] @ weights
            slopes.append(np.tensordot(directions, np.einsum("lsc,ltc->stc", spread, spread)))
        slope = np.concatenate(slopes) / relative - point.fall[:, None]
        curvatures, axes = np.linalg.eigh(point.derivatives[1])
        curved = curvatures > _FLAT
        doubt = ((axes.T[curved] @ slope) ** 2 / curvatures[curved, None]).sum(axis=0)
        df = 1 / (doubt + 1 / layout.freedom)
        return Estimate(contrasts @ self.beta, np.sqrt(self.variance * relative), df)


def _diagonal(layout: Layout) -> np.ndarray:
    return np.concatenate([lines == ranks for lines, ranks in layout.entries])


def _minimise(problem: Problem) -> tuple[Point, bool]:
    """θ needs no bounds: the criterion is even in each column of Λ, and so smooth at zero."""
    point = Point(problem, 0.6 * _diagonal(problem.layout))
    for _ in range(MAX_STEPS):
        gradient, hessian = point.derivatives
        curvatures, axes = np.linalg.eigh(hessian)
        slopes = axes.T @ gradient
        moves = -slopes / np.abs(curvatures).clip(_FLAT)
        gain = -float(slopes @ moves)
        if gain < 1e-3 and curvatures.min(initial=0) < -1e-3:
            # Near a saddle, Newton's step is too short to leave it.
            moves[0] = np.copysign(max(0.1, abs(moves[0])), moves[0])
        elif gain < 1e-10:
            return point, True
        longest = 0.5 * max(1, float(np.abs(point.theta).max()))
        lower = _descend(point, axes @ moves.clip(-longest, longest))
        if lower is None:
            return point, gain < 1e-5
        point = lower
    return point, False


def _descend(point: Point, step: np.ndarray) -> Point | None:
    for shortening in 0.4 ** np.arange(14):
        try:
            tried = Point(point.problem, point.theta + shortening * step)
        except np.linalg.LinAlgError:
            continue
        if tried.value < point.value:
            return tried
    return None

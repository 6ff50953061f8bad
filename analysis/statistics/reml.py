"""The REML criterion of a linear mixed model, with its exact first and second derivatives.

The outcome has the covariance σ²V, V = I + Σ Z (I ⊗ ΛΛ') Z' over the groupings, and θ is the free
entries of each Λ, as in lme4. The largest grouping, usually the items, has a block-diagonal Z'Z and
is eliminated block by block. What remains (the other groupings, the fixed effects and the outcome)
is small and dense. So the cost is linear in the items, and the rows are read only once.

With P the REML projection, r = y'Py and ν = rows - fixed effects, the criterion is
log|V| + log|X'V⁻¹X| + ν log r plus a constant, and its derivatives need only Z'PZ and Z'Py.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...texts.errors import InputError

MAX_DENSE = 4_000
MAX_CELLS = 100_000_000


@dataclass(frozen=True)
class Grouping:
    """Random effects by the levels of one factor."""

    codes: np.ndarray
    columns: np.ndarray
    """Rows by terms."""
    free: np.ndarray
    """Terms by terms: the entries of the lower-triangular Λ that are estimated."""

    @cached_property
    def shape(self) -> tuple[int, int]:
        return int(self.codes.max()) + 1, self.columns.shape[1]

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    def cross(self, columns: np.ndarray, codes: np.ndarray | int = 0, count: int = 1) -> np.ndarray:
        """Z' times columns that are spread over `count` levels: levels by terms by the rest."""
        width = columns.shape[1]
        cells = (((self.codes * count + codes) * width)[:, None] + np.arange(width)).ravel()
        size = self.shape[0] * count * width
        sums = [np.bincount(cells, (z[:, None] * columns).ravel(), size) for z in self.columns.T]
        return np.stack([each.reshape(self.shape[0], -1) for each in sums], axis=1)


class Layout:
    """The cross-products of a design, for any outcome. `fixed` must have full rank."""

    def __init__(self, fixed: np.ndarray, groupings: Sequence[Grouping]) -> None:
        rows, count = fixed.shape
        nothing = Grouping(np.zeros(rows, int), np.zeros((rows, 1)), np.zeros((1, 1), bool))
        self.order = sorted(range(len(groupings)), key=lambda place: -groupings[place].size)
        self.groupings = [groupings[place] for place in self.order] or [nothing]
        largest, *others = self.groupings
        ends = np.cumsum([0, *(each.size for each in others)]).tolist()
        self.spans = [slice(*ends[place : place + 2]) for place in range(len(others))]
        self.random, self.freedom = ends[-1], rows - count
        width = largest.shape[1] * (self.random + count)
        if self.random > MAX_DENSE or max(largest.shape[0], width) * width > MAX_CELLS:
            raise InputError(
                f"The model is too large: beside its largest grouping it has {self.random:,} "
                f"random effects. The limit is {MAX_DENSE:,}, and less beside a very large one."
            )
        # With an orthonormal basis, large or alike columns cost no precision.
        self.basis, self.triangle = np.linalg.qr(fixed)

        def with_dense(each: Grouping) -> np.ndarray:
            parts = [each.cross(other.columns, other.codes, other.shape[0]) for other in others]
            return np.concatenate([*parts, each.cross(self.basis)], axis=2)

        self.blocks = largest.cross(largest.columns)
        self.border = with_dense(largest)
        self.dense = np.eye(self.random + count)
        for each, span in zip(others, self.spans, strict=True):
            self.dense[span] = with_dense(each).reshape(each.size, -1)
            self.dense[:, span] = self.dense[span].T

        self.entries = [np.nonzero(each.free) for each in self.groupings]
        ends = np.cumsum([0, *(len(lines) for lines, _ in self.entries)]).tolist()
        self.places = [slice(*ends[place : place + 2]) for place in range(len(self.groupings))]
        self.scales = [
            np.sqrt(np.mean(each.columns**2, axis=0)).clip(1e-100) for each in self.groupings
        ]
        """θ is taken for columns of unit size, so that one step size suits all."""


class Problem:
    """A layout with an outcome, which is the last of the dense columns."""

    def __init__(self, layout: Layout, outcome: np.ndarray) -> None:
        self.layout = layout
        self.least_squares = layout.basis.T @ outcome
        rest = (outcome - layout.basis @ self.least_squares)[:, None]
        self.total = float(np.vdot(rest, rest))
        largest, *others = layout.groupings
        self.border = np.concatenate([layout.border, largest.cross(rest)], axis=2)
        self.dense = np.zeros((len(layout.dense) + 1,) * 2)
        self.dense[:-1, :-1], self.dense[-1, -1] = layout.dense, self.total
        for each, span in zip(others, layout.spans, strict=True):
            self.dense[span, -1] = self.dense[-1, span] = each.cross(rest).ravel()


class Point:
    """The model at one θ. Raises `np.linalg.LinAlgError` where rounding overwhelms it."""

    def __init__(self, problem: Problem, theta: np.ndarray) -> None:
        layout = self.layout = problem.layout
        self.problem, self.theta = problem, theta
        self.factors = []
        for scale, entries, place in zip(layout.scales, layout.entries, layout.places, strict=True):
            self.factors.append(np.zeros((len(scale),) * 2))
            self.factors[-1][entries] = theta[place] / scale[entries[0]]

        # Eliminate the largest grouping: its V⁻¹ is I - Z half' half Z'.
        first = self.factors[0]
        roots = np.linalg.cholesky(first.T @ layout.blocks @ first + np.eye(len(first)))
        self.half = np.linalg.inv(roots) @ first.T
        self.taken = self.half @ problem.border
        flat = self.taken.reshape(-1, len(problem.dense))
        self.swept = problem.dense - flat.T @ flat

        # Henderson's equations for the rest, whose Cholesky factor ends in the root of r.
        system = self._spread(self._spread(self.swept).T)
        system[np.diag_indices(layout.random)] += 1
        self.root = np.linalg.cholesky(system)
        pivots = self.root.diagonal()
        self.rss = float(pivots[-1] ** 2)
        logs = np.log(roots.diagonal(axis1=1, axis2=2)).sum() + np.log(pivots[:-1]).sum()
        self.value = float(2 * logs + layout.freedom * np.log(self.rss))

    def _spread(self, matrix: np.ndarray) -> np.ndarray:
        """The dense rows, with those of each level multiplied by its Λ'."""
        result = matrix.copy()
        for factor, span in zip(self.factors[1:], self.layout.spans, strict=True):
            by_level = matrix[span].reshape(-1, len(factor), matrix.shape[1])
            result[span] = (factor.T @ by_level).reshape(-1, matrix.shape[1])
        return result

    @cached_property
    def solver(self) -> np.ndarray:
        """J, such that J'J is the inverse of Henderson's matrix for the dense columns."""
        root = self.root[:-1, :-1]
        return np.linalg.solve(root, self._spread(np.eye(len(root))))

    @cached_property
    def solution(self) -> np.ndarray:
        """The dense random effects, and then the fixed effects on the orthonormal basis."""
        return self.root[-1, :-1] @ self.solver

    @cached_property
    def _damping(self) -> np.ndarray:
        return self.layout.blocks @ self.half.mT

    @cached_property
    def loads(self) -> list[np.ndarray]:
        """For each grouping, Z' times the dense columns, once the largest is eliminated."""
        layout = self.layout
        others = zip(layout.groupings[1:], layout.spans, strict=True)
        return [
            self.problem.border - self._damping @ self.taken,
            *(self.swept[span].reshape(*each.shape, -1) for each, span in others),
        ]

    @cached_property
    def scores(self) -> list[np.ndarray]:
        """Z'Py, levels by terms. Times ΛΛ', these are the predicted random effects."""
        weights = np.append(-self.solution, 1)
        return [_times(load, weights) for load in self.loads]

    @cached_property
    def directions(self) -> list[np.ndarray]:
        """The derivative of ΛΛ' by each of its grouping's θ."""
        found = []
        layout = self.layout
        for factor, scale, (lines, ranks) in zip(
            self.factors, layout.scales, layout.entries, strict=True
        ):
            step = np.diag(1 / scale)[lines, :, None] * factor.T[ranks, None, :]
            found.append(step + step.mT)
        return found

    @cached_property
    def fall(self) -> np.ndarray:
        """The gradient of -log r."""
        pairs = zip(self.scores, self.directions, strict=True)
        return np.concatenate([(d * (e.T @ e)).sum(axis=(1, 2)) for e, d in pairs]) / self.rss

    @cached_property
    def derivatives(self) -> tuple[np.ndarray, np.ndarray]:
        """The gradient and the Hessian of the criterion."""
        layout, weight = self.layout, self.layout.freedom / self.rss
        reach = [_times(load[..., :-1], self.solver.T) for load in self.loads]
        moves = [e @ d for e, d in zip(self.scores, self.directions, strict=True)]
        gradient = np.empty(len(self.theta))
        hessian = -layout.freedom * np.outer(self.fall, self.fall)

        for one, place in enumerate(layout.places):
            for other in range(one, len(layout.places)):
                if other:
                    trace, squares, forms = self._dense_block(one, other, reach, moves)
                else:
                    trace, squares, forms = self._largest_block(reach[0], moves[0])
                left, right = (_rows(self.directions[each]) for each in (one, other))
                block = 2 * weight * forms - left @ squares @ right.T
                if one == other:
                    by_entry = trace - weight * self.scores[one].T @ self.scores[one]
                    gradient[place] = left @ by_entry.ravel()
                    # ΛΛ' is itself curved in θ.
                    lines, ranks = layout.entries[one]
                    by_entry /= np.outer(layout.scales[one], layout.scales[one])
                    block += 2 * by_entry[lines][:, lines] * (ranks[:, None] == ranks)
                else:
                    hessian[layout.places[other], place] += block.T
                hessian[place, layout.places[other]] += block
        return gradient, hessian

    def _dense_block(
        self, one: int, other: int, reach: list[np.ndarray], moves: list[np.ndarray]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Of Q = Z'PZ between two groupings: the trace by terms (for a grouping with itself), the
        sums of products of its parts, and its quadratic forms in the moves."""
        (levels, terms), (count, width) = (self.layout.groupings[n].shape for n in (one, other))
        flat = self.loads[one][..., self.layout.spans[other - 1]].reshape(levels * terms, -1)
        flat = flat - _flat(reach[one]) @ _flat(reach[other]).T
        block = flat.reshape(levels, terms, count, width)
        parts = block.transpose(1, 3, 0, 2).reshape(terms * width, -1)
        squares = (parts @ parts.T).reshape(terms, width, terms, width).transpose(0, 2, 1, 3)
        forms = _rows(moves[one]) @ flat @ _rows(moves[other]).T
        return block.trace(axis1=0, axis2=2), squares.reshape(terms**2, -1), forms

    def _largest_block(
        self, reach: np.ndarray, moves: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The same for the largest grouping, whose Q is never formed: it is blocks less RR'."""
        levels, terms, width = reach.shape
        blocks = self.layout.blocks - self._damping @ self._damping.mT
        overlap = reach @ reach.mT
        own, shared = _rows(blocks - overlap), _rows(overlap)
        within = (own.T @ own - shared.T @ shared).reshape((terms,) * 4).transpose(0, 2, 1, 3)
        wide = reach.reshape(levels, -1)
        grams = (wide.T @ wide).reshape(terms, width, terms, width).transpose(0, 2, 1, 3)
        grams = grams.reshape(terms**2, -1)
        reached = _rows(moves) @ _flat(reach)
        forms = _rows(moves) @ _rows((blocks @ moves[..., None])[..., 0]).T - reached @ reached.T
        trace = own.sum(axis=0).reshape(terms, terms)
        return trace, within.reshape(terms**2, -1) + grams @ grams.T, forms


def _flat(array: np.ndarray) -> np.ndarray:
    return array.reshape(-1, array.shape[-1])


def _rows(array: np.ndarray) -> np.ndarray:
    return array.reshape(len(array), array.shape[1] * array.shape[2])


def _times(array: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """`array @ matrix` as one product, not one for each level."""
    return (_flat(array) @ matrix).reshape(*array.shape[:-1], *matrix.shape[1:])

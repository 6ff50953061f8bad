"""What stands beside a model: simpler views of the same rows."""

import numpy as np
import pandas as pd

from ...texts.errors import InputError
from .crossing import Crossing, Pair, is_estimable
from .default_model import DefaultModel
from .estimators import NOTHING
from .fitting import Estimate, Fit
from .matrices import independent
from .mixed import MixedModel
from .reml import Layout

LEARNING_BINS = 10


def by_participant_test(crossing: Crossing, figures: np.ndarray, pair: Pair) -> Estimate:
    """A t-test on one figure for each participant and condition, which takes the texts as fixed.

    In a crossover it is on each participant's difference, allowing for which texts and which
    order they had: for two conditions and periods, the test of Hills and Armitage.
    """
    own = figures[:, list(pair)]
    known = ~np.isnan(own)
    if crossing.links(crossing.participant, pair) and known.all(axis=1).sum() > 1:
        both = known.all(axis=1)
        outcome = own[both, 0] - own[both, 1]
        sequences = _sequences(crossing)[both]
        matrix = np.column_stack(
            [np.ones(len(outcome)), sequences[:, pair[0]] - sequences[:, pair[1]]]
        )
        wanted = np.eye(matrix.shape[1])[0]
        if len(independent(matrix)) >= len(outcome) or not is_estimable(matrix, wanted):
            matrix = matrix[:, :1]
    else:
        once = known.sum(axis=1) == 1
        outcome = np.nansum(own[once], axis=1)
        matrix = np.column_stack([known[once, 0], np.ones(len(outcome))])
    kept = independent(matrix)
    try:
        return Fit(Layout(matrix[:, kept], []), outcome).test(np.eye(len(kept))[:1])
    except InputError:
        return NOTHING


def _sequences(crossing: Crossing) -> np.ndarray:
    """Participants by conditions by each text's share, and then the tasks' mean place."""
    met = _met(crossing, crossing.parts)
    shares = met / met.sum(axis=2, keepdims=True).clip(1)
    if (task := crossing.known("task")) is None:
        return shares
    tasks, places = np.unique(task, return_inverse=True)
    met = _met(crossing, places)
    return np.dstack([shares, met @ tasks / met.sum(axis=2).clip(1)])


def _met(crossing: Crossing, codes: np.ndarray) -> np.ndarray:
    shape = len(crossing.participant.levels), len(crossing.conditions), codes.max() + 1
    met = np.zeros(shape, dtype=bool)
    met[crossing.participant.codes, crossing.condition, codes] = True
    return met


def without_texts_and_order(design: DefaultModel, model: MixedModel) -> np.ndarray:
    """Each row's log time, less what the model puts down to anything but person and condition."""
    frame = model.frame
    conditions = {name for pair in design.crossing.pairs for name in design.contrast(pair)}
    others = [term not in conditions for term in frame.terms]
    rest = frame.outcome - frame.fixed[:, others] @ model.fit.beta[others]
    for (name, each), effects in zip(frame.random.items(), model.fit.random_effects, strict=True):
        if not name.startswith("participant"):
            rest -= (each.grouping.columns * effects[each.grouping.codes]).sum(axis=1)
    return rest


def learning_bins(crossing: Crossing) -> np.ndarray | None:
    """For each row, the middle of its bin of "nth segment in this condition"."""
    order = crossing.order
    if order is None:
        order = crossing.known("position")
        by = [crossing.rows["session"].to_numpy()] if "session" in crossing.rows else None
    else:
        by = [crossing.participant.codes]
    if order is None or by is None:
        return None
    nth = pd.Series(order).groupby([*by, crossing.condition]).rank(method="dense")
    bins = (nth - 1) // np.ceil(nth.max() / LEARNING_BINS)
    middles = (nth.groupby(bins).transform("min") + nth.groupby(bins).transform("max")) / 2
    return middles.to_numpy()

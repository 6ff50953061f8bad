"""Fitting a perceptron by stochastic gradient descent on the cross-entropy."""

from collections.abc import Callable

import numpy as np

from ..texts.compiling import compiled
from .perceptron import Perceptron


def fit(
    features: np.ndarray,
    classes: np.ndarray,
    *,
    shape: tuple[int, int, int],
    rounds: int,
    rate: float,
    dropout: float,
    progress: Callable[[int, int], None],
) -> Perceptron:
    """`shape` counts the features, hidden units and classes. The same cases give the same network.

    `dropout` is the share of a case's features that are left out at each step.
    """
    rows, units, kinds = shape
    chance = np.random.default_rng(1)
    shares = (np.bincount(classes, minlength=kinds) + 1) / (len(classes) + kinds)
    network = Perceptron(
        # A feature that was never seen must count for nothing, so only the output starts at random.
        np.zeros((rows, units), np.float32),
        chance.normal(0, units**-0.5, (kinds, units)).astype(np.float32),
        np.log(shares).astype(np.float32),
    )
    for done in range(rounds):
        progress(done, rounds)
        rates = rate * (1 - done / rounds), rate * (1 - (done + 1) / rounds)
        order = chance.permutation(len(classes))
        _round(*vars(network).values(), features, classes, order, *rates, dropout, chance)
    progress(rounds, rounds)
    return network


@compiled(fastmath=True)
def _round(
    hidden: np.ndarray,
    output: np.ndarray,
    bias: np.ndarray,
    features: np.ndarray,
    classes: np.ndarray,
    order: np.ndarray,
    first_rate: float,
    last_rate: float,
    dropout: float,
    chance: np.random.Generator,
) -> None:
    kinds, width = output.shape
    units, blame = np.empty(width, np.float32), np.empty(width, np.float32)
    odds, kept = np.empty(kinds, np.float32), np.empty(features.shape[1], np.int64)
    scale = np.float32(1 / (1 - dropout))
    for step, case in enumerate(order):
        rate = first_rate + (last_rate - first_rate) * step / len(order)
        count = 0
        units[:] = 0
        for feature in features[case]:
            if chance.random() >= dropout:
                kept[count] = feature
                count += 1
                for unit in range(width):
                    units[unit] += hidden[feature, unit] * scale

        for kind in range(kinds):
            score = bias[kind]
            for unit in range(width):
                score += output[kind, unit] * max(units[unit], np.float32(0))
            odds[kind] = score
        top, total = odds.max(), 0.0
        for kind in range(kinds):
            odds[kind] = np.exp(odds[kind] - top)
            total += odds[kind]

        blame[:] = 0
        for kind in range(kinds):
            error = odds[kind] / total - (kind == classes[case])
            # Most classes are out of the question for most cases, and their step would be tiny.
            if abs(error) < 1e-3:
                continue
            change = np.float32(rate * error)
            bias[kind] -= change
            for unit in range(width):
                blame[unit] += change * output[kind, unit]
                output[kind, unit] -= change * max(units[unit], np.float32(0))
        for unit in range(width):
            if units[unit] < 0:
                blame[unit] = 0
        for feature in kept[:count]:
            for unit in range(width):
                hidden[feature, unit] -= blame[unit]

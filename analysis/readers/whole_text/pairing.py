"""Which sentences of a translation stand for which of its source, judged by their lengths.

The idea is that of Gale and Church (1993): long sentences are translated by long ones.
"""

import numpy as np

from ....texts.compiling import compiled

SENTENCE_LIMIT = 5_000

_WAYS = np.array([(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (1, 0), (0, 1)])
"""The sentences of the source and of the translation that can go together."""
_PRICES = np.array([0.1, 3.0, 3.0, 6.0, 6.0, 6.0, 7.0, 7.0])
_LEFT_UNDONE = 2.0
"""The price of a source sentence after the translation's end: time may have run out."""
_VARIANCE = 4.0


def pair_sentences(source: np.ndarray, target: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the sentences of these lengths, on either side, the number of their group from 0.

    Every group has a source sentence: what a translator added goes with what stands before it.
    """
    ratios = [1.0]
    if len(target):
        ratios = [target.sum() / source.sum(), target.mean() / source.mean()]
    ends = np.concatenate(([0.0], np.cumsum(source))), np.concatenate(([0.0], np.cumsum(target)))
    _, steps = min((_best_path(ends[0], ends[1] / ratio) for ratio in ratios), key=lambda p: p[0])
    counts = _WAYS[steps[::-1]]
    groups = (np.cumsum(counts[:, 0] > 0) - 1).clip(min=0)
    return np.repeat(groups, counts[:, 0]), np.repeat(groups, counts[:, 1])


@compiled()
def _best_path(source: np.ndarray, target: np.ndarray) -> tuple[float, np.ndarray]:
    """The price and, last first, the ways. The arrays hold where each sentence ends."""
    prices = np.zeros((4, len(target)))
    chosen = np.zeros((len(source), len(target)), np.int8)
    for row in range(len(source)):
        for column in range(len(target)):
            best = np.inf if row or column else 0.0
            for way in range(len(_WAYS)):
                up, back = row - _WAYS[way, 0], column - _WAYS[way, 1]
                if up < 0 or back < 0:
                    continue
                one, other = source[row] - source[up], target[column] - target[back]
                price = _PRICES[way]
                if up < row and back < column:
                    price += (one - other) ** 2 / (_VARIANCE * (one + other))
                elif back == len(target) - 1:
                    price = _LEFT_UNDONE
                if prices[up % 4, back] + price < best:
                    best, chosen[row, column] = prices[up % 4, back] + price, way
            prices[row % 4, column] = best

    steps, count = np.empty(len(source) + len(target), np.int64), 0
    row, column = len(source) - 1, len(target) - 1
    price = prices[row % 4, column]
    while row or column:
        way = steps[count] = chosen[row, column]
        row, column, count = row - _WAYS[way, 0], column - _WAYS[way, 1], count + 1
    return price, steps[:count]

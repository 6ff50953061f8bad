"""Counting the n-grams that a hypothesis shares with its references."""

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled


@compiled()
def count_matches(
    units: NDArray[np.int32],
    bounds: NDArray[np.int32],
    groups: NDArray[np.int32],
    matches: NDArray[np.int32],
) -> None:
    """Fill `matches` by group and order, counting no n-gram more often than a reference has it.

    Text `t` is `units[bounds[t] : bounds[t + 1]]`. Group `g` is the texts from `groups[g]` up to
    `groups[g + 1]`: a hypothesis, then its references.
    """
    for group in range(len(groups) - 1):
        first, last = groups[group], groups[group + 1]
        origin = bounds[first]
        size = 16
        while size < 4 * (bounds[first + 1] - origin):
            size *= 2
        # An n-gram is known by its slot in a hash table, under the slot of the shorter one that it
        # starts with and its last unit. -1 marks one that the hypothesis lacks.
        slots = np.zeros(bounds[last] - origin, np.int64)
        keys = np.empty(size, np.int64)
        ours, theirs = np.empty(size, np.int32), np.empty(size, np.int32)
        most = np.empty(size, np.int32)
        for order in range(matches.shape[1]):
            for slot in range(size):
                keys[slot], ours[slot], most[slot] = -1, 0, 0
            for text in range(first, last):
                for slot in range(size):
                    theirs[slot] = 0
                for place in range(bounds[text] - origin, bounds[text + 1] - origin - order):
                    if slots[place] < 0:
                        continue
                    key = slots[place] << 32 | units[origin + place + order]
                    slot = (slots[place] * 7_919 + units[origin + place + order] * 40_503) & (
                        size - 1
                    )
                    while keys[slot] != key and keys[slot] >= 0:
                        slot = (slot + 1) & (size - 1)
                    if text == first:
                        keys[slot] = key
                        ours[slot] += 1
                    elif keys[slot] == key:
                        theirs[slot] += 1
                        if most[slot] < theirs[slot] <= ours[slot]:
                            most[slot] += 1
                            matches[group, order] += 1
                    else:
                        slot = -1
                    slots[place] = slot

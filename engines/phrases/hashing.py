"""A hash table for compiled code: slots that hold the number of a key, or 0 for none."""

import numpy as np
from numpy.typing import NDArray

from ...texts.compiling import compiled
from ..graphs.lattice import Indices

Keys = NDArray[np.int64]

_SCATTER = 0x1E3779B97F4A7C15


def empty_slots(most: int) -> Indices:
    return np.zeros(1 << (most * 3 // 2).bit_length(), np.int32)


@compiled(inline="always")
def mixed(digest: int, number: int) -> int:
    """A digest that takes in one more number."""
    digest = (digest + number + 1) * _SCATTER
    return digest ^ (digest >> 29 & 0x7FFFFFFFF)


@compiled(inline="always")
def slot_of(slots: Indices, keys: Keys, key: int) -> int:
    """Where the key's number is, or belongs."""
    slot = mixed(key >> 32, key) >> 8 & len(slots) - 1
    while slots[slot] and keys[slots[slot]] != key:
        slot = slot + 1 & len(slots) - 1
    return slot

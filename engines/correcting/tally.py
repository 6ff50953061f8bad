"""Counts by hashed key, for millions of keys at a time."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np

from ..perceptron import hashed

_SCATTER = np.uint64(0x9E3779B97F4A7C15)


def keys_of(texts: Iterable[str]) -> np.ndarray:
    return np.array([hashed(text, 2**32) + 1 for text in texts], np.uint64)


def joined(*parts: np.ndarray | int) -> np.ndarray:
    """One key for each combination. A number among the parts keeps kinds of key apart."""
    key = np.ones(1, np.uint64)
    for part in parts:
        key = (key + np.asarray(part).astype(np.uint64)) * _SCATTER
        key ^= key >> np.uint64(29)
    return key


def step(values: np.ndarray) -> np.ndarray:
    """Measures as parts of a key, which have no sign."""
    return np.round(values) + 100


class Tally(NamedTuple):
    keys: np.ndarray
    counts: np.ndarray

    @classmethod
    def of(cls, keys: Iterable[np.ndarray]) -> Self:
        # With the key 0 in it, no tally is empty.
        every = np.concatenate([np.zeros(1, np.uint64), *(each.ravel() for each in keys)])
        distinct, counts = np.unique(every, return_counts=True)
        return cls(distinct, counts.astype(np.int32))

    @classmethod
    def sum(cls, parts: Sequence[Self]) -> Self:
        keys, places = np.unique(np.concatenate([p.keys for p in parts]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([part.counts for part in parts]))
        return cls(keys, counts.astype(np.int32))

    def without(self, part: Tally) -> Tally:
        counts = self.counts.copy()
        counts[np.searchsorted(self.keys, part.keys)] -= part.counts
        return Tally(self.keys, counts)

    def repeated(self) -> Tally:
        """Most keys come once, and say little."""
        kept = (self.counts > 1) | (self.keys == 0)
        return Tally(self.keys[kept], self.counts[kept])

    def __call__(self, keys: np.ndarray) -> np.ndarray:
        # Looked up in order, they are found in the processor's cache.
        distinct, back = np.unique(keys, return_inverse=True)
        at = np.minimum(np.searchsorted(self.keys, distinct), len(self.keys) - 1)
        return np.where(self.keys[at] == distinct, self.counts[at], 0)[back]

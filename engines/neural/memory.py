"""What an engine has learned: decoder states, each with the token that the translator chose."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .products import dots

CAPACITY = 16_384
"""Tokens, or some 400 sentences. The oldest are forgotten first."""
EXPECTED = 4
"""How many of the model's own likeliest tokens are kept with each state."""
_SAMPLE = 1_024
_NEIGHBOURS = 32
_SHARPNESS = 4
_PRIOR = 0.25
_STRENGTH = 1.1
_PARDON = 0.8
_SAME = 0.99
_INSISTENCE = 40.0


@dataclass(frozen=True, slots=True)
class Lesson:
    """One row for each token of confirmed translations."""

    tokens: np.ndarray
    """The token that was chosen, then those that the model expected."""
    chances: np.ndarray
    """The model's probability for each that it expected."""


@dataclass(frozen=True, slots=True)
class _Scale:
    """States differ little until their common part is taken away and each dimension evened out."""

    mean: np.ndarray
    spread: np.ndarray

    def directions(self, states: np.ndarray) -> np.ndarray:
        centred = (states - self.mean) / self.spread
        return centred / (np.sqrt(np.square(centred).sum(axis=-1, keepdims=True)) + 1e-9)


@dataclass(frozen=True, slots=True)
class Memory:
    """Never changed, so forks and open predictors can share one."""

    _sample: np.ndarray | None
    """Every state so far, while there are too few to fix the scale."""
    _scale: _Scale
    _keys: np.ndarray
    """The direction of each state, in int8, as a row."""
    _lengths: np.ndarray
    _lesson: Lesson

    @classmethod
    def of(cls, states: np.ndarray, lesson: Lesson) -> Self:
        scale = _Scale(states.mean(axis=0), states.std(axis=0) + 1e-6)
        sample = states if len(states) < _SAMPLE else None
        return cls(sample, scale, *_keys(scale.directions(states)), lesson)

    def extended(self, states: np.ndarray, lesson: Lesson) -> "Memory":
        whole = Lesson(
            np.vstack([self._lesson.tokens, lesson.tokens])[-CAPACITY:],
            np.vstack([self._lesson.chances, lesson.chances])[-CAPACITY:],
        )
        if self._sample is not None:
            return Memory.of(np.vstack([self._sample, states]), whole)
        keys, lengths = _keys(self._scale.directions(states))
        keys = np.concatenate([self._keys, keys])[-CAPACITY:]
        lengths = np.concatenate([self._lengths, lengths])[-CAPACITY:]
        return Memory(None, self._scale, keys, lengths, whole)

    def adjust(self, state: np.ndarray, scores: np.ndarray) -> None:
        """Shift log-probabilities towards what was chosen in similar states.

        A token gains or loses by the ratio of how often it was chosen there to how often the model
        expected it, so what the model already gets right is left alone. And the closer the state
        in which a token was chosen, the less it counts that the model finds it unlikely.
        """
        similarity = self._similarity(state)
        count = min(_NEIGHBOURS, len(similarity))
        nearest = np.argpartition(similarity, -count)[-count:]
        weights = np.maximum(similarity[nearest], 0) ** _SHARPNESS
        tokens, index = np.unique(self._lesson.tokens[nearest], return_inverse=True)
        index = index.reshape(count, -1)
        chosen = np.bincount(index[:, 0], weights, len(tokens))
        chances = self._lesson.chances[nearest] * weights[:, None]
        expected = np.bincount(index[:, 1:].ravel(), chances.ravel(), len(tokens))
        shifts = _STRENGTH * np.log((chosen + _PRIOR) / (expected + _PRIOR))
        closest = np.zeros(len(tokens))
        np.maximum.at(closest, index[:, 0], weights)
        shifts -= _PARDON * closest * scores[tokens]

        # A sentence that comes again gets its latest translation, however unlikely that is.
        same = np.flatnonzero(similarity > _SAME)
        if len(same):
            shifts[tokens == self._lesson.tokens[same[-1], 0]] += _INSISTENCE
        before = np.exp(scores[tokens].astype(np.float64))
        total = max(1 - before.sum(), 0) + (before * np.exp(shifts)).sum()
        scores[tokens] += shifts
        scores -= np.float32(np.log(total))

    def _similarity(self, state: np.ndarray) -> np.ndarray:
        """The cosine to each key."""
        (query,), (length,) = _keys(self._scale.directions(state[None]))
        return dots(self._keys, query) / (self._lengths * length)


def _keys(directions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The directions in int8, with the length of each."""
    levels = np.rint(directions * (127 / (np.abs(directions).max(axis=1, keepdims=True) + 1e-9)))
    return levels.astype(np.int8), np.sqrt(np.square(levels).sum(axis=1) + 1e-9)

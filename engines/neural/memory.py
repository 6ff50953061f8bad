"""What an engine has learned: decoder states, each with the token that the translator chose."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from .products import dots

CAPACITY = 16_384
"""Tokens, or some 400 sentences. The oldest are forgotten first."""
EXPECTED = 4
"""How many of the model's own likeliest tokens are kept with each state."""
_SAMPLE = 1_024
_NEIGHBOURS = 64
_SHARPNESS = 4
_FADING = 900
"""The tokens after which a lesson counts as recent by a factor of e less."""
_PARDON = 0.8
_SAME = 0.99
_INSISTENCE = 40.0


class _Evidence(NamedTuple):
    strength: float
    prior: float

    def shifts(self, index: np.ndarray, chances: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """By the ratio of how often each token was chosen to how often the model expected it.

        So what the model already gets right is left alone. `index` numbers a lesson's tokens.
        """
        count = index.max() + 1
        chosen = np.bincount(index[:, 0], weights, count)
        expected = np.bincount(index[:, 1:].ravel(), (chances * weights[:, None]).ravel(), count)
        return self.strength * np.log((chosen + self.prior) / (expected + self.prior))


_ANYWHERE, _NEAR, _NEAR_AND_RECENT = _Evidence(0.35, 1), _Evidence(0.26, 0.25), _Evidence(0.4, 0.05)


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


@dataclass(frozen=True)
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

    def extended(self, states: np.ndarray, lesson: Lesson) -> Memory:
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
        """Shift log-probabilities towards what was chosen, most of all lately in similar states.

        The closer the state in which a token was chosen, the less it counts that the model finds
        the token unlikely.
        """
        similarity = self._similarity(state)
        count = min(_NEIGHBOURS, len(similarity))
        nearest = np.argpartition(similarity, -count)[-count:]
        weights = np.maximum(similarity[nearest], 0) ** _SHARPNESS
        recency = np.exp((nearest - len(similarity)) / _FADING)
        tokens, index = _numbered(self._lesson.tokens[nearest])
        chances = self._lesson.chances[nearest]
        shifts = _NEAR.shifts(index, chances, weights)
        shifts += _NEAR_AND_RECENT.shifts(index, chances, weights * recency)
        closest = np.zeros(len(tokens))
        np.maximum.at(closest, index[:, 0], weights)
        shifts -= _PARDON * closest * scores[tokens]

        # A sentence that comes again gets its latest translation, however unlikely that is.
        same = np.flatnonzero(similarity > _SAME)
        if len(same):
            shifts[tokens == self._lesson.tokens[same[-1], 0]] += _INSISTENCE
        known, leanings = self._leanings
        before = scores[known].astype(np.float64)
        after = before + leanings
        after[np.searchsorted(known, tokens)] += shifts
        scores[known] = after
        scores -= np.float32(np.log(max(1 - np.exp(before).sum(), 0) + np.exp(after).sum()))

    @cached_property
    def _leanings(self) -> tuple[np.ndarray, np.ndarray]:
        """The tokens that were ever chosen or expected, and the shift of each in any state."""
        tokens, index = _numbered(self._lesson.tokens)
        return tokens, _ANYWHERE.shifts(index, self._lesson.chances, np.ones(len(index)))

    def _similarity(self, state: np.ndarray) -> np.ndarray:
        """The cosine to each key."""
        (query,), (length,) = _keys(self._scale.directions(state[None]))
        return dots(self._keys, query) / (self._lengths * length)


def _keys(directions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The directions in int8, with the length of each."""
    levels = np.rint(directions * (127 / (np.abs(directions).max(axis=1, keepdims=True) + 1e-9)))
    return levels.astype(np.int8), np.sqrt(np.square(levels).sum(axis=1) + 1e-9)


def _numbered(tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    distinct, index = np.unique(tokens, return_inverse=True)
    return distinct, index.reshape(tokens.shape)

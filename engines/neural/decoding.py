"""The decoder's work on one sentence, kept so that little is computed twice.

Everything here is a cache of a pure function of the tokens, so dropping it changes no result.
"""

from dataclasses import dataclass

import numpy as np

from .network import BLOCK, Network
from .recent import Recent
from .tokenizer import Tokenizer
from .vocabulary import Tokens

_STATES_KEPT = 96
"""Besides those of the path in use."""
_SCORES_KEPT = 16


@dataclass(frozen=True, slots=True)
class State:
    """What the decoder made of the last token of a path."""

    hidden: np.ndarray
    entry: np.ndarray
    attention: np.ndarray


class Decoding:
    def __init__(self, network: Network, tokenizer: Tokenizer, source: Tokens) -> None:
        self._network = network
        self._unwritable = tokenizer.target.unwritable
        self._source = network.encode((*tokenizer.before_source, *source, tokenizer.source.end))
        self._states = Recent[Tokens, State](_STATES_KEPT)
        self._scores = Recent[Tokens, np.ndarray](_SCORES_KEPT)
        self._path: Tokens = ()
        self._along: list[State] = []
        """The state of each token of `_path`, whose entries are in `_past`."""
        slots, heads, width = network.cache_shape
        self._past = np.zeros((slots, heads, 0, width), np.float32)

    def known_scores(self, path: Tokens) -> np.ndarray | None:
        return self._scores.get(path)

    def scores(self, path: Tokens, draft: Tokens = ()) -> np.ndarray:
        """The log-probability of each token after `path`.

        `draft` is a guess at what will be asked next. Reading the weights takes longer than using
        them, so a few more tokens in the same pass cost little.
        """
        if (scores := self._scores.get(path)) is not None:
            return scores
        longer = path if path in self._states else path + draft[: -len(path) % BLOCK]
        hidden = np.stack([state.hidden for state in self.states(longer)[len(path) - 1 :]])
        rows = self._network.score(hidden)
        rows[:, self._unwritable] = -np.inf
        for length in range(len(longer), len(path) - 1, -1):
            self._scores[longer[:length]] = rows[length - len(path)].copy()
        return rows[0]

    def states(self, path: Tokens) -> list[State]:
        """The state of each token of `path`."""
        shared = shared_length(path, self._path)
        if shared == len(path):
            return self._along[:shared]
        del self._along[shared:]
        self._path = path[:shared]
        while (start := len(self._along)) < len(path):
            self._fit_past(start)
            if known := self._states.get(path[: start + 1]):
                fresh = [known]
            else:
                tokens = path[start : self._past.shape[2]]
                outputs = self._network.decode(tokens, start, self._past, self._source)
                fresh = [State(*map(np.copy, parts)) for parts in zip(*outputs, strict=True)]
            for position, state in enumerate(fresh, start):
                self._states[path[: position + 1]] = state
                self._past[:, :, position] = state.entry
            self._along += fresh
            self._path = path[: len(self._along)]
        return self._along[:]

    def _fit_past(self, position: int) -> None:
        """Make the cache end with the block that `position` is in."""
        slots, heads, length, width = self._past.shape
        needed = (position // BLOCK + 1) * BLOCK
        if length != needed:
            past = np.zeros((slots, heads, needed, width), np.float32)
            past[:, :, :position] = self._past[:, :, :position]
            self._past = past


def shared_length(first: Tokens, second: Tokens) -> int:
    for length, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return length
    return min(len(first), len(second))

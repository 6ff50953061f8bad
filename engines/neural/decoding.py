"""The decoder's work on one sentence, kept so that little is computed twice.

Everything here is a cache of a pure function of the tokens, so dropping it changes no result.
"""

from dataclasses import dataclass

import numpy as np

from .memory import Memory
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
    def __init__(
        self, network: Network, tokenizer: Tokenizer, memory: Memory | None, source: Tokens
    ) -> None:
        self._memory = memory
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

    def has_read(self, path: Tokens) -> bool:
        return path in self._states or self._path[: len(path)] == path

    def scores(self, path: Tokens, draft: Tokens = ()) -> np.ndarray:
        """The log-probability of each token after `path`.

        `draft` is a guess at what will be asked next. Reading the weights takes longer than using
        them, so a few more tokens in the same pass cost little.
        """
        scores = self._scores.get(path)
        if scores is None:
            if not self.has_read(path):
                self.states(path + draft[: -len(path) % BLOCK])
            state = self.state(path)
            scores = self._scores[path] = self._network.score(state.hidden).copy()
            if self._memory:
                self._memory.adjust(state.hidden, scores)
            scores[self._unwritable] = -np.inf
        return scores

    def state(self, path: Tokens) -> State:
        return self._states.get(path) or self.states(path)[-1]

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

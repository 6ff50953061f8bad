"""The decoder's work on one sentence, kept so that little is computed twice.

Everything here is a cache of a pure function of the tokens, so dropping it changes no result.
"""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from ..recent import Recent
from .architecture import MAX_TOKENS
from .memory import Memory
from .network import Network
from .tokenizer import Tokenizer
from .vocabulary import Tokens

_STATES_KEPT = 96
"""Besides those of the path in use."""
_SCORES_KEPT = 16
_SCORED_AT_ONCE = 16
_SPARE_ROOM = 32
_NEGLIGIBLE = np.float32(-60)
"""A floor for log-probabilities, under which their exponentials get slow."""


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
        self._logits: dict[Tokens, np.ndarray] = {}
        """Those of the last pass through the output layer."""
        self._path: Tokens = ()
        self._along: list[State] = []
        """The state of each token of `_path`, whose entries are in `_past`."""
        self._past = network.room(0)

    def has_read(self, path: Tokens) -> bool:
        return path in self._states or self._path[: len(path)] == path

    def scores(self, path: Tokens, draft: Tokens = ()) -> np.ndarray:
        """The log-probability of each token after `path`.

        `draft` is a guess at what will be asked next. Reading the weights takes longer than using
        them, so a few more tokens in the same pass cost little.
        """
        scores = self._scores.get(path)
        if scores is None:
            if path not in self._logits:
                self._score_along(path, draft)
            logits = self._logits[path]
            scores = self._scores[path] = logits - logits.max()
            scores -= np.log(np.exp(np.maximum(scores, _NEGLIGIBLE)).sum())
            if self._memory:
                self._memory.adjust(self.state(path).hidden, scores)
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
        if len(self._past) < len(path):
            past = self._network.room(len(path) + _SPARE_ROOM)
            past[:shared] = self._past[:shared]
            self._past = past
        start = shared
        while start < len(path) and (known := self._states.get(path[: start + 1])):
            self._past[start] = known.entry
            self._along.append(known)
            start += 1
        self._path = path[:start]
        if start < len(path):
            outputs = self._network.decode(path[start:], start, self._past, self._source)
            for position, (hidden, attention) in enumerate(zip(*outputs, strict=True), start):
                state = State(hidden, self._past[position].copy(), attention)
                self._states[path[: position + 1]] = state
                self._along.append(state)
        self._path = path
        return self._along[:]

    def _score_along(self, path: Tokens, draft: Tokens) -> None:
        whole = (path + draft)[:MAX_TOKENS]
        if not self.has_read(path):
            self.states(whole)
        ends = range(len(path), len(whole) + 1)[:_SCORED_AT_ONCE]
        paths = list(takewhile(self.has_read, (whole[:end] for end in ends)))
        hidden = np.array([self.state(each).hidden for each in paths])
        self._logits = dict(zip(paths, self._network.logits(hidden), strict=True))


def shared_length(first: Tokens, second: Tokens) -> int:
    for length, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return length
    return min(len(first), len(second))

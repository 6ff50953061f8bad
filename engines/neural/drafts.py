"""Guesses at the next tokens. They save passes through the model and never change a result."""

from collections import defaultdict
from collections.abc import Iterator

from .vocabulary import Tokens

WORTHWHILE = 0.35
"""A less likely guess costs more, as one more token in a pass, than it is expected to save."""
_LONGEST = 5
_SENTENCE_ENTRIES = 1_000
_ENGINE_ENTRIES = 50_000
_LONGEST_RUN = 2
_ADAPTATION = 0.02

_Successors = dict[Tokens, tuple[int, int]]
"""By context, the token that followed it and how many times running it has done so again."""


class Habits:
    """What an engine's drafts have gathered over all its sentences."""

    def __init__(self) -> None:
        self.successors: _Successors = {}
        self.reliability: defaultdict[tuple[int, int], float] = defaultdict(lambda: 0.5)
        """How often a guess was right lately, by kind of context and length of run."""


class Drafts:
    """Guesses for one sentence, from what followed the same tokens in it and in others."""

    def __init__(self, habits: Habits) -> None:
        self._habits = habits
        self._successors: _Successors = {}

    def note(self, path: Tokens, token: int) -> None:
        if len(self._successors) > _SENTENCE_ENTRIES:
            self._successors.clear()
        if len(self._habits.successors) > _ENGINE_ENTRIES:
            self._habits.successors.clear()
        reliability = self._habits.reliability
        for kind, (table, context) in enumerate(self._contexts(path)):
            guess, run = table.get(context, (None, 0))
            if guess is not None:
                reliability[kind, run] += _ADAPTATION * ((guess == token) - reliability[kind, run])
            table[context] = token, min(run + 1, _LONGEST_RUN) if guess == token else 0

    def guess(self, path: Tokens) -> Tokens:
        draft: Tokens = ()
        chance = 1.0
        while len(draft) < _LONGEST:
            reliability, token = max(self._guesses(path + draft), default=(0.0, 0))
            chance *= reliability
            if chance < WORTHWHILE:
                break
            draft += (token,)
        return draft

    def _guesses(self, path: Tokens) -> Iterator[tuple[float, int]]:
        for kind, (table, context) in enumerate(self._contexts(path)):
            if found := table.get(context):
                yield self._habits.reliability[kind, found[1]], found[0]

    def _contexts(self, path: Tokens) -> list[tuple[_Successors, Tokens]]:
        here, anywhere = self._successors, self._habits.successors
        last, two = path[-1:], path[-2:]
        return [(here, path[-3:]), (here, two), (here, last), (anywhere, two), (anywhere, last)]

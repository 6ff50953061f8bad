"""Guesses at the next tokens. They save passes through the model and never change a result."""

from .recent import Recent
from .vocabulary import Tokens


class Drafts:
    """What followed the same last tokens before."""

    def __init__(self) -> None:
        self._next = Recent[Tokens, int](1024)

    def note(self, path: Tokens, token: int) -> None:
        self._next[path[-2:]] = self._next[path[-1:]] = token

    def guess(self, path: Tokens) -> Tokens:
        draft: Tokens = ()
        while len(draft) < 3:
            tail = (path[-2:] + draft)[-2:]
            token = self._next.get(tail) or self._next.get(tail[-1:])
            if token is None:
                break
            draft += (token,)
        return draft

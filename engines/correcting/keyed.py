"""Many texts' tokens as arrays of keys, so that all their places are looked at in one step."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from .tally import keys_of
from .tokens import Tokens

_MARGIN = 2
"""Empty tokens around each text, so that every place has neighbours."""
_SHORT_WORD = 3


class Keyed:
    def __init__(self, texts: Sequence[Tokens]) -> None:
        margin = ("",) * _MARGIN
        numbers: dict[str, int] = {}
        every = chain(margin, *(text + margin for text in texts))
        tokens = np.array([numbers.setdefault(token, len(numbers)) for token in every])
        self.exact = keys_of(numbers)[tokens]
        self.plain = keys_of(token.strip().lower() for token in numbers)[tokens]
        self.endings = keys_of(map(_ending, numbers))[tokens]
        self.lengths = np.array([len(text) for text in texts], np.int64)
        self.starts = np.cumsum(self.lengths + _MARGIN) - self.lengths

    def near(self, text: np.ndarray, share: np.ndarray, reach: int) -> np.ndarray:
        """A row of plain tokens around the place that is this far into each text."""
        lengths = self.lengths[text, None]
        places = (share[:, None] * lengths).astype(np.int64) + np.arange(-reach, reach + 1)
        return self.plain[np.clip(places, -1, lengths) + self.starts[text, None]]


def _ending(token: str) -> str:
    """What stands in for a part of speech, a gender and a number."""
    if len(token) <= _SHORT_WORD:
        return token
    return ("A" if token[0].isupper() else "a") + token[-2:]

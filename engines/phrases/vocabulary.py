"""The numbers that stand for tokens."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ..graphs.tokens import JOIN, bare, bare_tokens, joined_tokens, sentence_openers
from .corpus import BOUNDARY

_AFTER_INNER_STOP = re.compile(r"(?<=[.,:;!?])(?=[^\W_])")


class Numbering(dict[str, int]):
    """Gives a token the next number when it is first looked up with brackets."""

    def __init__(self, tokens: Iterable[str] = ("",)) -> None:
        self.tokens = list(tokens)
        super().__init__(zip(self.tokens, range(len(self.tokens)), strict=True))

    def __missing__(self, token: str) -> int:
        self[token] = len(self.tokens)
        self.tokens.append(token)
        return self[token]

    def known(self, tokens: Iterable[str]) -> list[int]:
        """With `BOUNDARY` for a token that has no number."""
        return [self.get(token, BOUNDARY) for token in tokens]

    def starting_with(self, stem: str, most: int) -> list[str]:
        """Those that were seen first, since they tend to be the commonest. Add none after this."""
        first, end = (bisect_left(self._sorted, key) for key in (stem, stem + "\U0010ffff"))
        return sorted(self._sorted[first:end], key=self.__getitem__)[:most]

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.tokens)


class Extension:
    """More tokens, numbered on from a vocabulary that stays as it is."""

    def __init__(self, base: Numbering | Extension) -> None:
        self._base = base._base if isinstance(base, Extension) else base
        self._added = Numbering(base._added.tokens if isinstance(base, Extension) else ())

    def add(self, token: str) -> int:
        return self._base.get(token) or len(self._base) + self._added[token]

    def known(self, tokens: Iterable[str]) -> list[int]:
        return [
            self.add(token) if token in self._added else self._base.get(token, BOUNDARY)
            for token in tokens
        ]

    def starting_with(self, stem: str, most: int) -> list[str]:
        return self._added.starting_with(stem, most) + self._base.starting_with(stem, most)

    def token(self, number: int) -> str:
        added = number - len(self._base)
        return self._base.tokens[number] if added < 0 else self._added.tokens[added]


class Vocabulary(NamedTuple):
    source: Numbering
    """In lower case, and without joins but for those of `source_tokens`."""
    target: Numbering
    """As they are written within a sentence."""
    plain: Numbering
    """The target's as the source's are, for the word alignment."""
    names: frozenset[str]
    """Words that keep their capital within a sentence."""


def plain(token: str) -> str:
    return bare(token).lower()


def source_tokens(text: str) -> list[str]:
    """The point of "1.5" is another token than a full stop, since it is translated otherwise."""
    tokens: list[str] = []
    for part in _AFTER_INNER_STOP.split(text):
        if tokens:
            tokens[-1] += JOIN
        tokens += map(str.lower, bare_tokens(part))
    return tokens


def written_tokens(text: str, names: frozenset[str]) -> list[str]:
    """Without the capitals that are only there because a sentence begins."""
    return _truecased(joined_tokens(text), sentence_openers(text), names)


def written_corpus(texts: Sequence[str]) -> tuple[list[list[str]], frozenset[str]]:
    """The same for a whole corpus, and the names that it shows."""
    read = [(joined_tokens(text), sentence_openers(text)) for text in texts]
    within = Counter(token for tokens, _ in read for token in tokens)
    within.subtract(tokens[place] for tokens, openers in read for place in openers)
    names = frozenset(token for token in within if within[token] > within[token.lower()])
    return [_truecased(*each, names) for each in read], names


def _truecased(tokens: list[str], openers: list[int], names: frozenset[str]) -> list[str]:
    for place in openers:
        word = tokens[place]
        if word not in names and word.lower().capitalize() == word:
            tokens[place] = word.lower()
    return tokens

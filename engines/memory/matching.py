"""Which units of a memory resemble a segment, how much, and where they differ."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

import regex
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from ...texts.segments import clean_text
from ...texts.words import is_unspaced
from ..interface import Match

_SPACED_TOKEN = regex.compile(r"\w+|\S")
_UNSPACED_TOKEN = regex.compile(r"[\p{Latin}\d]+|\S\p{M}*")
_CODES = 0x10FFFF
"""A text is matched as a string with one character for each token, which is far the quickest."""
_UNKNOWN = chr(0)


class Units:
    def __init__(self, pairs: Sequence[tuple[str, str]], language: str) -> None:
        self._token = _UNSPACED_TOKEN if is_unspaced(language) else _SPACED_TOKEN
        # Tools append to a memory, so among equal matches the last is the current one.
        self._pairs = list(dict.fromkeys(reversed(pairs)))
        self._codes: dict[str, str] = {}
        self._coded = ["".join(map(self._code, self._folded(source))) for source, _ in self._pairs]

    def matches(self, source: str, *, threshold: int, count: int) -> list[Match]:
        """The best that score at least `threshold`: the share of tokens that need no edit."""
        source = clean_text(source)
        coded = "".join(self._codes.get(token, _UNKNOWN) for token in self._folded(source))
        near = process.extract(
            coded,
            self._coded,
            scorer=Levenshtein.normalized_similarity,
            # A little under, lest rounding lose a unit that is just at the threshold.
            score_cutoff=(threshold - 0.5) / 100,
            limit=None,
        )
        ranked = []
        for _, similarity, number in near:
            same = self._pairs[number][0] == source
            score = 100 if same else min(99, int(100 * similarity + 1e-9))
            if score >= threshold:
                ranked.append((-score, -similarity, number))
        return [self._match(source, -score, number) for score, _, number in sorted(ranked)[:count]]

    def _match(self, source: str, score: int, number: int) -> Match:
        stored, target = self._pairs[number]
        return Match(score, stored, target, tuple(self._differences(stored, source)))

    def _differences(
        self, old: str, new: str
    ) -> Iterator[tuple[Literal["same", "removed", "added"], str]]:
        old_ends, new_ends = ([0, *(m.end() for m in self._token.finditer(t))] for t in (old, new))
        steps = Levenshtein.opcodes(self._token.findall(old), self._token.findall(new))
        for same, group in groupby(steps, key=lambda step: step.tag == "equal"):
            run = list(group)
            before = old[old_ends[run[0].src_start] : old_ends[run[-1].src_end]]
            after = new[new_ends[run[0].dest_start] : new_ends[run[-1].dest_end]]
            if before and not same:
                yield "removed", before
            if after:
                yield "same" if same else "added", after

    def _folded(self, text: str) -> list[str]:
        return self._token.findall(text.casefold())

    def _code(self, token: str) -> str:
        if token not in self._codes:
            self._codes[token] = chr(1 + len(self._codes) % _CODES)
        return self._codes[token]

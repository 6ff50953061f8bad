"""Candidate terms, ranked by C-value (Frantzi, Ananiadou and Mima 2000)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..function_words import function_words
from ..stems import Token, folded, stem, tokens
from ..words import is_unspaced

LONGEST = 4
_LINKS = frozenset({"of", "de", "d", "du", "des", "del", "à", "di", "da", "do", "van"})
"""Function words that can stand inside a term, as in "table of contents"."""

Key = tuple[str, ...]


class Candidate(NamedTuple):
    term: str
    count: int  # pyright: ignore[reportIncompatibleMethodOverride]
    score: float
    example: str


def extract_terms(texts: Sequence[str], language: str, *, at_least: int = 2) -> list[Candidate]:
    """The phrases that recur, best first, without those that occur only within longer ones.

    The C-value is the frequency, less the mean frequency of the longer candidates that hold the
    phrase, times log2(words + 1): the 1 lets single words count.
    """
    stops = function_words(language, texts)
    forms: dict[Key, Counter[str]] = defaultdict(Counter)
    examples: dict[Key, str] = {}
    for text in texts:
        for phrase in _phrases(tokens(text), stops, shortest=1 + is_unspaced(language)):
            key = tuple(stem(token.text, language) for token in phrase)
            forms[key][text[phrase[0].start : phrase[-1].end]] += 1
            examples.setdefault(key, text)
    counts = {key: own.total() for key, own in forms.items() if own.total() >= at_least}

    holders: dict[Key, list[int]] = defaultdict(list)
    for key, count in counts.items():
        parts = {key[start:end] for end in range(len(key) + 1) for start in range(end)}
        for part in parts - {key}:
            holders[part].append(count)
    candidates = []
    for key, count in counts.items():
        if count > max(holders[key], default=0):
            free = count - sum(holders[key]) / max(1, len(holders[key]))
            score = round(free * math.log2(len(key) + 1), 2)
            candidates.append(Candidate(_plainest(forms[key]), count, score, examples[key]))
    return sorted(candidates, key=lambda each: (-each.score, each.term))


def _phrases(text: list[Token], stops: frozenset[str], shortest: int) -> Iterator[list[Token]]:
    for start, first in enumerate(text):
        if folded(first.text) in stops:
            continue
        for end, last in enumerate(text[start : start + LONGEST], start=start + 1):
            word = folded(last.text)
            if not word[0].isalpha() or (word in stops and word not in _LINKS):
                break
            if word not in stops and end - start >= shortest:
                yield text[start:end]


def _plainest(forms: Counter[str]) -> str:
    """The shortest form is mostly the singular, and a small letter shows that it is no name."""
    return min(forms, key=lambda form: (len(form), form[0].isupper(), -forms[form], form))

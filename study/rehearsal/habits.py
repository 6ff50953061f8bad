"""How one simulated participant differs from the next."""

import difflib
import math
import random
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from ...texts.words import word_spans


@dataclass(frozen=True)
class Habits:
    chance: random.Random
    key_ms: float
    """The usual gap between two keys in a word."""
    reading_ms: float
    """For each word read."""
    pausing: float
    """The chance of stopping to think before a word."""
    mistyping: float
    revising: float
    """The chance of going back over a finished segment."""
    accepting: float
    """The chance of taking a suggestion that is right."""
    demanding: float
    """The chance of preferring the reference's wording to the machine's."""

    @classmethod
    def draw(cls, seed: str) -> Self:
        chance = random.Random(seed)
        return cls(
            chance,
            key_ms=chance.lognormvariate(math.log(190), 0.25),
            reading_ms=chance.lognormvariate(math.log(330), 0.3),
            pausing=chance.uniform(0.08, 0.25),
            mistyping=chance.uniform(0.015, 0.06),
            revising=chance.uniform(0.15, 0.5),
            accepting=chance.uniform(0.45, 0.9),
            demanding=chance.uniform(0.35, 0.9),
        )

    def happens(self, probability: float) -> bool:
        return self.chance.random() < probability

    def about(self, ms: float, spread: float = 0.35) -> float:
        return self.chance.lognormvariate(math.log(max(ms, 1)), spread)

    def gap(self, *, before_word: bool = False) -> float:
        if before_word and self.happens(self.pausing):
            return self.about(2_200, 0.8)
        return self.about(self.key_ms * (1.5 if before_word else 1))

    def blend(self, plain: str, better: str) -> str:
        """One translation with some of its phrases taken from another."""
        for start, end, wording in reversed(differences(plain, better)):
            if self.happens(self.demanding):
                plain = plain[:start] + wording + plain[end:]
        return plain.strip() or better

    def slip(self, text: str) -> str:
        """The text with a word left out, as a first draft might have it."""
        spans = word_spans(text)
        if len(spans) < 3:
            return text
        number = self.chance.randrange(1, len(spans) - 1)
        return text[: spans[number][0]] + text[spans[number + 1][0] :]


def differences(text: str, wanted: str) -> list[tuple[int, int, str]]:
    """Word by word, the stretches of `text` to replace, each with what replaces it."""
    old, new = _pieces(text), _pieces(wanted)
    changes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [
        (len("".join(old[:start])), len("".join(old[:end])), "".join(new[new_start:new_end]))
        for kind, start, end, new_start, new_end in changes
        if kind != "equal"
    ]


def _pieces(text: str) -> list[str]:
    """Each word with the space before it."""
    ends = [0, *(end for _, end in word_spans(text)[:-1]), len(text)]
    return [text[start:end] for start, end in pairwise(ends)]

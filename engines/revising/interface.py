"""A translation in phrases, and what an engine offers for revising it."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal, Protocol, runtime_checkable

from ..interface import Engine, EngineError

OPTIONS_SHOWN = 8

Span = tuple[int, int]
Link = tuple[Span, Span]
"""A word of the source, and one of a translation."""


@dataclass(frozen=True, slots=True)
class Phrase:
    source: Span
    target: Span
    """Empty if the translator wants nothing for this part of the source."""
    doubt: float = 0.0
    """The engine's, from 0 to 1."""
    state: Literal["open", "revised", "kept"] = "open"
    """The engine may change only what is open. What is revised is kept from the next cycle on."""

    def moved(self, by: int) -> Phrase:
        return replace(self, target=(self.target[0] + by, self.target[1] + by))


@dataclass(frozen=True, slots=True)
class Translation:
    text: str
    phrases: tuple[Phrase, ...]
    """In the order of the text. They overlap on neither side."""

    def wording(self, phrase: Phrase) -> str:
        return self.text[slice(*phrase.target)]

    def fits(self, source: str) -> bool:
        """Whether the phrases lie in the two texts as they should."""
        sources = sorted(phrase.source for phrase in self.phrases)
        targets = [phrase.target for phrase in self.phrases]
        for spans, text in ((sources, source), (targets, self.text)):
            offsets = [0, *chain.from_iterable(spans), len(text)]
            if offsets != sorted(offsets):
                return False
        return all(start < end for start, end in sources)


class Reviser(Protocol):
    """Works on one source segment. Its answers depend on their arguments, not on earlier calls."""

    def translate(self) -> Translation:
        """The engine's MT."""
        ...

    def options(self, translation: Translation, phrase: Phrase, count: int) -> list[str]:
        """Other wordings for one of the phrases, best first."""
        ...

    def translate_again(self, translation: Translation) -> Translation:
        """With every phrase that is not open kept as it is.

        Only its first letter may change case, if it moves to or from the start of a sentence.
        """
        ...

    def links(self, text: str) -> list[Link]:
        """The word alignment of any translation of the source."""
        ...


@runtime_checkable
class CanRevise(Protocol):
    def reviser(self, source: str) -> Reviser: ...


def reviser_of(engine: Engine, source: str) -> Reviser:
    if not isinstance(engine, CanRevise):
        raise EngineError("Pick and revise needs a neural or a phrase-based engine.")
    if not source.strip():
        raise EngineError("An empty segment has nothing to pick.")
    return engine.reviser(source)


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]

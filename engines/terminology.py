"""Making any engine prefer approved terms, by writing them into the source that it is given.

Engines copy a word that is already in the target language, and mostly fit the words around it. So
this needs nothing of an engine, and costs a suggestion no time.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ..texts.terms.matching import Occurrence, find_uses
from .interface import Engine, EngineError, Predictor, Suggestion


class Swap(NamedTuple):
    """A stretch of the source, and the term that the engine is given in its place."""

    start: int
    end: int
    text: str


def choose_swaps(
    engine: Engine, source: str, terms: Sequence[Occurrence], language: str
) -> tuple[tuple[Swap, ...], str]:
    """The swaps that bring more approved terms into the translation, and that translation."""

    def used(translation: str) -> list[bool]:
        return [use.approved for use in find_uses(terms, translation, language)]

    swaps, best = tuple[Swap, ...](), engine.translate(source)
    for number, each in enumerate(terms):
        for text in _spellings(each, source):
            if used(best)[number]:
                break
            tried = (*swaps, Swap(each.start, each.end, text))
            # An engine that knows only the study's own sentences cannot be steered.
            with suppress(EngineError):
                translation = engine.translate(swapped(source, tried))
                if sum(used(translation)) > sum(used(best)):
                    swaps, best = tried, translation
    return swaps, best


def _spellings(occurrence: Occurrence, source: str) -> list[str]:
    """A capital makes an engine likelier to leave a word alone, as it would a name."""
    spellings = []
    for text in occurrence.term.approved[:2]:
        capital = text[0].upper() + text[1:]
        spellings += [capital, text] if source[occurrence.start].isupper() else [text, capital]
    return list(dict.fromkeys(spellings))


def swapped(source: str, swaps: Sequence[Swap]) -> str:
    for start, end, text in sorted(swaps, reverse=True):
        source = source[:start] + text + source[end:]
    return source


def open_with(engine: Engine, source: str, swaps: Sequence[Swap]) -> Predictor:
    if swaps:
        with suppress(EngineError):
            return _Steered(engine.open(swapped(source, swaps)), sorted(swaps))
    return engine.open(source)


class _Steered(Predictor):
    """Gives alignments in the source that the participant sees."""

    def __init__(self, predictor: Predictor, swaps: list[Swap]) -> None:
        self._predictor, self._swaps = predictor, swaps

    def suggest(
        self,
        prefix: str,
        *,
        words: int | None = None,
        count: int = 1,
        rejected: Sequence[str] = (),
        details: bool = False,
    ) -> list[Suggestion]:
        found = self._predictor.suggest(
            prefix, words=words, count=count, rejected=rejected, details=details
        )
        return [self._realigned(each) if each.alignment else each for each in found]

    def toward(self, target: str) -> Predictor:
        return _Steered(self._predictor.toward(target), self._swaps)

    def _realigned(self, suggestion: Suggestion) -> Suggestion:
        spans = tuple(
            span and (self._original(span[0])[0], self._original(span[1] - 1)[1])
            for span in suggestion.alignment or ()
        )
        return replace(suggestion, alignment=spans)

    def _original(self, offset: int) -> tuple[int, int]:
        """The stretch of the original that the character at this offset stands for."""
        for start, end, text in self._swaps:
            if offset < start:
                break
            if offset < start + len(text):
                return start, end
            offset += end - start - len(text)
        return offset, offset + 1

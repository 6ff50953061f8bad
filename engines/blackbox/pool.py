"""The pieces of one segment, and which of them agree with what has been typed."""

from dataclasses import dataclass

import regex

from ...texts.words import count_words, split_words, word_spans
from .pieces import Piece

_AFTER_OPENING = regex.compile(r"(?:^[\p{Ps}\p{Pi}\"'¿¡]+|['’]|[\-/](?=.))([^'’\-/]*)$")
_SENTENCE_END = regex.compile(r"[.!?]\s+$")


@dataclass(frozen=True, slots=True)
class Choice:
    """The pieces that could come next."""

    before: str
    """The text before the half-typed word."""
    half: str
    numbers: list[int]
    rests: list[str]
    """What each of those pieces would add."""


class Pool:
    def __init__(self, source: str, pieces: list[Piece]) -> None:
        self.source, self.pieces = source, pieces
        self.source_words = count_words(source)
        self.lengths = [count_words(piece.text) for piece in pieces]
        # The longest fragments tell best how many words the translation spends on a source word.
        longest = max((piece.end - piece.start for piece in pieces), default=1)
        ratios = sorted(
            length / longest
            for piece, length in zip(pieces, self.lengths, strict=True)
            if piece.end - piece.start == longest
        )
        middle = ratios[len(ratios) // 4 : len(ratios) - len(ratios) // 4]
        self._ratio = sum(middle) / len(middle) if middle else 1.0

    def position(self, before: str) -> float:
        """The source word that a translation has reached if it keeps the source's order."""
        return count_words(before) / self._ratio

    def agreeing(self, prefix: str) -> Choice:
        spans = word_spans(prefix)
        half = prefix[spans[-1][0] :] if spans and spans[-1][1] == len(prefix) else ""
        choice = self._starting(prefix, half)
        if choice.numbers or not half:
            return choice
        # A new word can begin without a space: in "(cat", in "l'homme", and anywhere in Chinese.
        if inner := _AFTER_OPENING.search(half):
            return self._starting(prefix, inner[1])
        return self._starting(prefix, "") if len(split_words(half * 2)) > 1 else choice

    def _starting(self, prefix: str, half: str) -> Choice:
        wanted, size = _folded(half), len(half)
        numbers = [
            number
            for number, piece in enumerate(self.pieces)
            if len(piece.text) > size and _folded(piece.text[:size]) == wanted
        ]
        rests = [self.pieces[number].text[size:] for number in numbers]
        opening = not prefix.strip() and not self.source[:1].islower()
        if opening or _SENTENCE_END.search(prefix):
            rests = [rest[0].title() + rest[1:] for rest in rests]
        return Choice(prefix[: len(prefix) - size], half, numbers, rests)


def _folded(text: str) -> str:
    return text.lower().replace("’", "'")

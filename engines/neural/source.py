"""A source segment as the sentences that a model translates one at a time."""

from dataclasses import dataclass

import regex

from ...texts.sentences import sentence_spans
from ...texts.words import word_spans
from .vocabulary import SPACE, Tokens, Vocabulary

_LONGEST = 150
"""Tokens. Models drop clauses from sentences much longer than those that they were trained on."""

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class SourceSentence:
    tokens: Tokens
    spans: tuple[Span, ...]
    """For each token, the word of the segment that it is part of."""


def read_source(text: str, vocabulary: Vocabulary) -> list[SourceSentence]:
    sentences = []
    for start, end in sentence_spans(text):
        tokens: list[int] = []
        spans: list[Span] = []
        for run in regex.finditer(r"\S+", text, pos=start, endpos=end):
            if letters := vocabulary.normalise(run[0]):
                tokens += vocabulary.encode(letters)
                spans += _spans(vocabulary.split(letters), run[0], run.start())
        while tokens:
            cut = _cut([vocabulary.pieces[token] for token in tokens])
            sentences.append(SourceSentence(tuple(tokens[:cut]), tuple(spans[:cut])))
            del tokens[:cut], spans[:cut]
    return sentences


def _spans(pieces: list[str], run: str, start: int) -> list[Span]:
    """The word of each piece, in a run without spaces: in Chinese that is a whole clause."""
    words = word_spans(run) or [(0, len(run))]
    spans = []
    offset = 0
    for piece in pieces:
        first, last = next((word for word in words if word[1] > offset), words[-1])
        spans.append((start + first, start + last))
        offset += len(piece.removeprefix(SPACE))
    return spans


def _cut(pieces: list[str]) -> int:
    """How many of a sentence's pieces to take: all, or up to a clause's end, or up to a word's."""
    if len(pieces) <= _LONGEST:
        return len(pieces)
    places = range(min(_LONGEST, len(pieces) - _LONGEST // 10), _LONGEST // 3, -1)
    words = [place for place in places if pieces[place].startswith(SPACE)] or list(places)
    clauses = [place for place in words if pieces[place - 1].endswith((",", ";", ":", "."))]
    return (clauses or words)[0]

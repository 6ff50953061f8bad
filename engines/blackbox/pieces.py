"""A segment's sub-segments, and what the resources make of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...texts.words import count_words, split_words, word_spans
from ..interface import Engine
from .dictionary import Dictionary, bare

Resource = Engine | Dictionary
_FULL_STOPS = ".。"
_BULLET = re.compile(r"^[-–—•][-–—• ]*")
_SPARE_CHARACTERS = 15


class Piece(NamedTuple):
    start: int
    end: int
    """The source words that it translates, counted from 0 and without the end."""
    text: str
    resource: int


def translate_pieces(source: str, resources: Sequence[Resource], longest: int) -> list[Piece]:
    """Every translation of every run of up to `longest` source words."""
    runs = list(_runs(source, longest))
    texts = list(dict.fromkeys(text for _, _, text in runs))
    pieces: list[Piece] = []
    for number, resource in enumerate(resources if texts else ()):
        found = dict(zip(texts, resource.look_up(texts), strict=True))
        own = [
            Piece(start, end, " ".join(translation.split()), number)
            for start, end, text in runs
            for translation in found[text]
        ]
        if isinstance(resource, Engine):
            own = _as_fragments(own, split_words(source))
            if match := resource.match(source):
                own += _spread(match.target, count_words(source), longest, number)
        pieces += own
    return [piece for piece in dict.fromkeys(pieces) if piece.text]


def _runs(text: str, longest: int) -> Iterator[tuple[int, int, str]]:
    spans = word_spans(text)
    for start in range(len(spans)):
        for end in range(start + 1, min(start + longest, len(spans)) + 1):
            yield start, end, text[spans[start][0] : spans[end - 1][1]]


def _spread(target: str, source_words: int, longest: int, resource: int) -> Iterator[Piece]:
    """A memory of sentences has few sub-segments, so the words of its match serve as well."""
    ratio = source_words / max(1, count_words(target))
    for start, end, text in _runs(target, longest):
        yield Piece(
            int(start * ratio), max(int(start * ratio) + 1, round(end * ratio)), text, resource
        )


def _as_fragments(pieces: list[Piece], source: list[str]) -> list[Piece]:
    """An engine takes each fragment for a sentence, and gives it a capital and a full stop."""
    inside: dict[str, Counter[bool]] = defaultdict(Counter)
    for piece in pieces:
        for word in map(bare, split_words(_BULLET.sub("", piece.text))[1:]):
            inside[word.lower()][word[:1].isupper()] += 1

    fragments = []
    for piece in pieces:
        original = " ".join(source[piece.start : piece.end])
        text = piece.text if _BULLET.match(original) else _BULLET.sub("", piece.text)
        # Out of context, a neural engine may make a sentence up. Bytes are fair to Chinese sources.
        if not bare(text) or len(text) > 2 * len(original.encode()) + _SPARE_CHARACTERS:
            continue
        words = split_words(text)
        if not original.endswith(tuple(_FULL_STOPS)):
            text = text.rstrip(_FULL_STOPS).rstrip()
        # How the word is written within other fragments tells a German noun from an article.
        seen = inside[bare(words[0]).lower()]
        capital = seen[True] > seen[False] if seen else not original[0].islower()
        if not capital and words[0][1:] == words[0][1:].lower():
            text = text[:1].lower() + text[1:]
        fragments.append(piece._replace(text=text))
    return fragments

"""A bilingual concordancer: a phrase's sentences, grouped by how each translates it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...texts.stems import Span, tokens
from .corpus_index import CorpusIndex

Side = Literal["source", "target"]

_SAMPLE = 1_000
"""Translations are told from at most this many of the sentences, evenly spread."""
_LEAST_DICE = 0.03
_GROUPS, _EXAMPLES = 5, 3
_GOOD_LENGTH = 12


@dataclass(frozen=True, slots=True)
class Example:
    source: str
    target: str
    source_span: Span | None
    target_span: Span | None


@dataclass(frozen=True, slots=True)
class Group:
    translation: str
    """Empty for the sentences in which none could be told."""
    share: float
    examples: list[Example]


@dataclass(frozen=True, slots=True)
class Concordance:
    side: Side
    """In which the phrase was found."""
    sentences: int
    groups: list[Group]


class Concordancer:
    def __init__(self, pairs: Sequence[tuple[str, str]], source: str, target: str) -> None:
        pairs = list(dict.fromkeys(pairs))
        self._sides = {
            "source": CorpusIndex([text for text, _ in pairs], source),
            "target": CorpusIndex([text for _, text in pairs], target),
        }

    def search(self, query: str, side: Side = "source") -> Concordance:
        """In the one side or, if that does not have the phrase, in the other."""
        other: Side = "target" if side == "source" else "source"
        found = self._search(query, side, other)
        return found if found.sentences else self._search(query, other, side)

    def _search(self, query: str, side: Side, other: Side) -> Concordance:
        own, facing = self._sides[side], self._sides[other]
        places, size = own.find(query)
        sentences, firsts = np.unique(own.sentences[places], return_index=True)
        sample = np.linspace(0, len(sentences) - 1, min(len(sentences), _SAMPLE)).astype(int)
        hits = dict(zip(sentences[sample].tolist(), places[firsts[sample]].tolist(), strict=True))

        groups = []
        telling = size * own.has_content(query)
        for translated, length in _translations(facing, sentences[sample], len(sentences), telling):
            examples, name = [], ""
            for number in _shown(own, translated):
                spans = {side: _span(own, hits[number], size)}
                if length:
                    spans[other] = start, end = _span(facing, translated[number], length)
                    # Small letters sort last: a capital may only be the start of a sentence.
                    name = max(name, facing.texts[number][start:end])
                source, target = (each.texts[number] for each in self._sides.values())
                examples.append(Example(source, target, spans.get("source"), spans.get("target")))
            groups.append(Group(name, len(translated) / len(hits), examples))
        groups.sort(key=lambda group: (not group.translation, -group.share))
        return Concordance(side, len(sentences), groups)


def _translations(
    facing: CorpusIndex, sentences: np.ndarray, total: int, size: int
) -> Iterator[tuple[dict[int, int], int]]:
    """Each translation's place by sentence, and its length, which is 0 for the rest.

    The phrase with the highest Dice coefficient takes its sentences, and the others try again. A
    phrase that two sentences do not share could be any part of one. `size` is the query's length,
    or 0 if it has only function words, whose translations cannot be told so.
    """
    scale = total / max(1, len(sentences))
    for group in range(_GROUPS if size else 0):
        places = facing.places_in(sentences)
        present, counts = facing.count(places)
        likely = 2 * scale * counts / (total + facing.spread[present]) >= _LEAST_DICE
        chosen = likely & (counts >= (3 if group else 2))
        shared, counts = present[chosen], counts[chosen]
        if not len(shared):
            break
        dice = counts / (scale * len(sentences) + facing.spread[shared])
        # Of a phrase and its parts, which are about as good, take the one as long as the query.
        lacking = size - facing.sizes[shared]
        best = shared[np.argmax(dice * np.where(lacking > 0, 0.8**lacking, 1 - 0.01 * lacking))]
        length = int(facing.sizes[best])
        found = places[facing.phrases[length - 1, places] == best][::-1]
        yield dict(zip(facing.sentences[found].tolist(), found.tolist(), strict=True)), length
        sentences = np.setdiff1d(sentences, facing.sentences[found])
    if len(sentences):
        yield dict.fromkeys(sentences.tolist(), 0), 0


def _shown(index: CorpusIndex, sentences: dict[int, int]) -> list[int]:
    """Those long enough to give context, and short enough to take in."""
    numbers = np.array(sorted(sentences))
    order = np.argsort(np.abs(index.lengths[numbers] - _GOOD_LENGTH), kind="stable")
    return numbers[order[:_EXAMPLES]].tolist()


def _span(index: CorpusIndex, place: int, length: int) -> Span:
    sentence = int(index.sentences[place])
    words = tokens(index.texts[sentence])[place - index.starts[sentence] :]
    return words[0].start, words[length - 1].end

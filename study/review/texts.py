"""A translation under review, and the pool of all that one review takes."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import regex

from ...texts.segments import clean_text
from .settings import ReviewSettings

_UNSEEN = regex.compile(r"[\u00ad\u200b\u2060\ufeff]|(?!\s)\p{Cc}")

Place = tuple[str, int, str]
"""A document, the number of a segment in it, and that segment's source."""


@dataclass(frozen=True, slots=True)
class Text:
    """All but `text`, `source` and `reference` is hidden from reviewers."""

    document: str
    segment: int
    source: str
    condition: str
    """Or the system."""
    author: str
    text: str
    reference: str = field(default="", compare=False)

    @property
    def place(self) -> Place:
        return self.document, self.segment, self.source


Card = tuple[Text, ...]
"""What is judged at once: one text, or two in the order that they are shown in."""


def blinded(text: str) -> str:
    """Without the spacing and unseen characters that an engine or an editor leaves as its mark."""
    return clean_text(" ".join(_UNSEEN.sub("", text).split()))


def chosen(texts: Mapping[int, Text], review: ReviewSettings, seed: int) -> dict[int, Text]:
    """Those that the review takes."""

    def among(name: str, names: list[str]) -> bool:
        return not names or name in names

    kept = {
        key: text
        for key, text in texts.items()
        if among(text.condition, review.conditions) and among(text.document, review.documents)
    }
    # By lot, so that a segment stays in the sample whoever else finishes or withdraws.
    places = sorted({text.place for text in kept.values()}, key=_lot(seed))
    sample = set(places[: review.sample])
    return {key: text for key, text in kept.items() if text.place in sample}


def _lot(seed: int) -> Callable[[Place], bytes]:
    return lambda place: hashlib.sha256(repr((seed, place)).encode()).digest()


def cards_of(
    hand: Iterable[tuple[int, ...]], texts: Mapping[int, Text]
) -> Iterator[tuple[int, Card]]:
    """A hand's cards with their numbers, from 1, except those that a withdrawal has erased."""
    for number, keys in enumerate(hand, start=1):
        if all(key in texts for key in keys):
            yield number, tuple(texts[key] for key in keys)

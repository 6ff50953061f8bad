"""From words on either side to the phrase that is picked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from .interface import Phrase, Span, Translation, overlap

Side = Literal["source", "target"]


def pick(translation: Translation, side: Side, span: Span) -> tuple[Translation, int]:
    """The translation with the phrases under the span made one, and that one's number.

    A span that covers none, such as a caret, picks the nearest.
    """
    phrases = translation.phrases
    spans: list[Span] = [getattr(phrase, side) for phrase in phrases]
    numbers = [number for number, own in enumerate(spans) if overlap(own, span) or own == span]
    if not numbers:
        distances = [max(start - span[1], span[0] - end) for start, end in spans]
        numbers = [distances.index(min(distances))]
    run = closed(phrases, range(numbers[0], numbers[-1] + 1))
    joined = (*phrases[: run.start], merged(phrases[run.start : run.stop]), *phrases[run.stop :])
    return replace(translation, phrases=joined), run.start


def suggested_pick(translation: Translation) -> int | None:
    """The open phrase that the engine doubts most, of those that have a word."""
    doubts = {
        number: phrase.doubt
        for number, phrase in enumerate(translation.phrases)
        if phrase.state == "open" and any(map(str.isalpha, translation.wording(phrase)))
    }
    return max(doubts, key=doubts.__getitem__, default=None)


def settled(translation: Translation) -> Translation:
    """With what is revised kept, as after a cycle."""
    phrases = [
        replace(phrase, state="kept") if phrase.state == "revised" else phrase
        for phrase in translation.phrases
    ]
    return replace(translation, phrases=tuple(phrases))


def closed(phrases: Sequence[Phrase], run: range) -> range:
    """The shortest run around this one that is unbroken in the source too."""
    while True:
        source = merged(phrases[run.start : run.stop]).source
        within = [number for number, each in enumerate(phrases) if overlap(each.source, source)]
        if len(within) == len(run):
            return run
        run = range(within[0], within[-1] + 1)


def merged(run: Sequence[Phrase]) -> Phrase:
    """Open only if all its parts are, so that no choice is given up."""
    states = {phrase.state for phrase in run}
    return Phrase(
        (min(phrase.source[0] for phrase in run), max(phrase.source[1] for phrase in run)),
        (run[0].target[0], run[-1].target[1]),
        max(phrase.doubt for phrase in run),
        "revised" if "revised" in states else "kept" if "kept" in states else "open",
    )

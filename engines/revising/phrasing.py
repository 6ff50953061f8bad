"""Phrases for an engine that has none, from the source word that each of its words translates."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from ...texts.words import word_spans
from .interface import Phrase, Span, overlap

_CORE = regex.compile(r"\w(?:.*\w)?", regex.DOTALL)


class Word(NamedTuple):
    span: Span
    source: Span | None
    chance: float


def bare_words(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """The words of a stretch without the punctuation around them, which belongs to no phrase."""
    cores = (_CORE.search(text, start + a, start + b) for a, b in word_spans(text[start:end]))
    return [core.span() for core in cores if core]


def phrases_of(source: str, gaps: Sequence[Sequence[Word]], kept: Sequence[Phrase]) -> list[Phrase]:
    """`gaps` has the words before the first kept phrase, and those after each.

    A source word goes to the run of words that has most letters for it. What is left over on either
    side, mostly articles and the like, joins the phrase that follows it.
    """
    free = [word for word in bare_words(source) if not _any_overlap(word, kept)]
    runs = [[list(run) for _, run in groupby(gap, lambda word: word.source)] for gap in gaps]
    owned: dict[Span, Span] = {}
    for run in sorted((run for gap in runs for run in gap), key=_letters):
        for word in free:
            if run[0].source and overlap(word, run[0].source):
                owned[word] = run[0].span
    sources = _with_leftovers(bare_words(source), free, owned)

    phrases: list[Phrase] = []
    for gap, following in zip(runs, [*kept, None], strict=True):
        groups: list[tuple[Span, list[Word]]] = []
        waiting: list[Word] = []
        for run in gap:
            waiting += run
            if run[0].span in sources:
                groups.append((sources[run[0].span], waiting))
                waiting = []
        if groups:
            groups[-1][1].extend(waiting)
        phrases += [_phrase(*group) for group in groups]
        phrases += [replace(following, state="kept")] if following else []
    return phrases


def _any_overlap(word: Span, phrases: Sequence[Phrase]) -> bool:
    return any(overlap(word, phrase.source) for phrase in phrases)


def _letters(run: Sequence[Word]) -> int:
    return run[-1].span[1] - run[0].span[0]


def _with_leftovers(
    words: list[Span], free: list[Span], owned: dict[Span, Span]
) -> dict[Span, Span]:
    """The source of each owner, with the words beside it that nobody owns."""
    sources: dict[Span, Span] = {}
    for stretch in (list(run) for is_free, run in groupby(words, free.__contains__) if is_free):
        ends = [place for place, word in enumerate(stretch) if word in owned]
        for before, own in pairwise([-1, *ends]):
            last = -1 if own == ends[-1] else own
            sources[owned[stretch[own]]] = stretch[before + 1][0], stretch[last][1]
    return sources


def _phrase(source: Span, words: Sequence[Word]) -> Phrase:
    doubt = 1 - min(word.chance for word in words)
    return Phrase(source, (words[0].span[0], words[-1].span[1]), doubt)

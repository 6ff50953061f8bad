"""Finding a segment's phrases in a corpus, with the translations that the alignment allows."""

from typing import NamedTuple

import numpy as np

from ...texts.compiling import compiled
from ..graphs.lattice import NONE, Indices
from .corpus import BOUNDARY, LONGEST, Corpus, Links, narrowed
from .hashing import Keys, mixed

IN_ORDER, BACK, ON = range(3)
"""Where in the source a phrase stands, as seen from the phrase that is written before it."""

_LOOSE = 2
"""Unaligned words that a translation may take in at either end."""


class Found(NamedTuple):
    """A row for each time that a phrase was seen with a translation."""

    key: Keys
    """A digest of the span and the translation."""
    span: Indices
    """The phrase's start times `LONGEST`, plus its length less one."""
    words: Indices
    """The translation, filled up with `BOUNDARY`."""
    turns: Indices
    """How the phrase follows the one before it, and how the next follows it."""


class Extraction(NamedTuple):
    found: Found
    occurrences: Indices
    """For each span, how often the corpus has it."""
    sampled: Indices


def extract(corpus: Corpus, source: Indices, most: int) -> Extraction:
    """From up to `most` occurrences of each phrase, spread evenly."""
    ranges = np.zeros((len(source) * LONGEST, 2), np.int64)
    _locate(corpus.source.tokens, corpus.source_suffixes, source, ranges)
    occurrences = (ranges[:, 1] - ranges[:, 0]).astype(np.int32)
    sampled = np.minimum(occurrences, most)
    spans = np.repeat(np.arange(len(sampled), dtype=np.int32), sampled)
    nth = np.arange(len(spans)) - np.repeat(np.cumsum(sampled) - sampled, sampled)
    places = corpus.source_suffixes[ranges[spans, 0] + nth * occurrences[spans] // sampled[spans]]
    pairs = np.searchsorted(corpus.source.starts, places, "right") - 1
    room = len(spans) * (_LOOSE + 1) ** 2
    found = Found(
        np.empty(room, np.int64),
        np.empty(room, np.int32),
        np.empty((room, LONGEST), np.int32),
        np.empty((room, 2), np.int32),
    )
    count = _translations(*corpus.source, *corpus.target, spans, places, pairs, *found)
    return Extraction(Found._make(column[:count] for column in found), occurrences, sampled)


def target_counts(corpus: Corpus, words: Indices) -> Indices:
    """How often the corpus has each row of `words` among its translations."""
    counts = np.empty(len(words), np.int32)
    _count_rows(corpus.target.tokens, corpus.target_suffixes, words, counts)
    return counts


@compiled()
def _locate(tokens: Indices, suffixes: Indices, source: Indices, ranges: Keys) -> None:
    for start in range(len(source)):
        low, high = np.int64(0), len(suffixes)
        for depth in range(min(LONGEST, len(source) - start)):
            if source[start + depth] == BOUNDARY:
                break
            low, high = narrowed(tokens, suffixes, low, high, depth, source[start + depth])
            ranges[start * LONGEST + depth, 0], ranges[start * LONGEST + depth, 1] = low, high


@compiled()
def _count_rows(tokens: Indices, suffixes: Indices, words: Indices, counts: Indices) -> None:
    for row in range(len(words)):
        low, high = np.int64(0), len(suffixes)
        for depth in range(LONGEST):
            if words[row, depth] != BOUNDARY:
                low, high = narrowed(tokens, suffixes, low, high, depth, words[row, depth])
        counts[row] = high - low


@compiled(inline="always")
def _next_linked(tokens: Indices, links: Links, place: int, step: int) -> int:
    """The next token in that direction that has a link, or the segment's boundary."""
    place += step
    while tokens[place] != BOUNDARY and links[place, 0] == NONE:
        place += step
    return place


@compiled()
def _translations(
    source: Indices,
    source_starts: Indices,
    source_links: Links,
    target: Indices,
    target_starts: Indices,
    target_links: Links,
    spans: Indices,
    places: Indices,
    pairs: Keys,
    key: Keys,
    span: Indices,
    words: Indices,
    turns: Indices,
) -> int:
    count = 0
    for index in range(len(spans)):
        left, right = source_starts[pairs[index]], target_starts[pairs[index]]
        start = np.int64(places[index])
        last = start + spans[index] % LONGEST
        low, high = np.int64(len(target)), np.int64(NONE)
        for place in range(start, last + 1):
            if source_links[place, 0] != NONE:
                low = min(low, right + source_links[place, 0])
                high = max(high, right + source_links[place, 1])
        consistent = 0 <= high - low < LONGEST
        for place in range(low, high + 1 if consistent else low):
            if target_links[place, 0] != NONE:
                consistent &= left + target_links[place, 0] >= start
                consistent &= left + target_links[place, 1] <= last
        if not consistent:
            continue

        before = _next_linked(target, target_links, low, -1)
        after = _next_linked(target, target_links, high, 1)
        came_from = left + target_links[before, 1]
        goes_to = left + target_links[after, 0]
        if target[after] == BOUNDARY:
            goes_to = source_starts[pairs[index] + 1] - 1
        arrival = IN_ORDER if came_from == _next_linked(source, source_links, start, -1) else ON
        leaving = IN_ORDER if goes_to == _next_linked(source, source_links, last, 1) else ON
        for first in range(max(before + 1, low - _LOOSE), low + 1):
            for end in range(high + 1, min(after, high + 1 + _LOOSE, first + LONGEST) + 1):
                digest = mixed(0, spans[index])
                for depth in range(LONGEST):
                    words[count, depth] = target[first + depth] if first + depth < end else BOUNDARY
                    digest = mixed(digest, words[count, depth])
                key[count], span[count] = digest, spans[index]
                turns[count, 0] = BACK if came_from > last else arrival
                turns[count, 1] = BACK if goes_to < start else leaving
                count += 1
    return count

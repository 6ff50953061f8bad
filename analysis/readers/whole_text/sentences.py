"""A running text as segments: its sentences, grouped as they translate those of the source."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from ....texts.files import check_count
from ....texts.sentences import sentence_spans
from ...model import run_ends, run_starts
from ..session import Columns
from . import buffer
from .pairing import SENTENCE_LIMIT, pair_sentences
from .playback import Playback


@dataclass(frozen=True)
class Sentences:
    segments: Columns
    source_starts: np.ndarray
    """Where each segment starts in the source."""
    characters: np.ndarray
    """The segment of every character that the text ever held."""
    mismatched: list[int]
    """The segments that the edits do not leave as the stored final text has them."""


def find_sentences(
    path: Path, played: Playback, source: str, initial: str, final: str
) -> Sentences:
    """White space belongs to the sentence before it, as in the TPR-DB."""
    sources, targets, drafts = _shared_spans(source), _spans(final), _shared_spans(initial)
    check_count(path, max(map(len, (sources, targets, drafts))), SENTENCE_LIMIT, "sentences")
    # Without a source, the text at the start is held against the final text itself.
    anchors = sources if len(sources) else targets if len(targets) else np.array([[0, 1]])
    if len(sources):
        of_anchor, of_target = pair_sentences(_lengths(sources), _lengths(targets))
    else:
        of_anchor, of_target = np.arange(len(anchors)), np.arange(len(targets))
    firsts, count = np.flatnonzero(run_starts(of_anchor)), int(of_anchor[-1]) + 1

    characters = np.full(len(played.codes), -1)
    if len(drafts):
        of_own, of_draft = pair_sentences(_lengths(anchors), _lengths(drafts))
        of_draft = of_anchor[np.searchsorted(of_own, of_draft)]
        characters[: len(initial)] = _by_character(drafts, of_draft, len(initial))
    stored, replayed = _by_character(targets, of_target, len(final)), played.text(played.final)
    characters[played.final] = stored if replayed == final else _carried(stored, final, replayed)
    arrays = (played.final, played.gone, played.offsets, played.taken, played.puts)
    buffer.place_removed(played.codes, characters, *arrays)

    finals = _cut(final, stored, count)
    left = finals if replayed == final else _cut(replayed, characters[played.final], count)
    spans = zip(anchors[firsts, 0], anchors[run_ends(of_anchor), 1], strict=True)
    segments = {
        "segment": firsts + 1,
        "source": [source[start:end] if len(sources) else None for start, end in spans],
        "mt": _cut(initial, characters[: len(initial)], count) if len(drafts) else [None] * count,
        "final_text": finals,
    }
    mismatched = [row for row in range(count) if finals[row] != left[row]]
    return Sentences(segments, anchors[firsts, 0], characters, mismatched)


def _spans(text: str) -> np.ndarray:
    return np.array(sentence_spans(text), dtype=int).reshape(-1, 2)


_shared_spans = lru_cache(maxsize=256)(_spans)
"""Participants have the same source and the same MT."""


def _lengths(spans: np.ndarray) -> np.ndarray:
    return spans[:, 1] - spans[:, 0]


def _by_character(spans: np.ndarray, groups: np.ndarray, length: int) -> np.ndarray:
    if not len(spans):
        return np.zeros(length, dtype=int)
    return np.repeat(groups, np.diff([0, *spans[1:, 0], length]))


def _carried(segments: np.ndarray, final: str, replayed: str) -> np.ndarray:
    """The segments of the final text's characters, carried over to a text that is nearly it."""
    carried = np.zeros(len(replayed), dtype=int)
    for step in Levenshtein.opcodes(replayed, final, score_hint=32) if final else ():
        places = step.dest_start + np.arange(step.src_end - step.src_start)
        if step.tag == "delete":
            places = np.full(len(places), step.dest_start - 1)
        carried[step.src_start : step.src_end] = segments[places.clip(min=0)]
    return carried


def _cut(text: str, segments: np.ndarray, count: int) -> list[str]:
    parts = [""] * count
    starts = np.flatnonzero(run_starts(segments)).tolist()
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        parts[segments[start]] += text[start:end]
    return [part.strip() for part in parts]

"""Training the black box's ranking on what would have helped in typing a corpus's translations."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from ...texts.progress import Progress, silent
from ...texts.words import first_words, splits_word, word_spans
from .. import specs
from ..interface import EngineError
from ..perceptron_training import fit
from . import spec
from .features import ROWS, Features
from .pool import Pool
from .ranking import RIGHT, STARTS_RIGHT, WRONG

HIDDEN_UNITS = 32
_LETTERS = 4
"""After this many letters of a word, too few pieces are left for their order to matter."""


def train_ranking(
    pairs: Sequence[tuple[str, str]],
    engine: str,
    out: Path,
    *,
    source: str,
    target: str,
    progress: Progress = silent,
) -> int:
    """Write a network for the black box `engine`, and give the number of cases that it saw."""
    kind, argument = specs.parts(engine)
    if kind != "blackbox":
        raise EngineError(f'Only a black box has a ranking to train. Write "blackbox:{engine}".')
    box = spec.load(argument, source, target, None, progress)
    cases = []
    for done, (text, translation) in enumerate(pairs, start=1):
        cases += _cases(box.pool(text), translation)
        progress("Translating sub-segments", done, len(pairs))
    if not any(RIGHT in classes for _, classes in cases):
        raise EngineError(
            "No suggestion fits any translation of the corpus, so there is nothing to learn. "
            "Check the languages and the resources."
        )
    features, classes = (np.concatenate(part) for part in zip(*cases, strict=True))
    network = fit(
        features,
        classes,
        shape=(ROWS, HIDDEN_UNITS, 3),
        rounds=3,
        rate=0.01,
        dropout=0.1,
        progress=partial(progress, "Training the network"),
    )
    network.write(out, spec.NETWORK_KIND, {"engine": box.identity, "segments": len(pairs)})
    return len(classes)


def _cases(pool: Pool, translation: str) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    features = Features(pool)
    for start, end in word_spans(translation):
        for offset in range(start, min(start + _LETTERS, end) + 1):
            choice = pool.agreeing(translation[:offset])
            if choice.rests:
                classes = [_outcome(rest, translation, offset) for rest in choice.rests]
                yield features.of(choice), np.array(classes, np.int32)


def _outcome(suggestion: str, translation: str, offset: int) -> int:
    for text, outcome in ((suggestion, RIGHT), (first_words(suggestion, 1), STARTS_RIGHT)):
        whole_words = not splits_word(translation, offset + len(text))
        if translation.startswith(text, offset) and whole_words:
            return outcome
    return WRONG

"""Measures of the texts alone: their size, and the distances between them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...texts.words import count_words
from ..model import Log
from ..quality import ter
from .entry import Entry, ratio

ENTRIES = [
    Entry("source_words", "Source words", "words", "The words of the source."),
    Entry(
        "words",
        "Words",
        "words",
        "The words of the final text. In a script without spaces, each character is a word.",
    ),
    Entry("characters", "Characters", "characters", "The code points of the final text."),
    Entry("ter_edits", "TER's edits", "edits", "Word edits and shifts to the nearest reference."),
    Entry("ter_length", "TER's length", "words", "The mean length of the references."),
    ratio(
        "ter",
        "TER",
        "edits per word",
        "The translation edit rate of the final text against the references, as sacrebleu counts "
        "it by default, and not capped at 1.",
        "ter_edits / ter_length",
    ),
    Entry("hter_edits", "HTER's edits", "edits", "Word edits and shifts from MT to final text."),
    Entry("hter_length", "HTER's length", "words", "The length of the final text, as TER has it."),
    ratio(
        "hter",
        "HTER",
        "edits per word",
        "The TER of the MT against the final text. With suggestions it is called distance from MT, "
        "and the MT is the engine's output for an empty prefix. Empty where no MT was offered.",
        "hter_edits / hter_length",
    ),
]


def measure(log: Log) -> Iterator[tuple[str, np.ndarray]]:
    segments = log.segments
    final, references, mt = segments["final_text"], segments["references"], segments["mt"]
    yield "source_words", _words(segments["source"])
    yield "words", _words(final)
    yield "characters", final.str.len().to_numpy(dtype=float)

    languages = log.of_session("target_language")
    yield from _distance("ter", final, references.where(references.map(len) > 0), languages)
    yield from _distance("hter", mt, final, languages)


def _words(texts: pd.Series) -> np.ndarray:
    counts = {text: count_words(text) for text in texts.dropna().unique()}
    return texts.map(counts).to_numpy(dtype=float)


def _distance(
    name: str, hypotheses: pd.Series, references: pd.Series, languages: pd.Series
) -> Iterator[tuple[str, np.ndarray]]:
    counts = np.full((len(hypotheses), 2), np.nan)
    known = hypotheses.notna() & references.notna()
    for language in languages[known].unique():
        rows = (known & (languages == language)).to_numpy()
        scores = ter(hypotheses[rows].tolist(), references[rows].tolist(), language=language)
        counts[rows] = scores[["edits", "length"]].to_numpy(dtype=float)
    yield f"{name}_edits", counts[:, 0]
    yield f"{name}_length", counts[:, 1]

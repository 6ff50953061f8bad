"""Measures of the texts alone: their size, and the distances between them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from ...texts.words import count_words
from .. import quality
from ..model import Log
from ..quality.bleu_score import BLEU_COUNTS, for_corpus
from ..quality.chrf_score import CHRF_COUNTS
from ..quality.ngram_scores import scores
from ..quality.translation_edit_rate import TER_EDITS
from ..tables import typed_table
from .entry import Entry, ratio

_EDIT_KINDS = {
    "insertions": "The words that {} lacks.",
    "deletions": "The words that {} has too many.",
    "substitutions": "The words of {} that are replaced.",
    "shifts": "The phrases of {} that are moved.",
}


def _edit_entries(name: str, text: str) -> list[Entry]:
    return [
        Entry(f"{name}_{kind}", f"{name.upper()}'s {kind}", "edits", meaning.format(text))
        for kind, meaning in _EDIT_KINDS.items()
    ]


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
    *_edit_entries("ter", "the final text"),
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
    *_edit_entries("hter", "the MT"),
    Entry("hter_length", "HTER's length", "words", "The length of the final text, as TER has it."),
    ratio(
        "hter",
        "HTER",
        "edits per word",
        "The TER of the MT against the final text. With suggestions or pick and revise it is "
        "called distance from MT, and the MT is the engine's output for an empty prefix. Empty "
        "where no MT was offered.",
        "hter_edits / hter_length",
    ),
    Entry("wer_edits", "WER's edits", "edits", "Word edits to the nearest reference."),
    Entry("wer_length", "WER's length", "words", "The mean length of the references."),
    ratio(
        "wer",
        "WER",
        "edits per word",
        "The word error rate of the final text against the references: no shifts, and case counts.",
        "wer_edits / wer_length",
    ),
    Entry("cer_edits", "CER's edits", "edits", "Character edits to the nearest reference."),
    Entry("cer_length", "CER's length", "characters", "The mean length of the references."),
    ratio(
        "cer",
        "CER",
        "edits per character",
        "The character error rate of the final text against the references.",
        "cer_edits / cer_length",
    ),
    *(
        Entry(
            label.lower(),
            label,
            "points",
            f"sacrebleu's {label} of the final text against the references, from 0 to 100. For "
            "several segments it is the corpus score, from the sums of their counts.",
        )
        for label in ("BLEU", "chrF")
    ),
]


@dataclass(frozen=True)
class Pooled:
    """A score that is neither summed nor averaged, but worked out from the sums of its parts."""

    scorer: Metric
    parts: tuple[str, ...]

    def score(self, sums: Mapping[str, np.ndarray] | pd.DataFrame) -> np.ndarray:
        counts = np.column_stack([np.asarray(sums[part], dtype=float) for part in self.parts])
        known = ~np.isnan(counts).any(axis=1)
        return np.where(known, scores(self.scorer, np.nan_to_num(counts).astype(int)), np.nan)


POOLED = {
    "bleu": Pooled(BLEU(), tuple(f"bleu_{count}" for count in BLEU_COUNTS)),
    "chrf": Pooled(CHRF(), tuple(f"chrf_{count}" for count in CHRF_COUNTS)),
}
DETAILS = [
    Entry("reference", "Reference", "text", "The reference that is nearest by TER, in NFC."),
    Entry("references", "References", "references", "How many references the segment has."),
    *(
        Entry(part, part, "n-grams", f"One of sacrebleu's counts, from whose sums `{name}` pools.")
        for name, pooled in POOLED.items()
        for part in pooled.parts
    ),
]

_Scorer = Callable[[list[str], list[Sequence[str] | str], str], pd.DataFrame]
_SCORERS: dict[str, tuple[_Scorer, Sequence[str]]] = {
    "ter": (quality.ter, ["edits", "length", *TER_EDITS, "reference"]),
    "wer": (lambda ours, theirs, _: quality.wer(ours, theirs), ["edits", "length"]),
    "cer": (lambda ours, theirs, _: quality.cer(ours, theirs), ["edits", "length"]),
    "bleu": (quality.bleu, ["bleu", *BLEU_COUNTS]),
    "chrf": (lambda ours, theirs, _: quality.chrf(ours, theirs), ["chrf", *CHRF_COUNTS]),
}


def measure(log: Log) -> Iterator[tuple[str, np.ndarray]]:
    segments = log.segments
    final, references, mt = segments["final_text"], segments["references"], segments["mt"]
    yield "source_words", _words(segments["source"])
    yield "words", _words(final)
    yield "characters", final.str.len().to_numpy(dtype=float)

    languages, counts = log.of_session("target_language"), references.map(len)
    yield "references", counts.to_numpy(dtype=float)
    for name, (scorer, columns) in _SCORERS.items():
        yield from scored(name, scorer, columns, final, references.where(counts > 0), languages)
    yield from scored("hter", quality.ter, ["edits", "length", *TER_EDITS], mt, final, languages)


def signatures(segments: pd.DataFrame, only: str = "") -> pd.DataFrame:
    """The settings behind each quality measure that any rows of `Results.segments` have."""
    found = []
    keys, used = (
        ["study", "target_language"],
        ["reference", "references", "hter_edits", "final_text"],
    )
    for (study, language), rows in segments[keys + used].groupby(keys):
        # Only the script and the number of the references shape a signature.
        scored = rows.loc[rows["reference"].fillna("") != "", ["reference", "references"]]
        references = [[text] * int(count) for text, count in scored.drop_duplicates().to_numpy()]
        finals = rows.loc[rows["hter_edits"].notna(), "final_text"].unique().tolist()
        uses = [(name, scorer, references) for name, (scorer, _) in _SCORERS.items()]
        for name, scorer, texts in [*uses, ("hter", quality.ter, finals)]:
            if texts and only in ("", name):
                signature = scorer([""] * len(texts), texts, str(language)).attrs["signature"]
                if name == "bleu":
                    signature = for_corpus(signature)
                place = {"study": study, "target_language": language}
                found.append(place | {"measure": name, "signature": signature})
    columns = ["study", "target_language", "measure", "signature"]
    return typed_table(found, dict.fromkeys(columns, "str"))


def _words(texts: pd.Series) -> np.ndarray:
    counts = {text: count_words(text) for text in texts.dropna().unique()}
    return texts.map(counts).to_numpy(dtype=float)


def scored(
    name: str,
    scorer: _Scorer,
    columns: Sequence[str],
    hypotheses: pd.Series,
    references: pd.Series,
    languages: pd.Series,
) -> Iterator[tuple[str, np.ndarray]]:
    figures = {
        column: np.full(len(hypotheses), np.nan, object if column == "reference" else float)
        for column in columns
    }
    known = hypotheses.notna() & references.notna()
    for language in languages[known].unique():
        rows = (known & (languages == language)).to_numpy()
        table = scorer(hypotheses[rows].tolist(), references[rows].tolist(), language)
        for column, values in figures.items():
            values[rows] = table[column].to_numpy(dtype=values.dtype, na_value=np.nan)
    for column, values in figures.items():
        yield column if column in (name, "reference") else f"{name}_{column}", values

"""The measures of an emulation, each as a formula over counts that can be summed."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from .. import quality
from ..quality.bleu_score import BLEU_COUNTS
from ..quality.chrf_score import CHRF_COUNTS
from ..quality.ngram_scores import scores
from .bootstrap import Formula


def _ratio(sums: np.ndarray) -> np.ndarray:
    return sums[:, :-1].sum(axis=1) / sums[:, -1]


@dataclass(frozen=True)
class Measure:
    label: str
    meaning: str
    counts: tuple[str, ...]
    formula: Formula = _ratio
    """From rows of the counts' sums. Unless given: all but the last, over the last."""
    digits: int = 3

    def counted(self, rows: pd.DataFrame) -> np.ndarray:
        return rows[list(self.counts)].to_numpy(float)

    def of(self, rows: pd.DataFrame) -> float:
        return self.formula(self.counted(rows).sum(axis=0, keepdims=True)).item()


MEASURES = {
    "ksr": Measure("KSR", "keystrokes per character", ("keystrokes", "characters")),
    "ksmr": Measure(
        "KSMR",
        "corrections and mouse actions per character",
        ("character_strokes", "mouse_actions", "characters"),
    ),
    "wsr": Measure("WSR", "words typed per word", ("word_strokes", "words")),
    "wsr_rejecting": Measure(
        "WSR with rejection",
        "the same, where a wrong word is first rejected",
        ("word_strokes_rejecting", "words"),
    ),
    "rejection_ratio": Measure(
        "Rejections", "their mouse actions per word", ("rejections", "words")
    ),
    "wpa": Measure("Word accuracy", "words predicted per word", ("words_predicted", "words")),
    "lpa": Measure(
        "Letter accuracy", "characters predicted per character", ("letters_predicted", "characters")
    ),
    "wer": Measure("WER of the MT", "word edits per word", ("wer_edits", "words")),
    "cer": Measure("CER of the MT", "character edits per character", ("cer_edits", "characters")),
    "ter": Measure("TER of the MT", "word edits and shifts per word", ("ter_edits", "ter_length")),
    "bleu": Measure(
        "BLEU of the MT",
        "from 0 to 100",
        tuple(f"bleu_{count}" for count in BLEU_COUNTS),
        partial(scores, BLEU()),
        digits=1,
    ),
    "chrf": Measure(
        "chrF of the MT",
        "from 0 to 100",
        tuple(f"chrf_{count}" for count in CHRF_COUNTS),
        partial(scores, CHRF()),
        digits=1,
    ),
}
QUALITY = ("ter", "bleu", "chrf")


def score_texts(
    texts: list[str], references: list[tuple[str, ...]], language: str
) -> tuple[pd.DataFrame, dict[str, str]]:
    """Each text's counts for the quality measures, and the measures' signatures."""
    typed = [alternatives[0] for alternatives in references]
    tables = {
        "wer": quality.wer(texts, typed),
        "cer": quality.cer(texts, typed),
        "ter": quality.ter(texts, references, language),
        "bleu": quality.bleu(texts, references, language),
        "chrf": quality.chrf(texts, references),
    }
    signatures = {name: table.attrs["signature"] for name, table in tables.items()}
    signatures["bleu"] = quality.corpus_bleu(tables["bleu"]).signature
    columns = {
        column if column == name else f"{name}_{column}": table[column].to_numpy(float)
        for name, table in tables.items()
        for column in table.select_dtypes("number")
    }
    return pd.DataFrame(columns), signatures

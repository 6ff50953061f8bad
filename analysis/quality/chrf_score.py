"""chrF (Popović 2015), as sacrebleu computes it."""

import pandas as pd
from sacrebleu.metrics.chrf import CHRF

from .corpus import CorpusScore
from .ngram_scores import ngram_table, pool_ngrams
from .pairs import Hypotheses, References, pair_up

_COUNTS = [
    f"{kind}_{order}grams"
    for order in range(1, CHRF.CHAR_ORDER + 1)
    for kind in ("hypothesis", "reference", "matched")
]


def chrf(hypotheses: Hypotheses, references: References) -> pd.DataFrame:
    """A row per hypothesis: its chrF, from 0 to 100, and the counts behind it."""
    return ngram_table(pair_up(hypotheses, references), CHRF(), "chrf", _COUNTS)


def corpus_chrf(table: pd.DataFrame) -> CorpusScore:
    """The corpus chrF of any rows of `chrf`'s table, which is not the mean of their scores."""
    return pool_ngrams(table, CHRF(), "chrf", _COUNTS)

"""chrF (Popović 2015), as sacrebleu computes it."""

import numpy as np
import pandas as pd
from sacrebleu.metrics.chrf import CHRF

from .corpus import CorpusScore
from .ngram_scores import ngram_matches, ngram_table, ngram_totals, pool_ngrams, scores
from .pairs import Hypotheses, References, pair_up

CHRF_COUNTS = [
    f"{kind}_{order}grams"
    for order in range(1, CHRF.CHAR_ORDER + 1)
    for kind in ("hypothesis", "reference", "matched")
]


def chrf(hypotheses: Hypotheses, references: References) -> pd.DataFrame:
    """A row per hypothesis: its chrF, from 0 to 100, and the counts behind it."""
    pairs, scorer, orders = pair_up(hypotheses, references), CHRF(), CHRF.CHAR_ORDER
    texts = [
        "".join(text.split())
        for hypothesis, alternatives in pairs
        for reference in alternatives
        for text in (hypothesis, reference)
    ]
    letters = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<i4")
    bounds = np.cumsum([0, *map(len, texts)])
    totals = ngram_totals(np.diff(bounds), orders)
    ours, theirs = totals[::2], totals[1::2]
    matches = ngram_matches(letters, bounds, np.ones(len(ours), int), orders)
    counts = np.dstack([ours * (theirs > 0), theirs, matches]).reshape(-1, len(CHRF_COUNTS))
    if len(counts) > len(pairs.sizes):
        counts = counts[pairs.closest(-scores(scorer, counts))]
    return ngram_table(pairs, scorer, "chrf", CHRF_COUNTS, counts)


def corpus_chrf(table: pd.DataFrame) -> CorpusScore:
    """The corpus chrF of any rows of `chrf`'s table, which is not the mean of their scores."""
    return pool_ngrams(table, CHRF(), "chrf", CHRF_COUNTS)

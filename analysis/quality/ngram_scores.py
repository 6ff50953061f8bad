"""What BLEU and chrF share: counts of n-grams for each segment, and sacrebleu's formula over them.

sacrebleu has no public way from counts to chrF, so both go through the method that its own
significance tests use.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sacrebleu.metrics.base import Metric

from .corpus import CorpusScore, pool
from .pairs import Pairs
lazy from ...texts.ngram_matches import count_matches


def ngram_totals(lengths: NDArray, orders: int) -> NDArray:
    """How many n-grams of each order there are in texts of these lengths."""
    return np.maximum(lengths[:, None] - np.arange(orders), 0)


def ngram_matches(units: NDArray, bounds: NDArray, sizes: NDArray, orders: int) -> NDArray:
    """By hypothesis and order. Each hypothesis is followed by as many references as its size."""
    matches = np.zeros((len(sizes), orders), np.int32)
    if len(sizes):
        groups = np.r_[0, np.cumsum(sizes + 1)]
        count_matches(*(each.astype(np.int32) for each in (units, bounds, groups)), matches)
    return matches


def scores(scorer: Metric, counts: ArrayLike) -> NDArray:
    """The score of each row of counts."""
    rows = np.asarray(counts).tolist()
    return np.array([scorer._compute_score_from_stats(row).score for row in rows], dtype=float)


def ngram_table(
    pairs: Pairs, scorer: Metric, metric: str, columns: Sequence[str], counts: NDArray
) -> pd.DataFrame:
    """A row per hypothesis: its score, then its counts, which `columns` names in their order."""
    figures = pd.DataFrame(counts, columns=pd.Index(columns), dtype="Int64")
    figures.insert(0, metric, scores(scorer, counts))
    return pairs.table(figures, pairs.signature(scorer))


def pool_ngrams(
    table: pd.DataFrame, scorer: Metric, metric: str, columns: Sequence[str]
) -> CorpusScore:
    return pool(table, metric, columns, lambda sums: scores(scorer, [list(sums.values())]).item())

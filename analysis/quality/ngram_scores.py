"""What BLEU and chrF share: sacrebleu's counts for each segment, and its formula over them.

sacrebleu has no public way to the counts of chrF, so both go through the two methods that its own
significance tests use.
"""

from collections.abc import Sequence

import pandas as pd
from sacrebleu.metrics.base import Metric

from .corpus import CorpusScore, pool
from .pairs import Pairs


def ngram_table(pairs: Pairs, scorer: Metric, metric: str, columns: Sequence[str]) -> pd.DataFrame:
    """A row per hypothesis: its score, then its counts, which `columns` names in their order."""
    counts = [
        scorer._extract_corpus_statistics([hypothesis], [[text] for text in texts])[0]
        for hypothesis, texts in pairs
    ]
    figures = pd.DataFrame(counts, columns=pd.Index(columns), dtype="Int64")
    scores = [scorer._compute_score_from_stats(row).score for row in counts]
    figures.insert(0, metric, pd.Series(scores, dtype=float))
    return pairs.table(figures, pairs.signature(scorer))


def pool_ngrams(
    table: pd.DataFrame, scorer: Metric, metric: str, columns: Sequence[str]
) -> CorpusScore:
    def formula(sums: dict[str, float]) -> float:
        return scorer._compute_score_from_stats(list(sums.values())).score

    return pool(table, metric, columns, formula)

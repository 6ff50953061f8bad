"""Translation edit rate (Snover et al. 2006), with the same edits as sacrebleu."""

import numpy as np
import pandas as pd

from .corpus import CorpusScore
from .edit_rates import LEVENSHTEIN_EDITS, pool_rate, rate_figures
from .pairs import Hypotheses, References, pair_up
from .scripts import script_of
from .ter_words import TerWords, number_words
lazy from .ter_search import count_edits

TER_EDITS = (*LEVENSHTEIN_EDITS, "shifts")


def ter(
    hypotheses: Hypotheses, references: References, language: str | None = None
) -> pd.DataFrame:
    """A row per hypothesis: the edits that turn it into its closest reference, and their rate.

    `ter` is `edits` / `length`, the mean number of words in the row's references. It is a fraction
    and may exceed 1. For HTER, give the MT as hypotheses and its post-edits as references.
    """
    pairs = pair_up(hypotheses, references)
    cut = TerWords(script_of(language, pairs.references))
    texts = cut.of_hypotheses(pairs.hypotheses) + cut.of_references(pairs.references)
    words, bounds = number_words(texts)
    rows = len(pairs.hypotheses)
    counts = np.zeros((len(pairs.references), len(TER_EDITS)), dtype=np.int32)
    # A study without references need not wait for the compiler.
    if rows:
        count_edits(words, bounds, pairs.owners, counts)
    lengths = np.diff(bounds[rows:])
    return pairs.table(rate_figures(pairs, "ter", TER_EDITS, counts, lengths), cut.signature(pairs))


def corpus_ter(table: pd.DataFrame) -> CorpusScore:
    """The TER of any rows of `ter`'s table, taken together."""
    return pool_rate(table, "ter", TER_EDITS)

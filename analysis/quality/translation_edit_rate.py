"""Translation edit rate (Snover et al. 2006), with the same edits as sacrebleu."""

import numpy as np
import pandas as pd

from .corpus import CorpusScore
from .edit_rates import LEVENSHTEIN_EDITS, pool_rate, rate_figures
from .pairs import Hypotheses, References, pair_up
from .scripts import script_of
from .ter_search import count_edits
from .ter_words import TerWords, number_words

_EDITS = (*LEVENSHTEIN_EDITS, "shifts")


def ter(
    hypotheses: Hypotheses, references: References, language: str | None = None
) -> pd.DataFrame:
    """A row per hypothesis: the edits that turn it into its closest reference, and their rate.

    `ter` is `edits` / `length`, the mean number of words in the row's references. It is a fraction
    and may exceed 1. For HTER, give the MT as hypotheses and its post-edits as references.
    """
    pairs = pair_up(hypotheses, references)
    cut = TerWords(script_of(language, pairs.references))
    texts = [cut.of_hypothesis(text) for text in pairs.hypotheses]
    compared = []
    for row, alternatives in enumerate(pairs.references):
        for text in alternatives:
            compared += [row, len(texts)]
            texts.append(cut.of_reference(text))

    words, bounds = number_words(texts)
    numbers = np.array(compared, dtype=np.int32).reshape(-1, 2)
    counts = np.zeros((len(numbers), len(_EDITS)), dtype=np.int32)
    # A study without references need not wait for the compiler.
    if compared:
        count_edits(words, bounds, numbers, counts)
    lengths = np.diff(bounds)[numbers[:, 1]]
    return pairs.table(rate_figures(pairs, "ter", _EDITS, counts, lengths), cut.signature(pairs))


def corpus_ter(table: pd.DataFrame) -> CorpusScore:
    """The TER of any rows of `ter`'s table, taken together."""
    return pool_rate(table, "ter", _EDITS)

"""Word error rate."""

import pandas as pd

from ...texts.words import split_words
from .corpus import CorpusScore
from .edit_rates import LEVENSHTEIN_EDITS, levenshtein_figures, pool_rate
from .pairs import Hypotheses, References, pair_up


def wer(hypotheses: Hypotheses, references: References) -> pd.DataFrame:
    """A row per hypothesis: Levenshtein distance in words / reference words, as a fraction.

    Case and punctuation count. In a script written without spaces, each character is a word.
    """
    pairs = pair_up(hypotheses, references)
    signature = f"nrefs:{pairs.reference_count}|case:mixed|tok:words"
    return pairs.table(levenshtein_figures(pairs, "wer", split_words), signature)


def corpus_wer(table: pd.DataFrame) -> CorpusScore:
    """The WER of any rows of `wer`'s table, taken together."""
    return pool_rate(table, "wer", LEVENSHTEIN_EDITS)

"""Character error rate."""

import pandas as pd

from .corpus import CorpusScore
from .edit_rates import LEVENSHTEIN_EDITS, levenshtein_figures, pool_rate
from .pairs import Hypotheses, References, pair_up


def cer(hypotheses: Hypotheses, references: References) -> pd.DataFrame:
    """A row per hypothesis: Levenshtein distance in characters / reference characters.

    Case counts, and so does white space, except at the ends of a text.
    """
    pairs = pair_up(hypotheses, references)
    signature = f"nrefs:{pairs.reference_count}|case:mixed|space:yes"
    return pairs.table(levenshtein_figures(pairs, "cer", str.strip), signature)


def corpus_cer(table: pd.DataFrame) -> CorpusScore:
    """The CER of any rows of `cer`'s table, taken together."""
    return pool_rate(table, "cer", LEVENSHTEIN_EDITS)

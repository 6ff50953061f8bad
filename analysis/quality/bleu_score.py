"""BLEU (Papineni et al. 2002), as sacrebleu computes it."""

from dataclasses import replace

import pandas as pd
from sacrebleu.metrics.bleu import BLEU

from .corpus import CorpusScore
from .ngram_scores import ngram_table, pool_ngrams
from .pairs import Hypotheses, References, pair_up
from .scripts import Script, script_of

_ORDERS = range(1, 5)
_COUNTS = [
    "hypothesis_length",
    "reference_length",
    *(f"matched_{order}grams" for order in _ORDERS),
    *(f"hypothesis_{order}grams" for order in _ORDERS),
]
# The rest go by character: sacrebleu's own choices for Japanese and Korean need dictionaries.
_TOKENIZERS = {Script.SPACED: "13a", Script.CHINESE: "zh"}


def bleu(
    hypotheses: Hypotheses, references: References, language: str | None = None
) -> pd.DataFrame:
    """A row per hypothesis: its sentence BLEU, from 0 to 100, and the counts behind it."""
    pairs = pair_up(hypotheses, references)
    tokenizer = _TOKENIZERS.get(script_of(language, pairs.references), "char")
    scorer = BLEU(tokenize=tokenizer, effective_order=True)
    return ngram_table(pairs, scorer, "bleu", _COUNTS)


def corpus_bleu(table: pd.DataFrame) -> CorpusScore:
    """The corpus BLEU of any rows of `bleu`'s table, which is not the mean of their scores."""
    pooled = pool_ngrams(table, BLEU(), "bleu", _COUNTS)
    # Only a sentence's score leaves out the n-gram orders that it is too short to have.
    return replace(pooled, signature=pooled.signature.replace("eff:yes", "eff:no"))

"""BLEU (Papineni et al. 2002), as sacrebleu computes it."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sacrebleu.metrics.bleu import BLEU

from .corpus import CorpusScore
from .ngram_scores import ngram_matches, ngram_table, ngram_totals, pool_ngrams
from .pairs import Hypotheses, References, pair_up
from .scripts import Script, script_of
from .ter_words import number_words

_ORDERS = range(1, 5)
BLEU_COUNTS = [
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
    texts = [text for hypothesis, alternatives in pairs for text in (hypothesis, *alternatives)]
    words, bounds = number_words(_tokenized(texts, scorer, by_word=tokenizer == "13a"))
    places = np.cumsum(pairs.sizes + 1) - pairs.sizes - 1
    lengths = np.diff(bounds)
    ours, theirs = lengths[places], np.delete(lengths, places)
    counts = [
        ours,
        theirs[pairs.closest(np.abs(theirs - ours[pairs.owners]), theirs)],
        ngram_matches(words, bounds, pairs.sizes, len(_ORDERS)),
        ngram_totals(ours, len(_ORDERS)),
    ]
    return ngram_table(pairs, scorer, "bleu", BLEU_COUNTS, np.column_stack(counts))


def corpus_bleu(table: pd.DataFrame) -> CorpusScore:
    """The corpus BLEU of any rows of `bleu`'s table, which is not the mean of their scores."""
    pooled = pool_ngrams(table, BLEU(), "bleu", BLEU_COUNTS)
    return replace(pooled, signature=for_corpus(pooled.signature))


def for_corpus(signature: str) -> str:
    """Only a sentence's score leaves out the n-gram orders that it is too short to have."""
    return signature.replace("eff:yes", "eff:no")


def _tokenized(texts: list[str], scorer: BLEU, *, by_word: bool) -> list[str]:
    """None of 13a's rules looks past a space, so it need see each word only once."""
    pieces = {text: text.rstrip().split(" ") if by_word else [text.rstrip()] for text in set(texts)}
    cut = {
        piece: piece if by_word and piece.isalnum() else " ".join(scorer.tokenizer(piece).split())
        for piece in set().union(*pieces.values())
    }
    lines = {text: " ".join(map(cut.__getitem__, parts)).strip() for text, parts in pieces.items()}
    return [lines[text] for text in texts]

"""What TER, WER and CER share: the fewest edits to any reference, over the mean length."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from rapidfuzz.distance import Levenshtein

from .corpus import CorpusScore, pool
from .pairs import Pairs

LEVENSHTEIN_EDITS = ("insertions", "deletions", "substitutions")
_ANY_TEXT = pd.StringDtype("python", na_value=np.nan)
"""Unlike pandas's default, it can hold half an emoji."""


def rate_figures(
    pairs: Pairs, metric: str, kinds: Sequence[str], counts: NDArray, lengths: ArrayLike
) -> pd.DataFrame:
    """A row per hypothesis, from `counts` by kind of edit and `lengths`, a row per reference."""
    nearest = pairs.closest(counts.sum(axis=1))
    closest = counts[nearest]
    edits = closest.sum(axis=1)
    length = np.bincount(pairs.owners, weights=np.asarray(lengths)) / pairs.sizes
    figures = {"edits": pd.array(edits, "Int64"), "length": length, metric: _rate(edits, length)}
    for kind, column in zip(kinds, closest.T, strict=True):
        figures[kind] = pd.array(column, "Int64")
    references = [pairs.references[number] for number in nearest.tolist()]
    return pd.DataFrame(figures | {"reference": pd.array(references, dtype=_ANY_TEXT)})


def levenshtein_figures(
    pairs: Pairs, metric: str, units: Callable[[str], Sequence[str]]
) -> pd.DataFrame:
    """The figures of a rate without shifts, over the units into which `units` cuts a text."""
    counts, lengths = [], []
    for hypothesis, texts in pairs:
        ours = units(hypothesis)
        for theirs in map(units, texts):
            tags = [edit[0] for edit in Levenshtein.editops(ours, theirs).as_list()]
            counts.append([tags.count("insert"), tags.count("delete"), tags.count("replace")])
            lengths.append(len(theirs))
    by_kind = np.array(counts, dtype=int).reshape(-1, len(LEVENSHTEIN_EDITS))
    return rate_figures(pairs, metric, LEVENSHTEIN_EDITS, by_kind, lengths)


def pool_rate(table: pd.DataFrame, metric: str, kinds: Sequence[str]) -> CorpusScore:
    """The sum of the edits over the sum of the lengths."""
    columns = ["edits", "length", *kinds]
    return pool(table, metric, columns, lambda sums: float(_rate(sums["edits"], sums["length"])))


def _rate(edits: NDArray | float, length: NDArray | float) -> NDArray:
    # Against an empty reference, any text is wholly wrong and no text is right, as in sacrebleu.
    return np.divide(edits, length, out=np.array(edits > 0, dtype=float), where=length > 0)

"""The training segments whose source is most like a new one's, and how they were post-edited."""

import copy
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from rapidfuzz.distance import Indel
from scipy import sparse

from ..perceptron import hashed
from .tokens import Tokens

NEAREST = 6
_SHORTLIST = 24
_COLUMNS = 2**20
_TOO_COMMON = 400
"""Segments. A word or a pair that more have finds no precedent, and only takes time."""
_AT_ONCE = 500


class Precedent(NamedTuple):
    likeness: float
    """Of the sources, from 0 to 1."""
    source: Tokens
    post_edit: Tokens


NO_PRECEDENT = Precedent(0.0, (), ())


class Precedents:
    def __init__(self, pairs: Sequence[tuple[Tokens, Tokens]]) -> None:
        """Each pair is a source and its post-edit."""
        self.pairs = list(pairs)
        self._words = [plain(source) for source, _ in pairs]
        held = _words_and_pairs(self._words)
        counts = held.sum(axis=0)
        rarity = np.log(1 + len(pairs) / (counts + 1)) * (counts <= _TOO_COMMON)
        weighted = sparse.diags_array(1 / np.sqrt(held.sum(axis=1) + 4)) @ held
        self._index = sparse.csr_array((weighted @ sparse.diags_array(rarity)).T)

    def only(self, kept: np.ndarray) -> Self:
        """Those pairs that are marked, without the cost of indexing them again."""
        fewer = copy.copy(self)
        fewer._index = sparse.csr_array(self._index @ sparse.diags_array(kept.astype(float)))
        fewer._index.eliminate_zeros()
        return fewer

    def nearest(self, sources: Sequence[Tokens]) -> Iterator[list[Precedent]]:
        """`NEAREST` for each, the most alike first."""
        for first in range(0, len(sources), _AT_ONCE):
            batch = [plain(source) for source in sources[first : first + _AT_ONCE]]
            shared = sparse.csr_array(_words_and_pairs(batch) @ self._index)
            shared.sort_indices()
            for words, (start, end) in zip(batch, pairwise(shared.indptr), strict=True):
                best = np.argsort(-shared.data[start:end], kind="stable")[:_SHORTLIST]
                found = [
                    Precedent(Indel.normalized_similarity(words, self._words[n]), *self.pairs[n])
                    for n in shared.indices[start + best].tolist()
                ]
                found.sort(key=lambda each: -each.likeness)
                yield [*found, *[NO_PRECEDENT] * NEAREST][:NEAREST]


def plain(tokens: Tokens) -> Tokens:
    return tuple(token.strip().lower() for token in tokens)


def _words_and_pairs(texts: Sequence[Tokens]) -> sparse.csr_array:
    """A row for each text, with 1 in the column of each word and pair of words that it has."""
    rows = [
        sorted(
            {hashed(each, _COLUMNS) for each in (*text, *map(" ".join, pairwise(("", *text, ""))))}
        )
        for text in texts
    ]
    columns = np.array([column for row in rows for column in row], np.int32)
    bounds = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns)), columns, bounds), (len(texts), _COLUMNS))

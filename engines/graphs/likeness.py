"""How far a typed token is from each word of a graph (Tsoukala 2014, 3.4.1.2 to 3.4.1.4)."""

import unicodedata
from collections.abc import Sequence
from functools import cache, reduce
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein, Prefix
from rapidfuzz.process import cdist

from .lattice import Scores
from .refinements import Refinements
from .tokens import bare

NEAR_MISS = 0.5
SHORTEST_STEM = 4
LONGEST_ENDING = 3


class Likeness:
    def __init__(self, vocabulary: list[str], refinements: Refinements) -> None:
        self._refinements = refinements
        self.words = [self.folded(bare(token)) for token in vocabulary]
        self._lengths = np.array([len(word) for word in self.words], np.int32)

    def folded(self, text: str) -> str:
        """Without what the refinements ignore, letter for letter, so that offsets still hold."""
        case, accents = self._refinements.case, self._refinements.accents
        if text.isascii():
            return text.lower() if case else text
        return "".join(_folded(letter, case, accents) for letter in text)

    def costs(self, tokens: Sequence[tuple[str, ...]]) -> list[Scores]:
        """For each token, 0 at the same word, half an edit at a near miss, and 1 at another."""
        forms = [{self.folded(form) for form in each} for each in tokens]
        typed = [form for each in forms for form in each]
        lengths = np.array([[len(form)] for form in typed], np.int32)
        distance = cdist(typed, self.words, scorer=Levenshtein.distance, dtype=np.int32)
        near = distance <= self._refinements.approximate * np.minimum(self._lengths, lengths)
        if self._refinements.stems:
            shared = cdist(typed, self.words, scorer=Prefix.similarity, dtype=np.int32)
            ending = np.maximum(self._lengths, lengths) - shared
            near |= (shared >= SHORTEST_STEM) & (ending <= LONGEST_ENDING)
        rows = iter((distance > 0) * np.where(near, NEAR_MISS, 1.0))
        return [reduce(np.minimum, islice(rows, len(each))) for each in forms]

    def starting_with(self, forms: tuple[str, ...]) -> NDArray[np.bool_]:
        stems = tuple(map(self.folded, forms))
        return np.array([word.startswith(stems) for word in self.words], bool)


@cache
def _folded(letter: str, case: bool, accents: bool) -> str:
    base, *marks = unicodedata.normalize("NFD", letter)
    if accents and all(map(unicodedata.combining, marks)):
        letter = base
    return letter.lower()[0] if case else letter

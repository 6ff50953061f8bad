"""How far a typed token is from each word of a graph (Tsoukala 2014, 3.4.1.2 to 3.4.1.4)."""

import unicodedata
from functools import cache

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
        self._lengths = np.array([len(word) for word in self.words])

    def folded(self, text: str) -> str:
        """Without what the refinements ignore, letter for letter, so that offsets still hold."""
        case, accents = self._refinements.case, self._refinements.accents
        if text.isascii():
            return text.lower() if case else text
        return "".join(_folded(letter, case, accents) for letter in text)

    def costs(self, forms: tuple[str, ...]) -> Scores:
        """0 for the same word, half an edit for a near miss, and 1 for another word."""
        return np.min([self._costs(self.folded(form)) for form in forms], axis=0)

    def starting_with(self, forms: tuple[str, ...]) -> NDArray[np.bool_]:
        stems = tuple(map(self.folded, forms))
        return np.array([word.startswith(stems) for word in self.words], bool)

    def _costs(self, typed: str) -> Scores:
        distance = cdist([typed], self.words, scorer=Levenshtein.distance)[0]
        near = distance <= self._refinements.approximate * np.minimum(self._lengths, len(typed))
        if self._refinements.stems:
            shared = cdist([typed], self.words, scorer=Prefix.similarity)[0]
            ending = np.maximum(self._lengths, len(typed)) - shared
            near |= (shared >= SHORTEST_STEM) & (ending <= LONGEST_ENDING)
        return np.where(distance == 0, 0.0, np.where(near, NEAR_MISS, 1.0))


@cache
def _folded(letter: str, case: bool, accents: bool) -> str:
    base, *marks = unicodedata.normalize("NFD", letter)
    if accents and all(map(unicodedata.combining, marks)):
        letter = base
    return letter.lower()[0] if case else letter

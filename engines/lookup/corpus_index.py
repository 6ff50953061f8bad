"""One language's side of a corpus, as arrays in which phrases are found and counted."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ...texts.function_words import function_words
from ...texts.stems import folded, is_form_of, stem, stems_of_forms, token_texts

LONGEST = 4
"""The most words of a phrase that is counted."""
_END = 0
"""The word that stands after each sentence."""


class CorpusIndex:
    def __init__(self, texts: Sequence[str], language: str) -> None:
        self.texts, self._language = texts, language
        split = [[*token_texts(text), ""] for text in texts]
        spellings = dict.fromkeys(word for words in split for word in words)
        numbers = {"": _END}
        of_spelling = {each: numbers.setdefault(folded(each), len(numbers)) for each in spellings}
        self._vocabulary = list(numbers)
        self._by_stem: dict[str, list[int]] = defaultdict(list)
        for spelling, number in of_spelling.items():
            self._by_stem[stem(spelling, language)].append(number)

        self.words = np.array([of_spelling[word] for words in split for word in words], np.int32)
        self.lengths = np.array([len(words) for words in split])
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.sentences = np.repeat(np.arange(len(texts), dtype=np.int32), self.lengths)
        self._stops = function_words(language, texts)
        self.phrases, self.sizes = self._number_phrases()
        """For each length and place, the phrase that starts there or -1; and each one's length."""
        self.spread = np.zeros(len(self.sizes), dtype=int)
        """For each phrase, the sentences that have it."""
        present, counts = self.count(np.arange(len(self.words)))
        self.spread[present] = counts

    def find(self, query: str) -> tuple[np.ndarray, int]:
        """Where the words stand in any of their forms, and how many words they are."""
        words = token_texts(query)
        places = np.zeros(0, dtype=int)
        for offset, word in enumerate(words):
            fits = np.zeros(len(self._vocabulary), dtype=bool)
            fits[self._forms(word.lower())] = True
            if offset:
                places = places[fits[self.words[places + offset]]]
            else:
                places = np.flatnonzero(fits[self.words])
        return places, len(words)

    def has_content(self, query: str) -> bool:
        return any(w[0].isalnum() and folded(w) not in self._stops for w in token_texts(query))

    def places_in(self, sentences: np.ndarray) -> np.ndarray:
        lengths = self.lengths[sentences]
        firsts = np.cumsum(lengths) - lengths
        return np.repeat(self.starts[sentences] - firsts, lengths) + np.arange(lengths.sum())

    def count(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The phrases that start at these places, and in how many sentences each does."""
        phrases = self.phrases[:, places].astype(np.int64)
        pairs = np.sort((phrases * len(self.texts) + self.sentences[places])[phrases >= 0])
        distinct = pairs[np.diff(pairs, prepend=-1) > 0]
        return np.unique(distinct // len(self.texts), return_counts=True)

    def _forms(self, word: str) -> list[int]:
        akin = (
            n for key in stems_of_forms(word, self._language) for n in self._by_stem.get(key, ())
        )
        return [n for n in akin if is_form_of(self._vocabulary[n], word, self._language)]

    def _number_phrases(self) -> tuple[np.ndarray, np.ndarray]:
        """A phrase has no punctuation, and neither starts nor ends with a function word."""
        is_word = np.array([word[:1].isalnum() for word in self._vocabulary])
        is_content = is_word & np.array([word not in self._stops for word in self._vocabulary])
        phrases, sizes = np.full((LONGEST, len(self.words)), -1, np.int32), []
        places = np.flatnonzero(is_content[self.words])
        numbers = np.zeros(len(places), np.int64)
        for offset in range(LONGEST):
            goes_on = is_word[self.words[places + offset]]
            places = places[goes_on]
            last = self.words[places + offset]
            keys = numbers[goes_on] * len(self._vocabulary) + last
            distinct, numbers = np.unique(keys, return_inverse=True)
            phrases[offset, places] = np.where(is_content[last], numbers + len(sizes), -1)
            sizes += [offset + 1] * len(distinct)
        return phrases, np.array(sizes, dtype=int)

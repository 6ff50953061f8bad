"""Which tokens a half-typed word most likely stands for."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..recent import Recent
from .decoding import shared_length
from .sentence import Sentence
from .vocabulary import LOOSE_MATCH, Tokens, fold

_LONGEST_PIECE = 16
_RESTART = 24
"""Letters. Reading starts afresh after so many, to bound the work on a clause without spaces."""


@dataclass(frozen=True, slots=True)
class Reading:
    """A path whose last tokens spell the typed letters, and perhaps more."""

    path: Tokens
    spelling: str
    score: float = 0.0


class Completion:
    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self._vocabulary = sentence.vocabulary
        self._searches = Recent[tuple[Tokens, str], list[Reading]](256)

    def best(self, start: Tokens, typed: str) -> Reading:
        """The reading of the letters typed after `start`, of which the first is `SPACE`.

        The letters are read one by one, and a reading is kept for as long as they agree with it.
        So typing what is suggested never changes the suggestion, and needs no search.
        """
        sentence, pieces = self._sentence, self._vocabulary.pieces
        reading = Reading(start, "")
        passed: list[Reading] = []
        for length in range(max(1, (len(typed) - 1) // _RESTART * _RESTART), len(typed) + 1):
            letters = typed[:length]
            if len(reading.spelling) == length - 1:
                token = sentence.best(reading.path, opening=length == 1)
                passed.append(reading)
                reading = Reading((*reading.path, token), reading.spelling + pieces[token])
            if not reading.spelling.startswith(letters):
                search = partial(self.ranked, start, letters, 1, passed)
                (reading,) = self._searches.fetch((start, letters), search)
        return reading

    def ranked(
        self, start: Tokens, typed: str, count: int, passed: Iterable[Reading] = ()
    ) -> list[Reading]:
        """The likeliest readings: the usual tokens of the first letters, then one for the rest."""
        stems = self._stems(start, typed, passed)
        # What all the stems share cannot tell them apart, so it is not scored.
        shared = shared_length(min(stems), max(stems)) if stems else 0
        readings: list[Reading] = []
        for path, (length, penalty) in stems.items():
            floor = readings[-1].score if len(readings) == count else -math.inf
            score = penalty + self._sentence.likelihood(
                path[:shared], path[shared:], floor - penalty
            )
            if score <= floor:
                continue
            tokens, penalties = self._vocabulary.starting_with(typed[length:])
            scores = self._sentence.scores(path, ())[tokens] + penalties
            best = [scores.argmax()] if count == 1 else np.argsort(-scores, kind="stable")[:count]
            for index in best:
                token = int(tokens[index])
                rest = self._vocabulary.pieces[token][len(typed) - length :]
                readings.append(Reading((*path, token), typed + rest, score + float(scores[index])))
            readings = sorted(readings, key=lambda reading: -reading.score)[:count]
        return readings or [Reading(start + self._vocabulary.encode(typed), typed)]

    def _stems(
        self, start: Tokens, typed: str, passed: Iterable[Reading]
    ) -> dict[Tokens, tuple[int, float]]:
        """Paths that one more token could finish, with the letters they cover and their penalty."""
        stems = {}
        for length in range(max(0, len(typed) - _LONGEST_PIECE), len(typed)):
            if not len(self._vocabulary.starting_with(typed[length:])[0]):
                continue
            stems[start + (self._vocabulary.encode(typed[:length]) if length else ())] = length, 0.0
            for reading in passed:
                if len(reading.spelling) == length and reading.path not in stems:
                    spelt = self._spelt(reading.path[len(start) :])
                    if fold(spelt) == fold(typed[:length]):
                        exact = spelt == typed[:length]
                        stems[reading.path] = length, 0.0 if exact else LOOSE_MATCH
        return {path: stem for path, stem in stems.items() if len(path) < self._sentence.longest}

    def _spelt(self, tokens: Tokens) -> str:
        return "".join(self._vocabulary.pieces[token] for token in tokens)

"""Choosing the tokens of one sentence's translation."""

import math
from collections.abc import Callable

import numpy as np

from ..recent import Recent
from .architecture import MAX_TOKENS
from .decoding import Decoding
from .drafts import Drafts, Habits
from .source import SourceSentence
from .tokenizer import Tokenizer
from .vocabulary import SPACE, Tokens

_LIKELY_END = math.log(0.1)
_UNKNOWN_LETTER = -50.0
"""A letter outside the vocabulary has no probability, but it was typed all the same."""
_FULL_STOPS = (".", "!", "?", "。", "؟", "।")
_CHOICES_KEPT = 512


class Sentence:
    """Answers questions about a path: the tokens of a translation so far."""

    def __init__(
        self,
        source: SourceSentence,
        tokenizer: Tokenizer,
        decoding: Callable[[], Decoding],
        habits: Habits,
        *,
        is_last: bool,
    ) -> None:
        self.is_last = is_last
        self.source = source
        self.vocabulary = tokenizer.target
        self.root = tokenizer.before_target
        self.decoding = decoding
        self.expected: Tokens = ()
        """A path that will be asked about, and so is best read in one pass."""
        self._drafts = Drafts(habits)
        self._shortest = len(self.root) + max(1, len(source.tokens) // 3)
        self.longest = min(3 * len(source.tokens) + 24, MAX_TOKENS - 1)
        self._source_loops = any(
            _loops(source.tokens[:length]) for length in range(2, len(source.tokens) + 1)
        )
        self._best = Recent[tuple[Tokens, bool], int](_CHOICES_KEPT)
        self._token_scores = Recent[Tokens, float](_CHOICES_KEPT)
        self._ends = Recent[Tokens, bool](_CHOICES_KEPT)

    def scores(self, path: Tokens, draft: Tokens | None = None) -> np.ndarray:
        """The log-probability of each token after the path."""
        decoding = self.decoding()
        if self.expected[: len(path)] == path:
            draft = self.expected[len(path) : self.longest]
        elif draft is None:
            draft = () if decoding.has_read(path) else self._drafts.guess(path)
        return decoding.scores(path, draft)

    def best(self, path: Tokens, *, opening: bool) -> int:
        """The next token; if `opening`, one that starts a word or ends the segment."""
        token = self._best.get((path, opening))
        if token is None:
            token = self._best[path, opening] = self._choose(path, opening)
            if (path, not opening) not in self._best:
                self._drafts.note(path, token)
        return token

    def ends(self, path: Tokens, ahead: Tokens) -> bool:
        """Whether the next word, if there is one, belongs to the next sentence."""
        if not self._shortest <= len(path) < self.longest:
            return len(path) >= self.longest
        ends = self._ends.get(path)
        if ends is None:
            likely = self.scores(path, ahead or None)[self.vocabulary.end] > _LIKELY_END
            stopped = self.vocabulary.pieces[path[-1]].endswith(_FULL_STOPS)
            chosen = self.best(path, opening=False) == self.vocabulary.end
            ends = self._ends[path] = bool(chosen or (likely and stopped))
        return ends

    def likelihood(self, path: Tokens, tokens: Tokens, floor: float = -math.inf) -> float:
        """The log-probability that the tokens follow the path, given up once under `floor`."""
        if len(path) + len(tokens) > self.longest:
            return -math.inf
        total = 0.0
        for index, token in enumerate(tokens):
            if total <= floor:
                break
            longer = path + tokens[: index + 1]
            score = self._token_scores.get(longer)
            if score is None:
                score = float(self.scores(longer[:-1], tokens[index:])[token])
                self._token_scores[longer] = score = max(score, _UNKNOWN_LETTER)
            total += score
        return total

    def allows(self, path: Tokens, token: int) -> bool:
        if self.vocabulary.pieces[path[-1]] == SPACE and self.vocabulary.opens_word[token]:
            return False
        if token == self.vocabulary.end:
            return len(path) >= self._shortest
        return self._source_loops or not _loops((*path, token))

    def _choose(self, path: Tokens, opening: bool) -> int:
        if len(path) >= self.longest:
            return self.vocabulary.end
        scores = self.scores(path)
        token = int(scores.argmax())
        end = self.vocabulary.end
        # Whether a sentence gives way to the next was settled before its next word is opened.
        opens = self.is_last if token == end else self.vocabulary.opens_word[token]
        if self.allows(path, token) and (opens or not opening):
            return token

        scores = scores.copy()
        if opening:
            scores[self.vocabulary.within_word] = -np.inf
            scores[end] = scores[end] if self.is_last else -np.inf
        while np.isfinite(scores[token := int(scores.argmax())]):
            if self.allows(path, token):
                return token
            scores[token] = -np.inf
        return end


def _loops(tokens: Tokens) -> bool:
    """Whether the tokens end by saying one thing more often than a text plausibly would."""
    for size in range(1, len(tokens) // 2 + 1):
        if tokens[-1] == tokens[-1 - size]:
            times = 5 if size == 1 else 3 if size < 10 else 2
            if tokens[-size * times :] == tokens[-size:] * times:
                return True
    return False

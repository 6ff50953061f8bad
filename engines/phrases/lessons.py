"""What an engine has learned from confirmed segments. It never changes, so forks can share it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .corpus import Corpus, Side, indexed, joined, side_of
from .hmm import Table
from .language_model import Mixture, train_language_model
from .model import Model
from .vocabulary import Extension, plain, source_tokens, written_tokens

MOST_SHARE = 0.25
HALF_SHARE_AT = 100
"""The tokens at which the learned language model has half of `MOST_SHARE`."""
_SAME_SPELLING = 0.5
_CHANCE = 0.5
"""The share of links that a single one makes."""


@dataclass(frozen=True)
class Lessons:
    model: Model
    source_words: Extension
    target_words: Extension
    source: Side
    target: Side
    links: dict[str, Counter[str]]
    """How often each source word was aligned to each target word."""

    @classmethod
    def none(cls, model: Model) -> Lessons:
        source, target = map(Extension, model.vocabulary[:2])
        return cls(model, source, target, side_of([]), side_of([]), {})

    def __len__(self) -> int:
        return len(self.source.starts) - 1

    @cached_property
    def corpus(self) -> Corpus:
        return indexed(self.source, self.target)

    @cached_property
    def language(self) -> Mixture:
        tokens = len(self.target.tokens) - 1
        learned = train_language_model(self.target.tokens, len(self.model.vocabulary.target))
        return Mixture(self.model.language, learned, MOST_SHARE * tokens / (tokens + HALF_SHARE_AT))

    def between(self, source: list[str], target: list[str]) -> Table:
        """The lexicon for these plain words, raised where the learned links say more.

        A fourth column says how firmly the translator departs from the corpus: by more than one
        link, and towards a word that the corpus would seldom give.
        """
        vocabulary, columns = self.model.vocabulary, np.array(target)
        table = np.zeros((len(source), len(target), 4), np.float32)
        table[..., :3] = self.model.lexicon.between(
            vocabulary.source.known(source), vocabulary.plain.known(target)
        )
        wanted = set(target)
        for row, word in enumerate(source):
            if word in wanted and (word not in vocabulary.source or word not in vocabulary.plain):
                table[row, columns == word, :3] = _SAME_SPELLING
            counts = self.links.get(word, Counter())
            total = counts.total() + 1
            for other in wanted.intersection(counts):
                table[row, columns == other, 3] = counts[other] / total
        raised = np.maximum(table, table[..., 3:])
        raised[..., 3] = np.maximum(table[..., 3] - np.maximum(table[..., 0] ** 0.5, _CHANCE), 0)
        return raised

    def after(self, source: str, target: str, fixed: Lessons | None = None) -> Lessons:
        """With one more segment, aligned by all that is known or else as `fixed` would align it."""
        vocabulary = self.model.vocabulary
        left, written = source_tokens(source), written_tokens(target, vocabulary.names)
        right = [plain(token) for token in written]
        if not left or not right:
            return self
        ours = side_of([vocabulary.source.known(left)])
        theirs = side_of([vocabulary.plain.known(right)])
        aligner = self if fixed is None else fixed
        self.model.lexicon.align(ours, theirs, aligner.between(left, right))

        links = dict(self.links)
        for word, linked in zip(left, ours.links[1:-1].tolist(), strict=True):
            others = Counter(right[place] for place in set(linked) if place >= 0)
            links[word] = links.get(word, Counter()) + others
        source_words, target_words = Extension(self.source_words), Extension(self.target_words)
        ours.tokens[1:-1] = [source_words.add(token) for token in left]
        theirs.tokens[1:-1] = [target_words.add(token) for token in written]
        sides = joined(self.source, ours), joined(self.target, theirs)
        return Lessons(self.model, source_words, target_words, *sides, links)

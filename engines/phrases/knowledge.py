"""What the phrase-based system knows of a segment beyond its search graph."""

from collections.abc import Sequence

import numpy as np

from ..graphs.knowledge import Knowledge
from ..graphs.lattice import Indices, Scores
from ..graphs.refinements import Refinements
from ..graphs.tokens import bare_tokens, is_word, token_spans, usually_joined
from ..graphs.typed import Forms
from .corpus import LONGEST
from .language_model import MIXED_START, ORDER, read, read_each
from .lessons import Lessons
from .options import Options


class PhraseKnowledge(Knowledge):
    def __init__(self, source: str, lessons: Lessons, options: Options, option: Indices) -> None:
        super().__init__(capitals=not source.islower())
        self._source = source
        self._spans = token_spans(source)
        self._lessons = lessons
        self._span = options.span[option]
        self._model_1 = options.between[..., 2].copy()
        self._column = {token: column for column, token in enumerate(options.tokens)}

    def words_from(self, stem: str) -> list[str]:
        """The source's own, which may be names, and then the corpus's."""
        words = [word for word in bare_tokens(self._source) if word.startswith(stem)]
        return list(dict.fromkeys(words))

    def fluency(self, typed: Sequence[Forms], words: Sequence[str]) -> Scores:
        language, vocabulary = self._lessons.language, self._lessons.target_words
        last = [forms[-1] for forms in typed[1 - ORDER :]]
        last = [token if is_word(token) else usually_joined(token) for token in last]
        history, numbers = (
            np.array([number or 2**30 for number in vocabulary.known(tokens)], np.int32)
            for tokens in (last, words)
        )
        start = MIXED_START if len(typed) < ORDER - 1 else 0
        state = read(language, start, history, 0, len(history))[1]
        scores = np.empty(len(words))
        read_each(language, state, numbers, np.arange(len(words) + 1, dtype=np.int32), scores)
        return scores

    def ranking(self, refinements: Refinements) -> Scores | None:
        weights = self._lessons.model.weights
        chosen = weights.context if refinements.context else weights.ranking
        return chosen if (refinements.context or refinements.ranking) and chosen.any() else None

    def explain(self, token: str, phrase: int) -> tuple[float, tuple[int, int] | None]:
        """The most that IBM Model 1 gives the token from any source word (Ueffing and Ney 2005)."""
        chances = self._model_1[:, self._column[token]]
        start, more = divmod(int(self._span[phrase]), LONGEST)
        partner = start + int(np.argmax(chances[start : start + more + 1]))
        return float(chances.max()), self._spans[partner]

"""What the phrase-based system knows of a segment beyond its search graph."""

from collections.abc import Sequence

import numpy as np

from ..graphs.knowledge import Knowledge
from ..graphs.lattice import Indices, Scores
from ..graphs.tokens import is_word, token_spans, usually_joined
from ..graphs.typed import Forms
from .corpus import LONGEST
from .language_model import MIXED_START, ORDER, read, read_each
from .lessons import Lessons
from .options import Options

_WORDS_TRIED = 200
_WORDS_OFFERED = 9
_UNKNOWN = 2**30


class PhraseKnowledge(Knowledge):
    def __init__(
        self,
        source: str,
        ranking: Scores | None,
        lessons: Lessons,
        options: Options,
        option: Indices,
    ) -> None:
        """`option` is the row of `options` for each of the graph's phrases."""
        super().__init__(source, ranking)
        self._spans = token_spans(source)
        self._lessons = lessons
        self._span = options.span[option]
        self._model_1 = options.between[..., 2].copy()
        self._column = {token: column for column, token in enumerate(options.tokens)}

    def words_from(self, typed: Sequence[Forms], stem: Forms) -> list[str]:
        """The source's own, which may be names, and then those of the corpus that fit best."""
        vocabulary = self._lessons.target_words
        words = [word for form in stem for word in vocabulary.starting_with(form, _WORDS_TRIED)]
        order = np.argsort(-self.fluency(typed, words), kind="stable")[:_WORDS_OFFERED]
        return super().words_from(typed, stem) + [words[place] for place in order]

    def fluency(self, typed: Sequence[Forms], words: Sequence[str]) -> Scores:
        language, vocabulary = self._lessons.language, self._lessons.target_words
        last = [forms[-1] for forms in typed[1 - ORDER :]]
        last = [token if is_word(token) else usually_joined(token) for token in last]
        history, numbers = (
            np.array([number or _UNKNOWN for number in vocabulary.known(tokens)], np.int32)
            for tokens in (last, words)
        )
        start = MIXED_START if len(typed) < ORDER - 1 else 0
        state = read(language, start, history, 0, len(history))[1]
        scores = np.empty(len(words))
        read_each(language, state, numbers, np.arange(len(words) + 1, dtype=np.int32), scores)
        return scores

    def explain(self, token: str, phrase: int) -> tuple[float, tuple[int, int] | None]:
        """The most that IBM Model 1 gives the token from any source word (Ueffing and Ney 2005)."""
        chances = self._model_1[:, self._column[token]]
        start, more = divmod(int(self._span[phrase]), LONGEST)
        partner = start + int(np.argmax(chances[start : start + more + 1]))
        return float(chances.max()), self._spans[partner]

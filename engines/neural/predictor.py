"""From a typed prefix to suggestions, across the sentences of a segment."""

import copy
import heapq
import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from itertools import count as counter
from typing import NamedTuple

import numpy as np
import regex

from ...texts.words import count_words, first_words
from ..interface import Predictor, Suggestion
from ..limits import check_prefix
from ..recent import Recent
from .completion import Completion, Reading
from .decoding import Decoding
from .details import Step, with_details
from .drafts import Habits
from .sentence import Sentence
from .source import SourceSentence
from .tokenizer import Tokenizer
from .vocabulary import SPACE, Tokens

_WIDE_STOP = r"[。！？][\p{Pe}\p{Pf}]*+"
_AFTER_WIDE_STOP = regex.compile(rf"{_WIDE_STOP}\K(?=[^。！？])")
_ENDS_WIDE = regex.compile(r"(?r)(?:。|[\p{Han}\p{Hiragana}\p{Katakana}][!?！？])[\p{Pe}\p{Pf}]*\Z")
_NARROWED = regex.compile(r"(?<=[\p{Han}\p{Hiragana}\p{Katakana}])[,!?:;]")
_STEPS_PER_ALTERNATIVE = 12
_TOKENS_AHEAD = 12
_WORDS_EXPECTED = 32
_BEGINNINGS_KEPT = 1_024
_CLEARLY_BETTER = 4.0
"""A difference in log-probability."""


class _Cursor(NamedTuple):
    """A suggestion being written."""

    sentence: int
    start: Tokens
    """The path before the word in hand."""
    path: Tokens
    word: str
    """The letters of the word in hand; empty between words."""
    text: str = ""
    steps: tuple[Step, ...] = ()
    finished: bool = False


class _Target(NamedTuple):
    """The text that an emulated typist is known to be writing."""

    text: str
    tokens: list[Tokens]
    """Those of each word."""
    beginnings: Recent[tuple[str, int, tuple[str, ...]], list[_Cursor]]
    """Kept since typists of several kinds go over the same prefixes."""


class NeuralPredictor(Predictor):
    def __init__(
        self,
        sources: list[SourceSentence],
        tokenizer: Tokenizer,
        decode: Callable[[Tokens], Decoding],
        habits: Habits,
    ) -> None:
        self._vocabulary = tokenizer.target
        decodings = Recent[Tokens, Decoding](3)

        def decoding(tokens: Tokens) -> Decoding:
            return decodings.fetch(tokens, lambda: decode(tokens))

        self._sentences = [
            Sentence(
                source,
                tokenizer,
                partial(decoding, source.tokens),
                habits,
                is_last=source is sources[-1],
            )
            for source in sources
        ]
        self._completions = [Completion(sentence) for sentence in self._sentences]
        self._lock = threading.Lock()
        self._target: _Target | None = None

    def toward(self, target: str) -> NeuralPredictor:
        if self._target and self._target.text == target:
            return self
        knowing = copy.copy(self)
        tokens = [self._vocabulary.encode(word) for word in self._words(target)]
        knowing._target = _Target(target, tokens, Recent(_BEGINNINGS_KEPT))
        return knowing

    def suggest(
        self,
        prefix: str,
        *,
        words: int | None = None,
        count: int = 1,
        rejected: Sequence[str] = (),
        details: bool = False,
    ) -> list[Suggestion]:
        check_prefix(prefix)
        if not self._sentences or words == 0:
            return []
        suggestions = []
        with self._lock:
            for beginning in self._first_beginnings(prefix, count, rejected):
                cursor = self._write(beginning, words, prefix)
                text = _shown(prefix, cursor.text, words)
                suggestions.append(
                    with_details(text, cursor.steps) if details else Suggestion(text)
                )
        return suggestions

    def paths(self, target: str) -> list[tuple[Sentence, Tokens]]:
        """The tokens of a whole translation, parted among the source's sentences."""
        if not self._sentences:
            return []
        *cursors, _ = self._follow(self._words(target + " ")[:-1])
        paths = {cursor.sentence: cursor.path for cursor in cursors}
        return [(self._sentences[index], path) for index, path in paths.items()]

    def _words(self, prefix: str) -> list[str]:
        """The prefix in the model's letters. The last word is half-typed, or just `SPACE`."""
        # The normaliser strips a final space unless a letter follows it.
        letters = self._vocabulary.normalise(_AFTER_WIDE_STOP.sub(" ", prefix) + "x")[:-1]
        return [SPACE + word for word in letters.removeprefix(SPACE).split(SPACE)]

    def _follow(self, words: list[str]) -> Iterator[_Cursor]:
        """The cursor at the end of each typed word, and then the one after the last of them."""
        sentence, path = 0, self._sentences[0].root
        encoded = [self._vocabulary.encode(word) for word in words]
        for index, tokens in enumerate(encoded, 1):
            path += tokens
            yield _Cursor(sentence, path, path, "")
            if not self._sentences[sentence].is_last:
                ahead = sum(encoded[index : index + _TOKENS_AHEAD], ())[:_TOKENS_AHEAD]
                sentence, path = self._after_word(sentence, path, ahead)
        yield _Cursor(sentence, path, path, "")

    def _after_word(self, index: int, path: Tokens, ahead: Tokens = ()) -> tuple[int, Tokens]:
        """The sentence and path that the next word adds to. `ahead` is what is typed after it."""
        sentence = self._sentences[index]
        if sentence.is_last or not sentence.ends(path, ahead):
            return index, path
        best = index + 1, sentence.root
        floor = self._sentences[index + 1].likelihood(sentence.root, ahead) + _CLEARLY_BETTER
        # Translators split sentences and join them, and then what they type next fits elsewhere.
        for rival, start in ((index, path), (index + 2, sentence.root)):
            if floor < 0 and rival < len(self._sentences):
                score = self._sentences[rival].likelihood(start, ahead)
                if score > floor:
                    best, floor = (rival, start), score
        return best

    def _first_beginnings(
        self, prefix: str, count: int, rejected: Sequence[str]
    ) -> Iterable[_Cursor]:
        beginnings = islice(self._beginnings(prefix, count, rejected), count)
        if self._target is None:
            return beginnings
        key = prefix, count, tuple(rejected)
        return self._target.beginnings.fetch(key, lambda: list(beginnings))

    def _beginnings(self, prefix: str, count: int, rejected: Sequence[str]) -> Iterator[_Cursor]:
        """Cursors whose first words are written and differ, best first."""
        *whole, typed = self._words(prefix)
        *_, cursor = self._follow(whole)
        completion = self._completions[cursor.sentence]
        if self._target:
            ahead = chain.from_iterable(
                self._target.tokens[len(whole) : len(whole) + _WORDS_EXPECTED]
            )
            self._sentences[cursor.sentence].expected = (*cursor.path, *ahead)
        best = cursor
        if typed != SPACE:
            best = self._read(cursor, typed, completion.best(cursor.path, typed))
        # A first word must be whole to be told from others.
        best = self._write(best, 1, prefix if count == 1 and not rejected else None)
        seen = {word.strip() for word in rejected} | {""}
        first = _shown(prefix, best.text, 1).strip()
        if not first:
            return
        if first not in seen:
            seen.add(first)
            yield best

        wanted = count + len(rejected)
        readings = completion.ranked(cursor.path, typed, 2 * wanted)
        rivals = [(reading.score, self._read(cursor, typed, reading)) for reading in readings]
        for rival in self._likeliest_words(rivals, wanted):
            first = _shown(prefix, rival.text, 1).strip()
            if first not in seen:
                seen.add(first)
                yield rival

    def _read(self, cursor: _Cursor, typed: str, reading: Reading) -> _Cursor:
        rest = reading.spelling[len(typed) :]
        step = Step(self._sentences[cursor.sentence], reading.path, len(rest), len(rest))
        return _Cursor(cursor.sentence, cursor.path, reading.path, reading.spelling, rest, (step,))

    def _likeliest_words(
        self, rivals: list[tuple[float, _Cursor]], wanted: int
    ) -> Iterator[_Cursor]:
        """Best-first search for whole first words."""
        order = counter()
        heap = [(-score, next(order), cursor) for score, cursor in rivals]
        heapq.heapify(heap)
        for _ in range(_STEPS_PER_ALTERNATIVE * wanted):
            if not heap:
                return
            cost, _, cursor = heapq.heappop(heap)
            if _has_words(cursor, 1):
                yield cursor
                continue
            for score, token in self._options(cursor, 2 * wanted):
                heapq.heappush(heap, (cost - score, next(order), self._advance(cursor, token)))

    def _options(self, cursor: _Cursor, count: int) -> list[tuple[float, int]]:
        sentence, vocabulary = self._sentences[cursor.sentence], self._vocabulary
        if len(cursor.path) >= sentence.longest:
            return [(0.0, vocabulary.end)]
        scores = sentence.scores(cursor.path, ())
        tokens = vocabulary.within_word if cursor.word else vocabulary.starting_with(SPACE)[0]
        likeliest = tokens[np.argpartition(-scores[tokens], min(count, len(tokens) - 1))[:count]]
        options = [(float(scores[token]), token) for token in sorted(likeliest.tolist())]
        options = [option for option in options if sentence.allows(cursor.path, option[1])]
        if cursor.word not in ("", SPACE):
            stop = 1 - float(np.exp(scores[tokens]).sum())
            options.append((math.log(max(stop, 1e-9)), vocabulary.end))
        return options

    def _write(self, cursor: _Cursor, words: int | None, prefix: str | None) -> _Cursor:
        """Go on to so many words or, given the prefix, until the text departs from the target."""
        wanted = None
        if self._target and prefix is not None and self._target.text.startswith(prefix):
            wanted = _unspaced(self._target.text[len(prefix) :])
        while not _has_words(cursor, words):
            if wanted is not None and not wanted.startswith(
                _unspaced(_shown(prefix or "", cursor.text, None))
            ):
                break
            sentence = self._sentences[cursor.sentence]
            cursor = self._advance(cursor, sentence.best(cursor.path, opening=not cursor.word))
        return cursor

    def _advance(self, cursor: _Cursor, token: int) -> _Cursor:
        """The cursor after one token. Within a word, any token that opens one just closes this."""
        sentence = self._sentences[cursor.sentence]
        if cursor.word and self._vocabulary.opens_word[token]:
            # Going on from the word's usual tokens, as if it had been typed, is what keeps the
            # rest of a suggestion the same once its first word is accepted.
            usual = self._vocabulary.encode(cursor.word)
            index, path = self._after_word(
                cursor.sentence, cursor.start + usual if usual else cursor.path
            )
            space = "" if cursor.word == SPACE or _ENDS_WIDE.search(cursor.word) else " "
            return _Cursor(index, path, path, "", cursor.text + space, cursor.steps)
        if token == self._vocabulary.end:
            return cursor._replace(finished=True)
        piece = self._vocabulary.pieces[token]
        letters = piece.removeprefix(SPACE)
        path, text = (*cursor.path, token), cursor.text + letters
        steps = (*cursor.steps, Step(sentence, path, len(letters), len(text)))
        return _Cursor(cursor.sentence, cursor.start, path, cursor.word + piece, text, steps)


def _has_words(cursor: _Cursor, words: int | None) -> bool:
    if cursor.finished or words is None:
        return cursor.finished
    return count_words(cursor.text) + cursor.text.endswith(" ") > words


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _shown(prefix: str, text: str, words: int | None) -> str:
    # The normaliser narrows the punctuation of Chinese and Japanese, so models write it narrow.
    before = prefix[-1:]
    text = _NARROWED.sub(lambda mark: chr(ord(mark[0]) + 0xFEE0), before + text)[len(before) :]
    return text.rstrip() if words is None else first_words(text, words)

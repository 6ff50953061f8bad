"""Pick and revise with Aleze's controlled decoder (section 4.3).

Every option that overlaps a kept phrase is set aside, and the kept wording is the only one left.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..graphs.knowledge import Knowledge
from ..graphs.lattice import NONE, Indices, Scores, best_paths
from ..graphs.tokens import (
    JOIN,
    bare,
    capitalised,
    is_word,
    joined_tokens,
    opens_sentence,
    token_spans,
)
from ..graphs.writing import Capitals, Writer
from ..revising.interface import Link, Phrase, Span, Translation, overlap
from .corpus import BOUNDARY, LONGEST
from .decoder import Search, choose, decode
from .language_model import MIXED_START, ORDER, read
from .lessons import Lessons
from .options import Options, options_for
from .vocabulary import written_tokens

_UNKNOWN = 2**30
_WORDINGS_TRIED = 3
"""For each that is asked for."""
_AS_WRITTEN = Capitals(False, False)


class PhraseReviser:
    def __init__(self, source: str, lessons: Lessons, dictionary: Mapping[str, list[str]]) -> None:
        self._source, self._lessons = source, lessons
        self._spans = token_spans(source)
        self._options = options_for(source, lessons, dictionary)
        self._weights = lessons.model.weights.decoder
        self._capitals = Knowledge(source).capitals

    def translate(self) -> Translation:
        return self.translate_again(Translation("", ()))

    def translate_again(self, translation: Translation) -> Translation:
        kept = [phrase for phrase in translation.phrases if phrase.state != "open"]
        options, units = self._constrained(translation, kept)
        search = decode(options, self._lessons.language, self._weights)
        rows, chances = _best_rows(search, len(options.span), self._weights[0])
        doubts = _Doubts(options, chances)
        text, last, phrases = "", "", []
        for row in rows:
            if row < len(kept):
                tokens = self._kept(translation, kept[row], text, last)
                phrase, capitals = replace(kept[row], state="kept"), _AS_WRITTEN
            else:
                first, more = divmod(int(options.span[row]), LONGEST)
                phrase = Phrase((units[first][0], units[first + more][1]), (0, 0), doubts.of(row))
                tokens, capitals = _tokens(options, options.words[row]), self._capitals
            added = _written(text, last, tokens, capitals)
            start = len(text) + len(added) - len(added.lstrip(" "))
            text, last = text + added, tokens[-1] if tokens else last
            phrases.append(replace(phrase, target=(start, len(text))))
        return Translation(text, tuple(phrases))

    def options(self, translation: Translation, phrase: Phrase, count: int) -> list[str]:
        """The table's, and those made of shorter phrases, by how they fit their neighbours."""
        text, (start, end) = translation.text, phrase.target
        around = written_tokens(text, self._lessons.model.vocabulary.names)
        spans = token_spans(text)
        left = around[: sum(span[1] <= start for span in spans)]
        right = [*around[sum(span[0] < end for span in spans) :], None][: ORDER - 1]
        opening = MIXED_START if len(left) < ORDER - 1 else 0
        scores: dict[str, float] = {}
        for score, tokens in self._wordings(phrase.source, _WORDINGS_TRIED * count):
            words = self._numbers([*left[1 - ORDER :], *tokens, *right])
            fluency = read(self._lessons.language, opening, words, 0, len(words))[0]
            wording = _written(text[:start], "", tokens, self._capitals).strip()
            scores[wording] = max(scores.get(wording, -np.inf), score + self._weights[0] * fluency)
        scores.pop(translation.wording(phrase), None)
        return sorted(scores, key=scores.__getitem__, reverse=True)[:count]

    def links(self, text: str) -> list[Link]:
        if (taught := self._lessons.after(self._source, text)) is self._lessons:
            return []
        spans, sides = token_spans(text), (taught.source, taught.target)
        ours, theirs = (side.links[side.starts[-2] : -1].tolist() for side in sides)
        pairs = {(place, other) for place, ends in enumerate(ours) for other in ends}
        pairs |= {(other, place) for place, ends in enumerate(theirs) for other in ends}
        return [(self._spans[a], spans[b]) for a, b in sorted(pairs) if NONE not in (a, b)]

    def _numbers(self, tokens: Sequence[str | None]) -> Indices:
        """For the language model, where None is the end of the segment."""
        known = self._lessons.target_words.known
        numbers = [BOUNDARY if t is None else known([t])[0] or _UNKNOWN for t in tokens]
        return np.array(numbers, np.int32)

    def _places(self, source: Span) -> range:
        places = [place for place, span in enumerate(self._spans) if overlap(span, source)]
        return range(places[0], places[-1] + 1)

    def _wordings(self, source: Span, count: int) -> Iterator[tuple[float, list[str]]]:
        """The most promising in the source's order, each scored without the language model."""
        options, places = self._options, self._places(source)
        chosen, choices = choose(options, self._lessons.language, self._weights)
        best: dict[int, list[tuple[float, tuple[int, ...]]]] = {places.start: [(0.0, ())]}
        for last in places:
            longer = []
            for first in range(max(places.start, last + 1 - LONGEST), last + 1):
                span = first * LONGEST + last - first
                for rank, choice in enumerate(range(*choices.firsts[span : span + 2]), 1):
                    longer += [
                        (promise + choices.promise[choice], (*path, choice))
                        for promise, path in best[first][: -(-count // rank)]
                    ]
            best[last + 1] = heapq.nlargest(2 * count, longer)
        for _, path in best[places.stop]:
            words = options.words[chosen[list(path)]]
            yield choices.score[list(path)].sum(), _tokens(options, words)

    def _constrained(
        self, translation: Translation, kept: Sequence[Phrase]
    ) -> tuple[Options, list[Span]]:
        """The options with a first row for each kept phrase, and the source that they number.

        There a kept phrase is one unit, so that it may be of any length.
        """
        options, places = self._options, [self._places(phrase.source) for phrase in kept]
        is_kept, opens = np.zeros(len(self._spans), bool), np.ones(len(self._spans), bool)
        for own in places:
            is_kept[own], opens[own[1:]] = True, False
        unit, kept_before = np.cumsum(opens) - 1, np.cumsum(np.append(0, is_kept))
        first, more = np.divmod(options.span, LONGEST)
        free = kept_before[first + more + 1] == kept_before[first]

        tokens, words = list(options.tokens), np.zeros((len(kept), LONGEST), np.int32)
        turns = np.full((len(kept), 2, 3), options.turns.mean(axis=0))
        written = written_tokens(translation.text, self._lessons.model.vocabulary.names)
        for row, (phrase, own) in enumerate(zip(kept, places, strict=True)):
            wording = _under(translation.text, written, phrase.target)
            # Only its ends matter to the language model, as all between is the same on every path.
            del wording[ORDER - 1 : -(LONGEST - ORDER + 1)]
            words[row, : len(wording)] = len(tokens) + np.arange(len(wording))
            tokens += wording
            for known in np.flatnonzero((first == own.start) & (more == len(own) - 1)):
                if _tokens(options, options.words[known]) == wording:
                    turns[row] = options.turns[known]
        spans = [unit[own.start] * LONGEST for own in places]
        constrained = Options(
            np.append(spans, (unit[first] * LONGEST + more)[free]).astype(np.int32),
            np.vstack([words, options.words[free]]),
            np.vstack([np.zeros((len(kept), options.features.shape[1])), options.features[free]]),
            np.concatenate([turns, options.turns[free]]),
            tokens,
            np.append(options.numbers, self._numbers(tokens[len(options.tokens) :])),
            options.between[opens],
        )
        return constrained, [self._spans[place] for place in np.flatnonzero(opens)]

    def _kept(self, translation: Translation, phrase: Phrase, text: str, last: str) -> list[str]:
        """A kept phrase as one token, with the joins that it had and the capital that is due."""
        old, wording = translation.text, translation.wording(phrase)
        own = _under(old, joined_tokens(old), phrase.target)
        if not own:
            return []
        opened = opens_sentence(old[: phrase.target[0]])
        opens = opens_sentence(text + " " * (not last.endswith(JOIN)))
        word, rest = bare(own[0]), wording[len(bare(own[0])) :]
        if opens and not opened and self._capitals.later:
            wording = capitalised(word) + rest
        elif opened and not opens and self._is_common(word):
            wording = word.lower() + rest
        return [JOIN * own[0].startswith(JOIN) + wording + JOIN * own[-1].endswith(JOIN)]

    def _is_common(self, word: str) -> bool:
        lessons = self._lessons
        known = word.istitle() and lessons.target_words.known([word.lower()]) != [BOUNDARY]
        return known and word not in lessons.model.vocabulary.names


class _Doubts:
    """How much of the search's weight, over a phrase's source, goes to other words than its own."""

    def __init__(self, options: Options, chances: Scores) -> None:
        self._options = options
        self._totals = np.zeros(len(options.between))
        self._support = defaultdict[int, Scores](lambda: np.zeros(len(options.between)))
        for row in np.flatnonzero(chances > 1e-4).tolist():
            self._totals[self._places(row)] += chances[row]
            for word in set(options.words[row].tolist()):
                self._support[word][self._places(row)] += chances[row]

    def of(self, row: int) -> float:
        places, tokens = self._places(row), self._options.tokens
        words = [word for word in self._options.words[row].tolist() if is_word(tokens[word])]
        shares = [(self._support[word][places] / self._totals[places]).max() for word in words]
        return 1 - float(np.prod(shares))

    def _places(self, row: int) -> slice:
        first, more = divmod(int(self._options.span[row]), LONGEST)
        return slice(first, first + more + 1)


def _best_rows(search: Search, rows: int, scale: float) -> tuple[list[int], Scores]:
    """The options on the best path, and for each option its own best path's odds against that."""
    arcs, row = search.lattice.arcs, search.option[search.lattice.phrase]
    paths, taken, state = best_paths(arcs), [], 0
    while (arc := paths.departure[state]) != NONE:
        taken.append(int(row[arc]))
        state = arcs.target[arc]
    best = np.full(rows, -np.inf)
    np.maximum.at(best, row, paths.through(arcs))
    return taken, np.exp((best - paths.rest[0]) / scale)


def _tokens(options: Options, words: Indices) -> list[str]:
    return [options.tokens[word] for word in words[words > 0]]


def _under(text: str, tokens: Sequence[str], span: Span) -> list[str]:
    """Those of a text's tokens that lie in the span."""
    return [each for each, own in zip(tokens, token_spans(text), strict=True) if overlap(own, span)]


def _written(before: str, last: str, tokens: Sequence[str], capitals: Capitals) -> str:
    writer = Writer(before, last, capitals)
    for token in tokens:
        writer.add(token)
    return writer.text

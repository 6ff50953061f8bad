"""The translations of a segment's phrases that the decoder chooses from, with their features."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ...texts.compiling import compiled
from ..graphs.lattice import Indices, Scores
from ..graphs.tokens import bare_tokens, joined_tokens
from .corpus import BOUNDARY, LONGEST
from .extraction import Found, extract, target_counts
from .hmm import Table
from .lessons import Lessons
from .vocabulary import Extension, plain, source_tokens, written_tokens

FEATURES = {
    "target given source": 0.25,
    "source given target": 0.15,
    "rarity": -0.2,
    "words": 0.6,
    "phrases": -0.1,
    "copied": -0.6,
    "other case": -0.5,
    "words given source": 0.1,
    "words given target": 0.1,
    "preferred": 10.0,
}
"""With the weights that tuning starts from. It leaves the last as it is, having learned nothing."""

_SAMPLE = 300
_MOST_SAMPLED = 30_000
_CONSIDERED = 40
"""For each span."""
_TRUSTED = 20
"""The most that the trained corpus counts for, against `_LESSON` for each learned occurrence."""
_LESSON = 8
_USUAL_TURNS = np.array([0.7, 0.12, 0.18])


class Options(NamedTuple):
    """A row for each translation of a span."""

    span: Indices
    words: Indices
    """Numbers of `tokens`, filled up with 0."""
    features: Scores
    turns: Scores
    """The log-probability of each way to arrive at the phrase, and to leave it."""
    tokens: list[str]
    numbers: Indices
    """What the language model calls each of `tokens`."""
    between: Table
    """The lexicon of the source's tokens by `tokens`."""


def options_for(text: str, lessons: Lessons, dictionary: Mapping[str, list[str]]) -> Options:
    source, vocabulary = source_tokens(text), Extension(lessons.target_words)
    written = written_tokens(text, frozenset())
    seen = _seen(np.array(lessons.source_words.known(source), np.int32), lessons)
    unseen = _unseen(text, seen, vocabulary, dictionary)
    span, rows, features, turns = _Rows._make(map(np.concatenate, zip(seen, unseen, strict=True)))

    numbers, words = np.unique(np.append(BOUNDARY, rows), return_inverse=True)
    words = words[1:].reshape(rows.shape).astype(np.int32)
    tokens = [vocabulary.token(number) for number in numbers.tolist()]
    between = lessons.between(source, [plain(token) for token in tokens])
    lexical = np.zeros((len(span), 3))
    _lexical_weights(span, words, between, lexical)
    lexical[len(seen.span) :, :2] = 0

    capitals = np.cumsum([0, *(token != token.lower() for token in written)])
    start = span // LONGEST
    has_capital = capitals[start + span % LONGEST + 1] > capitals[start]
    gets_capital = np.array([token != token.lower() for token in tokens])[words].any(axis=1)
    copied = np.arange(len(span)) >= len(seen.span)
    counted = (words > 0).sum(axis=1), np.ones(len(span)), copied, has_capital != gets_capital
    features = np.column_stack([features, *counted, lexical]).astype(float, copy=False)
    return Options(span, words, features, np.log(turns), tokens, numbers.astype(np.int32), between)


class _Rows(NamedTuple):
    span: Indices
    words: Indices
    features: Scores
    """The first three."""
    turns: Scores


def _seen(source: Indices, lessons: Lessons) -> _Rows:
    most = max(min(_SAMPLE, _MOST_SAMPLED // len(source)), 10)
    corpora = lessons.model.corpus, lessons.corpus
    trained, learned = (extract(corpus, source, most) for corpus in corpora)
    found = Found._make(map(np.concatenate, zip(trained.found, learned.found, strict=True)))
    _, first, option = np.unique(found.key, return_index=True, return_inverse=True)
    span, split = found.span[first], len(trained.found.key)
    old = np.bincount(option[:split], minlength=len(first))
    new = np.bincount(option[split:], minlength=len(first)) * _LESSON

    trust = np.minimum(trained.sampled, _TRUSTED)[span]
    sampled = np.maximum(trained.sampled, 1)[span]
    direct = (old / sampled * trust + new) / (trust + learned.sampled[span] * _LESSON)
    order = np.lexsort((first, -direct, span))
    kept = order[np.arange(len(order)) - np.searchsorted(span[order], span[order]) < _CONSIDERED]

    words = found.words[first[kept]]
    together = (old * trained.occurrences[span] / sampled + new)[kept]
    apart = target_counts(corpora[0], words) + target_counts(corpora[1], words) * _LESSON
    inverse = np.minimum(together / apart, 1)
    features = np.column_stack([np.log(direct[kept]), np.log(inverse), 1 / (old + new)[kept]])
    cells = (option[:, None] * 2 + [0, 1]) * 3 + found.turns
    turns = np.bincount(cells.ravel(), minlength=6 * len(first)).reshape(-1, 2, 3)[kept]
    turns = (turns + _USUAL_TURNS) / (turns.sum(axis=2, keepdims=True) + 1)
    return _Rows(span[kept], words, features, turns)


def _unseen(
    text: str, seen: _Rows, vocabulary: Extension, dictionary: Mapping[str, list[str]]
) -> _Rows:
    """A word with no translation takes the dictionary's (FALCON 3.3), or else stays as it is.

    One that the corpus has only once or twice may stay too, as may numbers and signs.
    """
    alone = seen.span % LONGEST == 0
    evidence = np.zeros(len(tokens := joined_tokens(text)))
    np.maximum.at(evidence, seen.span[alone] // LONGEST, 1 / seen.features[alone, 2])
    spans, rows = [], []
    for place, (token, word) in enumerate(zip(tokens, bare_tokens(text), strict=True)):
        if evidence[place] > 2 and word.isalpha():
            continue
        entries = [] if evidence[place] else dictionary.get(word.lower(), [])
        for phrase in [joined_tokens(entry)[:LONGEST] for entry in entries] or [[token]]:
            spans.append(place * LONGEST)
            rows.append([*map(vocabulary.add, phrase), *[BOUNDARY] * (LONGEST - len(phrase))])
    return _Rows(
        np.array(spans, np.int32),
        np.array(rows, np.int32).reshape(-1, LONGEST),
        np.zeros((len(spans), 3)),
        np.broadcast_to(_USUAL_TURNS, (len(spans), 2, 3)),
    )


@compiled()
def _lexical_weights(span: Indices, words: Indices, between: Table, weights: Scores) -> None:
    """How well each word of either side is accounted for by its likeliest partner in the other.

    The third weight is for words that the translator has come to prefer.
    """
    for option in range(len(span)):
        start = span[option] // LONGEST
        end = start + span[option] % LONGEST + 1
        for word in words[option]:
            best = 1e-4 if word else 1.0
            for place in range(start, end):
                best = max(best, between[place, word, 0])
            weights[option, 0] += np.log(best)
        for place in range(start, end):
            best, learned = 1e-4, 0.0
            for word in words[option]:
                best = max(best, between[place, word, 1])
                learned = max(learned, between[place, word, 3])
            weights[option, 1] += np.log(best)
            weights[option, 2] += learned

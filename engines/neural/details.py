"""Confidence and alignment for the words of a suggestion."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ...texts.words import word_spans
from ..interface import Suggestion
from .sentence import Sentence
from .source import Span
from .vocabulary import Tokens


class Step(NamedTuple):
    """One token of a suggestion."""

    sentence: Sentence
    path: Tokens
    """Up to and with the token."""
    letters: int
    """How many letters the token adds to the suggestion."""
    end: int
    """Where they end in it."""


def with_details(text: str, steps: tuple[Step, ...]) -> Suggestion:
    confidence, alignment = [], []
    for start, end in word_spans(text):
        own = [
            step
            for step in steps
            if step.end - step.letters < end
            and (step.end > start or step.end == start + step.letters)
        ]
        confidence.append(float(np.prod([_probability(step) for step in own])))
        alignment.append(source_word([step for step in own if step.letters]))
    return Suggestion(text, tuple(confidence), tuple(alignment))


def _probability(step: Step) -> float:
    """How likely the token is among those that agree with what was there before it."""
    sentence, token = step.sentence, step.path[-1]
    piece = sentence.vocabulary.pieces[token]
    if not piece or len(step.path) > sentence.longest:
        return 1.0
    scores = sentence.scores(step.path[:-1], ())
    given = piece[: len(piece) - step.letters]
    if not given:
        return min(1.0, float(np.exp(scores[token])))
    tokens, penalties = sentence.vocabulary.starting_with(given)
    return 1 / float(np.exp(np.minimum(scores[tokens] + penalties - scores[token], 50)).sum())


def source_word(steps: list[Step]) -> Span | None:
    """The source word that the decoder attends to most on reading the word's tokens."""
    sentence = steps[0].sentence
    spans, pieces = sentence.source.spans, sentence.vocabulary.pieces
    # A comma or a full stop looks to the source's own, which may close quite another word.
    steps = [step for step in steps if any(map(str.isalnum, pieces[step.path[-1]]))] or steps
    states = [
        sentence.decoding().state(step.path) for step in steps if len(step.path) <= sentence.longest
    ]
    if not states:
        return None
    attention = np.sum([state.attention[-1 - len(spans) : -1] for state in states], axis=0)
    by_word = defaultdict[Span, float](float)
    for span, weight in zip(spans, attention.tolist(), strict=True):
        by_word[span] += weight
    return max(by_word, key=by_word.__getitem__)

"""What the model makes of any translation: how likely it is, and what each word translates."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from ..revising.phrasing import Word
from .details import Step, source_word
from .predictor import NeuralPredictor
from .source import Span
from .vocabulary import SPACE


def likelihood(predictor: NeuralPredictor, text: str) -> float:
    """The log-probability that a translation begins with these whole words."""
    return sum(
        sentence.likelihood(sentence.root, path[len(sentence.root) :])
        for sentence, path in predictor.paths(text)
    )


def read_words(predictor: NeuralPredictor, text: str, spans: Sequence[Span]) -> list[Word]:
    steps, scores, spelled, owners = [], [], "", []
    for sentence, path in predictor.paths(text):
        path = path[: sentence.longest]
        # Read in one pass, every token's score is then at hand.
        sentence.likelihood(sentence.root, path[len(sentence.root) :])
        for end in range(len(sentence.root), len(path)):
            letters = sentence.vocabulary.pieces[path[end]].replace(SPACE, " ")
            spelled, owners = spelled + letters, owners + [len(steps)] * len(letters)
            steps.append(Step(sentence, path[: end + 1], len(letters), len(spelled)))
            scores.append(sentence.likelihood(path[:end], path[end : end + 1]))

    # The model's letters are not always the text's.
    step_at = np.full(len(text), -1)
    for run in Levenshtein.opcodes(spelled, text):
        if run.tag in ("equal", "replace"):
            step_at[run.dest_start : run.dest_end] = owners[run.src_start : run.src_end]
    words = []
    for start, end in spans:
        own = sorted(set(step_at[start:end].tolist()) - {-1})
        source = source_word([steps[number] for number in own]) if own else None
        words.append(Word((start, end), source, float(np.exp(sum(scores[n] for n in own)))))
    return words

"""aligned.txt is model-written and model-labelled. `chat/1,2` translates source word 1 or 2."""

from functools import cache
from pathlib import Path

from tests.studies import T5
from tprlab import engines
from tprlab.texts.words import word_spans


def test_words_are_aligned_as_labelled():
    load = cache(lambda language: engines.load(T5, source="en", target=language))
    right, wrong = [], []
    for line in Path(__file__).with_name("aligned.txt").read_text(encoding="utf-8").splitlines():
        language, source, labelled = line.split(" | ")
        words = [word.partition("/") for word in labelled.split()]
        target = " ".join(word for word, _, _ in words)
        # Having learned a translation, the engine suggests it.
        engine = load(language).fork()
        engine.learn(source, target)
        (suggestion,) = engine.open(source).suggest("", details=True)
        if suggestion.text != target:
            continue
        for (word, _, labels), span in zip(words, suggestion.alignment, strict=True):
            if labels:
                agrees = str(word_spans(source).index(span)) in labels.split(",")
                (right if agrees else wrong).append((word, source[slice(*span)]))
    assert len(right) > 400
    assert len(wrong) < 0.035 * len(right), wrong

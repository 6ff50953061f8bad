import json
from pathlib import Path

import numpy as np
import pytest
from scipy.special import log_softmax

from tests.engines.neural.tiny_models import NAMES, SOURCE, TARGET
from tprlab.engines.neural.decoding import Decoding
from tprlab.engines.neural.source import read_source


def start(engine):
    """A fresh decoding of `SOURCE`, the source's tokens and those of `TARGET`."""
    tokenizer = engine._tokenizer
    (source,) = read_source(SOURCE, tokenizer.source)
    target = tokenizer.before_target + tokenizer.target.encode(tokenizer.target.normalise(TARGET))
    return Decoding(engine._network, tokenizer, None, source.tokens), source.tokens, target


@pytest.mark.parametrize("name", NAMES)
def test_tokens_and_scores_are_those_of_transformers(tiny, name):
    recorded = json.loads((Path(__file__).parent / "recorded" / f"{name}.json").read_text())
    engine = tiny(name)
    decoding, source, target = start(engine)
    tokenizer = engine._tokenizer
    assert [*tokenizer.before_source, *source, tokenizer.source.end] == recorded["source"]
    assert list(target) == recorded["target"]

    logits = engine._network.logits(np.array([state.hidden for state in decoding.states(target)]))
    scores = log_softmax(logits, axis=1)
    errors = np.abs(
        np.take_along_axis(scores, np.array(recorded["likeliest"]), 1) - recorded["scores"]
    )
    # Rounding to int8 alone moves these scores by 0.01 to 0.03 on average.
    assert errors.mean() < 0.04
    assert errors.max() < 0.2


@pytest.mark.parametrize("name", [*NAMES, "t5-small"])
def test_a_token_has_the_same_bits_however_it_is_batched(tiny, t5, name):
    engine = t5 if name == "t5-small" else tiny(name)
    together, _, target = start(engine)
    target *= 3
    expected = np.array([state.hidden for state in together.states(target)])
    for size in (1, 2, 3, 7):
        decoding, *_ = start(engine)
        for length in range(1, len(target), size):
            decoding.states((*target[:length], 5, 6))
            decoding.states(target[: length + size])
        assert np.array_equal([state.hidden for state in decoding.states(target)], expected)


@pytest.mark.parametrize("name", ["marian", "t5-small"])
def test_scores_have_the_same_bits_with_and_without_a_draft(tiny, t5, name):
    engine = t5 if name == "t5-small" else tiny(name)
    alone, _, target = start(engine)
    drafted, *_ = start(engine)
    for length in range(1, len(target)):
        with_draft = drafted.scores(target[:length], target[length:][: length % 7])
        assert np.array_equal(with_draft, alone.scores(target[:length]))

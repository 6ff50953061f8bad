import json
from pathlib import Path

import numpy as np
import pytest

from tests.engines.neural.tiny_models import NAMES, SOURCE, TARGET
from tprlab import engines
from tprlab.engines.neural import cache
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

    scores = np.array([engine._network.score(state.hidden) for state in decoding.states(target)])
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


def test_weights_for_processors_without_vnni_give_the_same_bits(tiny, monkeypatch):
    usual, _, target = start(tiny("marian"))
    monkeypatch.setattr(cache, "signed_products_are_exact", lambda: False)
    unsigned, *_ = start(tiny("marian"))
    assert np.array_equal(unsigned.scores(target), usual.scores(target))


def test_more_threads_give_the_same_bits(t5):
    alone, _, target = start(t5)
    threaded, *_ = start(
        engines.load("neural:google-t5/t5-small", source="en", target="fr", threads=2)
    )
    assert np.array_equal(threaded.scores(target), alone.scores(target))

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.scripted import ScriptedPredictor
from tprlab.analysis.emulation.active import check_words, sentence_confidence
from tprlab.analysis.emulation.strokes import word_strokes

TARGET = "le petit chat dort ici"


@pytest.mark.parametrize(
    ("translations", "doubtful", "expected"),
    [
        pytest.param(["un petit chien dort ici"], [], ("un petit chien dort ici", 0), id="unseen"),
        pytest.param([TARGET], ["chat", "ici"], (TARGET, 0), id="doubtful but right"),
        pytest.param(
            ["un petit chien dort", "un petit chat mange ici"],
            ["chien"],
            ("un petit chat mange ici", 1),
            id="the engine goes on from a text that is partly wrong",
        ),
        pytest.param(
            ["oh le petit chien dort ici", "oh le petit chat dort ici"],
            ["chien"],
            ("oh le petit chat dort ici", 1),
            id="an unseen extra word does not shift the rest",
        ),
        pytest.param(["le chat dort ici", TARGET], ["chat"], (TARGET, 1), id="a word is missing"),
        pytest.param([f"{TARGET} et là"], ["et"], (TARGET, 1), id="surplus"),
        pytest.param(["le petit chat"], ["chat"], (TARGET, 2), id="seen to end early"),
        pytest.param(["le petit chat"], [], ("le petit chat", 0), id="ends early unseen"),
    ],
)
def test_only_doubtful_words_are_corrected(translations, doubtful, expected):
    predictor = ScriptedPredictor(translations, doubtful=doubtful)
    assert check_words(predictor, TARGET, 0.5) == expected


WORDS = st.lists(st.sampled_from(["a", "b", "ab"]), min_size=1, max_size=5).map(" ".join)
UNSPACED = st.text("猫病了", min_size=1, max_size=5)


@given(st.lists(WORDS, min_size=1, max_size=6) | st.lists(UNSPACED, min_size=1, max_size=6))
def test_the_thresholds_run_from_the_mt_to_passive_interaction(texts):
    target, *translations = texts
    predictor = ScriptedPredictor(translations)
    assert check_words(predictor, target, 0) == ([*translations, ""][0], 0)
    assert check_words(predictor, target, 1) == (target, word_strokes(predictor, target).keys)


def test_a_sentence_has_the_geometric_mean_of_its_words():
    predictor = ScriptedPredictor(["a b"], doubtful=["b"])
    assert sentence_confidence(predictor) == ("a b", pytest.approx(0.3))
    assert sentence_confidence(ScriptedPredictor([])) == ("", 0)

"""`Predictor.toward` may save work, but no typist may come to another result by it."""

import pytest

from tests.engines.neural import tiny_models
from tests.studies import T5
from tprlab import engines
from tprlab.analysis.emulation import strokes
from tprlab.analysis.emulation.plan import sweep
from tprlab.engines.neural.predictor import NeuralPredictor
from tprlab.study.typist import ideal_actions

DISPLAYS = [
    *sweep(["ghost", "dropdown", "inline", "aitp"], [2], [3], "accepts").values(),
    *sweep(["floating"], ["all"], [], "selects").values(),
]
PAIRS = [
    ("The cat is sick.", "Le chat est malade."),
    ("The cat is sick.", "Le chat, lui, est mal"),
    ("He said: “The water is cold!”", "Il a dit\u00a0: «\u00a0L’eau est glacée\u202f!\u00a0»"),
    ("It rains. We stay at home.", "Comme il  pleut, 😀 nous restons.\nChez nous."),
]


def everything(engine, source, target):
    predictor = engine.open(source)
    return [
        *(list(ideal_actions(target, condition, "", predictor)) for condition in DISPLAYS),
        *(strokes.word_strokes(predictor, target, rejections) for rejections in (0, 2)),
        strokes.words_predicted(predictor, target),
        strokes.letters_predicted(predictor, target),
    ]


def assert_same(monkeypatch, engine, source, target):
    quick = everything(engine, source, target)
    monkeypatch.setattr(NeuralPredictor, "toward", engines.Predictor.toward)
    assert quick == everything(engine, source, target)


@pytest.fixture(scope="module")
def t5():
    return engines.load(T5, source="en", target="fr")


@pytest.mark.parametrize(("source", "target"), PAIRS)
def test_the_typists_do_the_same(monkeypatch, t5, source, target):
    assert_same(monkeypatch, t5, source, target)


def test_they_do_in_chinese_with_an_engine_that_has_learned(monkeypatch, tmp_path):
    monkeypatch.setenv("TPRLAB_CACHE", str(tmp_path / "cache"))
    folder = tiny_models.build("nllb", tmp_path / "nllb")
    engine = engines.load(f"neural:{folder}", source="en", target="zh")
    engine.learn("The cat is sick.", "猫病了，很好。")
    assert_same(monkeypatch, engine, "The cat is sick.", "猫病了，猫很好。")


def test_a_suggestion_is_broken_off_where_it_departs(t5):
    knowing = t5.open("The cat is sick.").toward("Le chien est malade.")
    assert knowing.suggest("")[0].text == "Le chat"

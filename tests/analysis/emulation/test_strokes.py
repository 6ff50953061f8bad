import pytest

from tests.scripted import ScriptedPredictor
from tprlab.analysis.emulation.strokes import (
    character_strokes,
    letters_predicted,
    word_strokes,
    words_predicted,
)

# Each predictor goes on with the first of its translations that starts as the typed text does.
ONE = ["a b c"]


@pytest.mark.parametrize(
    ("translations", "target", "keys", "mouse_actions"),
    [
        pytest.param([], "ab c", 4, 1, id="no suggestions: type all, confirm"),
        pytest.param(ONE, "a b c", 0, 1, id="right: confirm"),
        pytest.param(ONE, "a b", 1, 2, id="surplus: jump, cut, confirm"),
        pytest.param(["a b c", "a xy z"], "a x", 2, 2, id="the caret is already at the cut"),
        pytest.param(["a b c", "x b c"], "x b c", 1, 1, id="the caret starts at the start"),
        pytest.param(ONE, "a b c d", 2, 2, id="too short"),
    ],
)
def test_character_strokes(translations, target, keys, mouse_actions):
    assert character_strokes(ScriptedPredictor(translations), target) == (keys, mouse_actions)


@pytest.mark.parametrize(
    ("translations", "target", "rejections", "expected"),
    [
        pytest.param([], "ab c", 1, (2, 0), id="no suggestions"),
        pytest.param(ONE, "a b c", 1, (0, 0), id="right"),
        pytest.param(ONE, "a b", 1, (1, 0), id="surplus"),
        pytest.param(ONE, "a\u00a0b  c", 0, (0, 0), id="white space is no word"),
        pytest.param(["a b c", "a x c"], "a x c", 0, (1, 0), id="typed"),
        pytest.param(["a b c", "a x c"], "a x c", 1, (0, 1), id="rejected"),
        pytest.param(["a b c", "a y c", "a x c"], "a x c", 1, (1, 1), id="rejected in vain"),
        pytest.param(["a b c", "a y c", "a x c"], "a x c", 2, (0, 2), id="rejected twice"),
        pytest.param(["b b", "a b", "a c"], "a c", 1, (0, 2), id="rejected in two places"),
        pytest.param(["黑猫病了", "白猫病了"], "白猫病了", 0, (1, 0), id="unspaced"),
    ],
)
def test_word_strokes(translations, target, rejections, expected):
    assert word_strokes(ScriptedPredictor(translations), target, rejections) == expected


def test_prediction_accuracy():
    predictor = ScriptedPredictor(["Le chat dort.", "Le chien mange."])
    # Missed are "chien", and "dort." after it. Of the letters: "i", and all five of "dort.".
    assert words_predicted(predictor, "Le chien dort.") == 1
    assert letters_predicted(predictor, "Le chien dort.") == 14 - 6

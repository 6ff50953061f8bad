import pytest

from tprlab.texts.languages import is_right_to_left, matching_languages


@pytest.mark.parametrize(
    ("wanted", "available", "matches"),
    [
        ("en", [], []),
        ("en", ["fr", "EN_us"], ["EN_us"]),
        ("en", ["en-US", "en"], ["en"]),
        ("en", ["en-US", "en-GB"], ["en-US", "en-GB"]),
        ("pt-BR", ["pt"], ["pt"]),
        ("pt-BR", ["pt-PT"], []),
        ("zh-CN", ["zh-Hant", "zh-TW", "zh-Hans"], ["zh-Hans"]),
    ],
)
def test_matching_languages(wanted, available, matches):
    assert matching_languages(wanted, available) == matches


def test_direction_goes_by_the_script_or_else_by_the_language():
    assert all(map(is_right_to_left, ["he", "heb", "fas", "ar-EG", "ku-Arab", "urd_Arab"]))
    assert not any(map(is_right_to_left, ["en", "ku", "sd-Deva", "ar-Latn", "de-CH-1996"]))

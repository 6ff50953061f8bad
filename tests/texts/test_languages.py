import pytest

from tprlab.texts.languages import matching_languages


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

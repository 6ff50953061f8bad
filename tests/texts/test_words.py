import pytest

from tprlab.texts.words import (
    base_language,
    count_words,
    first_words,
    is_unspaced,
    splits_word,
    word_spans,
)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", []),
        (" \t\n", []),
        (" The cat,  it's ill.", ["The", "cat,", "it's", "ill."]),
        ("猫が病気。", ["猫", "が", "病", "気", "。"]),
        ("我用iPhone 15了", ["我", "用", "iPhone", "15", "了"]),
        ("고양이가 아프다", ["고양이가", "아프다"]),
        ("القطة مريضة", ["القطة", "مريضة"]),
        ("\u200b", []),
        ("a \u200b b \u200f\u2060", ["a", "b"]),
        ("\u200ea\u200bb co\u00adop", ["\u200ea\u200bb", "co\u00adop"]),
        ("猫\u200b病\u200b", ["猫", "病"]),
        ("ที่นี่", ["ที่", "นี่"]),
    ],
)
def test_words(text, words):
    assert [text[start:end] for start, end in word_spans(text)] == words
    assert count_words(text) == len(words)


@pytest.mark.parametrize(
    ("text", "count", "start"),
    [("", 1, ""), ("a b", 0, ""), (" a b c", 2, " a b"), ("a b ", 5, "a b"), ("猫病了", 2, "猫病")],
)
def test_first_words(text, count, start):
    assert first_words(text, count) == start


@pytest.mark.parametrize(
    ("marked", "inside"),
    [
        ("|", False),
        ("|cat", False),
        ("cat|", False),
        ("cat|,", False),
        ("the |cat", False),
        ("猫|病", False),
        ("the|saurus", True),
        ("e|\u0301", True),
    ],
)
def test_splits_word(marked, inside):
    assert splits_word(marked.replace("|", ""), marked.index("|")) is inside


@pytest.mark.parametrize(
    ("code", "base", "unspaced"),
    [("zh-CN", "zh", True), ("PT_br", "pt", False), ("ko", "ko", False)],
)
def test_languages(code, base, unspaced):
    assert (base_language(code), is_unspaced(code)) == (base, unspaced)


def test_three_letter_codes_are_unspaced_too():
    assert [is_unspaced(code) for code in ("zho", "jpn_Jpan", "deu")] == [True, True, False]

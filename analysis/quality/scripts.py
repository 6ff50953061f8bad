"""The script that texts are written in, which decides how a metric cuts them into words."""

from collections.abc import Iterable
from enum import Enum, auto

import regex

from ...texts.words import base_language, count_words, is_unspaced

_HAN = regex.compile(r"\p{Han}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_HANGUL = regex.compile(r"\p{Hangul}")
_SAMPLE_TEXTS = 200
_SAMPLE_CHARACTERS = 500


class Script(Enum):
    SPACED = auto()
    CHINESE = auto()
    JAPANESE = auto()
    KOREAN = auto()
    OTHER_UNSPACED = auto()


_SCRIPTS = {
    "ja": Script.JAPANESE,
    "ko": Script.KOREAN,
    "yue": Script.CHINESE,
    "zh": Script.CHINESE,
}


def script_of(language: str | None, references: Iterable[str]) -> Script:
    """By the language's code. Without a two-letter code, as in many logs, the texts decide."""
    code = base_language(language.strip()) if isinstance(language, str) else ""
    if code in _SCRIPTS:
        return _SCRIPTS[code]
    if is_unspaced(code):
        return Script.OTHER_UNSPACED
    if len(code) == 2:
        return Script.SPACED
    # Sorted, so that the order of the rows has no say.
    texts = sorted(set(references))
    sample = texts[:: len(texts) // _SAMPLE_TEXTS + 1]
    return _script_seen(" ".join(text[:_SAMPLE_CHARACTERS] for text in sample))


def _script_seen(text: str) -> Script:
    words = count_words(text)
    # Chinese that is already cut into words has under two characters a word, and stays as it is.
    if words <= 2 * len(text.split()):
        return Script.KOREAN if len(_HANGUL.findall(text)) > words else Script.SPACED
    han, kana = len(_HAN.findall(text)), len(_KANA.findall(text))
    if han + kana < words / 2:
        return Script.OTHER_UNSPACED
    return Script.JAPANESE if kana > han / 10 else Script.CHINESE

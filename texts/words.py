"""What counts as a word, for engines, offers and measures alike."""

import re

import regex

_UNSPACED_LANGUAGES = frozenset(
    {"bo", "dz", "ja", "km", "lo", "my", "th", "zh"}
    | {"bod", "cmn", "dzo", "jpn", "khm", "lao", "mya", "tha", "yue", "zho"}
)
UNSPACED = (
    r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
    r"\u3001-\u303f\u30fc\uff01-\uff0f\uff1a-\uff1f"
)
INVISIBLE = r"\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
"""Soft hyphens, zero-width spaces and joiners, and marks of direction."""
_WORD = regex.compile(rf"[{UNSPACED}]\p{{M}}*|[{INVISIBLE}]*+(*SKIP)[^\s{UNSPACED}]+")
_MAYBE_UNSPACED = re.compile(rf"[\x1c-\x1f\u0e00-\u1dff\u2e80-\U0010ffff{INVISIBLE}]")
"""Without these, `str.split` finds the same words, many times as fast."""
_TOKEN = regex.compile(r"\w+(?:(?:[-'’]|(?<=\d)[.,:](?=\d))\w+)*|\X")
_INSIDE_WORD = regex.compile(rf"(?<=[^\W{UNSPACED}])[^\W{UNSPACED}]|\p{{M}}")


def base_language(code: str) -> str:
    """`zh` for `zh-CN`, `pt` for `PT_br`."""
    return code.replace("_", "-").split("-")[0].lower()


def is_unspaced(language: str) -> bool:
    """Whether the language is written without spaces, so that its words are its characters."""
    return base_language(language) in _UNSPACED_LANGUAGES


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends.

    Words are parted by white space and keep their punctuation. In a script written without
    spaces, each character is a word. Invisible characters alone are none.
    """
    return [match.span() for match in _WORD.finditer(text)]


def token_spans(text: str) -> list[tuple[int, int]]:
    """Words, and each punctuation mark apart."""
    return [
        match.span()
        for start, end in word_spans(text)
        for match in _TOKEN.finditer(text, start, end)
    ]


def split_words(text: str) -> list[str]:
    return _WORD.findall(text) if _MAYBE_UNSPACED.search(text) else text.split()


def count_words(text: str) -> int:
    return len(split_words(text))


def first_words(text: str, count: int) -> str:
    """The text up to the end of its `count`th word, with any space before the first."""
    spans = word_spans(text)[:count]
    return text[: spans[-1][1]] if spans else ""


def splits_word(text: str, offset: int) -> bool:
    """Whether `offset` falls between two letters of a word: true in "the|saurus", not "cat|,"."""
    return _INSIDE_WORD.match(text, offset) is not None

"""The tokens that corrections are made of, and putting them back into a text."""

from collections.abc import Iterable, Sequence

import regex

from ...texts.words import UNSPACED

Tokens = tuple[str, ...]

# Punctuation keeps its spaces, so that typography can be corrected too. The plain space between two
# words goes without saying.
_LETTER = rf"[^\W{UNSPACED}]"
_TOKEN = regex.compile(
    rf"{_LETTER}+|\s*[^\w\s]\p{{M}}*\s*|\S\p{{M}}*|(?!(?<={_LETTER}) {_LETTER})\s+"
)
_BETWEEN_WORDS = regex.compile(rf"(?<={_LETTER})\0(?={_LETTER})")


def tokens_of(text: str) -> Tokens:
    return tuple(_TOKEN.findall(text))


def joined_text(parts: Iterable[str]) -> str:
    return _BETWEEN_WORDS.sub(" ", "\0".join(filter(None, parts))).replace("\0", "")


def spliced(text: str, changes: Sequence[tuple[int, int, Tokens]]) -> str:
    """The text with each range of tokens replaced, and all else exactly as it was."""
    spans = [match.span() for match in _TOKEN.finditer(text)]
    parts, done = [], 0
    for start, end, new in [*sorted(changes), (len(spans), len(spans), ())]:
        parts += [text[spans[done][0] : spans[start - 1][1]] if start > done else "", *new]
        done = end
    return joined_text(parts).strip() if changes else text

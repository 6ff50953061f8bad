"""Text as tokens, and back again.

A token is a run of letters and digits, or one other character. Those others carry `JOIN` on each
side where no space stood, so that "(a)" and "( a )" stay apart while "a" is the same word in both.
"""

from functools import lru_cache

import regex

from ...texts.sentences import sentence_spans
from ...texts.words import UNSPACED

JOIN = "\ufdd0"

_HARD_SPACES = "\u00a0\u202f"
_CHUNK = regex.compile(rf"(?:[^\s{JOIN}]|[{_HARD_SPACES}])+")
_LETTERS = regex.compile(rf"[^\W{UNSPACED}]+")
_TOKEN = regex.compile(rf"{_LETTERS.pattern}|[^\s{JOIN}]\p{{M}}*|[{_HARD_SPACES}]")
_IS_UNSPACED = regex.compile(rf"[{UNSPACED}]")
_OPENING = regex.compile(r"[\p{Ps}¿¡«“‘]")
_CLOSING = regex.compile(r"[\p{Pe}\p{Terminal_Punctuation}…»”’%]")
_AT_SENTENCE_START = regex.compile(r"(?r)(?:\A|\p{Sentence_Terminal}\W*\s|\n)\W*\Z")


def bare_tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def token_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _TOKEN.finditer(text)]


def joined_tokens(text: str) -> list[str]:
    tokens = [token for chunk in _CHUNK.findall(text) for token in _chunk_tokens(chunk)]
    # A Chinese character is the same token at either end of a text as in its middle.
    if tokens and _IS_UNSPACED.match(tokens[0]):
        tokens[0] = JOIN + tokens[0]
    if tokens and _IS_UNSPACED.match(bare(tokens[-1])):
        tokens[-1] = tokens[-1].rstrip(JOIN) + JOIN
    return tokens


@lru_cache(maxsize=100_000)
def _chunk_tokens(chunk: str) -> tuple[str, ...]:
    padded = [" ", *_TOKEN.findall(chunk), " "]
    return tuple(
        token if is_word(token) else _join(before) + token + _join(after)
        for before, token, after in zip(padded, padded[1:], padded[2:], strict=False)
    )


def _join(neighbour: str) -> str:
    return "" if neighbour.isspace() else JOIN


def bare(token: str) -> str:
    return token.strip(JOIN)


def is_word(token: str) -> bool:
    """Whether more letters could be typed on to the token."""
    return _LETTERS.match(token) is not None


def usually_joined(token: str) -> str:
    """A token whose neighbours are not known, with the joins that most languages give it."""
    if _IS_UNSPACED.match(token) or token in _HARD_SPACES:
        return JOIN + token + JOIN
    if _OPENING.fullmatch(token):
        return token + JOIN
    return JOIN + token if _CLOSING.fullmatch(token) else token


def sentence_openers(text: str) -> list[int]:
    """Which of the text's tokens are the first word of a sentence."""
    openers = []
    for start, end in sentence_spans(text):
        if word := _LETTERS.search(text, start, end):
            openers.append(len(_TOKEN.findall(text, 0, word.start())))
    return openers


def opens_sentence(before: str) -> bool:
    """Whether a word that follows this text is the first of a sentence."""
    before = before[-40:]
    if not (ending := _AT_SENTENCE_START.search(before)):
        return False
    return sentence_spans(before + "A")[-1][0] >= ending.start()


def capitalised(word: str) -> str:
    """A word that has a capital somewhere, as "iPad" does, is left as it is."""
    return word[:1].title() + word[1:] if word.islower() else word

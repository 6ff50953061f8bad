"""Finding a phrase in a text, whatever its letter case and its endings."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import regex
import Stemmer  # pyright: ignore[reportMissingImports]
from rapidfuzz.distance import LCSseq, Prefix

from .words import UNSPACED, base_language

Span = tuple[int, int]

# Hyphens and apostrophes only part words: "pare-feu" is "pare feu", and "l'air" has "air".
_TOKEN = regex.compile(
    rf"[{UNSPACED}]\p{{M}}*|(?:[^\W{UNSPACED}]|[\u200c\u200d])+|[^\s\-‐‑'’\u00ad\u200b-\u200f]"
)
_STEMMERS = {"nb": "no", "nn": "no"}
_PLURALS = ("s", "es", "x")
_ROMANCE = frozenset({"ca", "es", "fr", "it", "pt"})
_GENDER_AND_NUMBER = regex.compile(r"(?:\w?[aeio])?[sx]?|ux|ns|oes")


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokens(text: str) -> list[Token]:
    """Runs of letters and digits, and each mark of punctuation alone."""
    return [Token(match[0], *match.span()) for match in _TOKEN.finditer(text)]


def token_texts(text: str) -> list[str]:
    return _TOKEN.findall(text)


def folded(word: str) -> str:
    """Without letter case. The four i's of Turkish become one, since case cannot tell them."""
    return unicodedata.normalize("NFC", word.replace("İ", "i").replace("ı", "i").casefold())


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    base = base_language(language)
    try:
        return Stemmer.Stemmer(_STEMMERS.get(base, base)).stemWord
    except KeyError:
        return str


@lru_cache(maxsize=200_000)
def stem(word: str, language: str) -> str:
    """Snowball's, or the word in lower case where there is no stemmer for the language."""
    return folded(_stemmer(language)(unicodedata.normalize("NFC", word).replace("İ", "i").lower()))


def stems_of_forms(word: str, language: str) -> set[str]:
    """The stem of every form of the word. Snowball parts some plurals from their singulars."""
    return {stem(word + ending, language) for ending in ("", *_PLURALS)}


def is_form_of(form: str, word: str, language: str) -> bool:
    """Whether `form` is `word`, perhaps inflected."""
    if word.isupper() and 1 < len(word) <= 4:
        return form in (word, f"{word}s")  # "IT" is not "it".
    ours, theirs = folded(word), folded(form)
    if ours == theirs or (len(ours) > 2 and theirs in (ours + ending for ending in _PLURALS)):
        return True
    # A stem alone would also join "university" to "universe", and "selle" to "sel".
    close = len(ours) - LCSseq.similarity(ours, theirs) <= 2 and len(theirs) >= len(ours) - 1
    if base_language(language) in _ROMANCE and not ours.endswith(("r", "re")):
        # It is no verb, so "rayonnement" is not "rayon", nor "frenado" "freno".
        ours, theirs = (
            regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", w)) for w in (ours, theirs)
        )
        close &= bool(_GENDER_AND_NUMBER.fullmatch(theirs, Prefix.similarity(ours, theirs)))
    return close and stem(form, language) == stem(word, language)


def stands_at(words: Sequence[str], text: Sequence[Token], place: int, language: str) -> bool:
    found = text[place : place + len(words)]
    return len(found) == len(words) > 0 and all(
        is_form_of(token.text, word, language) for token, word in zip(found, words, strict=True)
    )


def find_phrase(phrase: str, text: str, language: str) -> Iterator[Span]:
    words, within = token_texts(phrase), tokens(text)
    for place, token in enumerate(within):
        if stands_at(words, within, place, language):
            yield token.start, within[place + len(words) - 1].end

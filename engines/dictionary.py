"""A bilingual dictionary, and its cleaning after FALCON's deliverable 4.3, section 3.2."""

from pathlib import Path

import regex

from ..texts.cells import LIST_SEPARATORS, listed
from ..texts.files import check_count
from ..texts.terms.glossary import is_forbidden, read_glossary
from ..texts.words import base_language, count_words, is_unspaced
from .pairs import read_pairs

MAX_TRANSLATIONS = 2_000_000

_PLAIN_WORDS = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:[ '’·\-\u200c\u200d][\p{L}\p{M}\p{N}]+)*")
_EAST_ASIAN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")
_EAST_ASIAN_LANGUAGES = frozenset({"ja", "ko", "yue", "zh"})
_FEWEST_BYTES = 3


def read_entries(path: Path, source: str, target: str) -> dict[str, list[str]]:
    """Every headword with its translations, in the file's order and letter case."""
    entries: dict[str, dict[str, None]] = {}
    rows = _rows(path, source, target)
    count = sum(1 + sum(map(cell.count, LIST_SEPARATORS)) for _, cell in rows)
    check_count(path, count, MAX_TRANSLATIONS, "translations")
    for headword, cell in rows:
        for translation in listed(cell):
            entries.setdefault(" ".join(headword.split()), {})[translation] = None
    return {headword: list(translations) for headword, translations in entries.items()}


def read_dictionary(path: Path, source: str, target: str) -> dict[str, list[str]]:
    """The entries that are fit to join training data, or to translate an unknown word."""
    # Where words are counted by characters, the ratio of two lengths says nothing.
    by_length = not is_unspaced(source) and not is_unspaced(target)
    cleaned: dict[str, list[str]] = {}
    for headword, translations in read_entries(path, source, target).items():
        if not _is_clean(headword, source):
            continue
        for translation in translations:
            if not _is_clean(translation, target) or translation.casefold() == headword.casefold():
                continue
            if not by_length or 0.5 <= count_words(headword) / count_words(translation) <= 2:
                cleaned.setdefault(headword, []).append(translation)
    return cleaned


def _rows(path: Path, source: str, target: str) -> list[tuple[str, str]]:
    if path.suffix.lower() != ".tbx":
        return read_pairs(path, source, target, without=is_forbidden)
    terms = read_glossary(path, source=source, target=target)
    return [(term.source, translation) for term in terms for translation in term.approved]


def _is_clean(text: str, language: str) -> bool:
    return (
        len(text.encode()) >= _FEWEST_BYTES
        and bool(_PLAIN_WORDS.fullmatch(text))
        and bool(_EAST_ASIAN.search(text)) == (base_language(language) in _EAST_ASIAN_LANGUAGES)
    )

"""A dictionary as a resource of the black box."""

from collections.abc import Sequence
from pathlib import Path

import regex

from ..dictionary import read_entries
from ..digests import digest_of

_OUTER_PUNCTUATION = regex.compile(r"^\p{P}+|\p{P}+$")


def bare(text: str) -> str:
    return _OUTER_PUNCTUATION.sub("", text)


class Dictionary:
    """It is not cleaned as for training, which would drop "potato", "pomme de terre"."""

    remote = False

    def __init__(self, path: Path, source: str, target: str) -> None:
        entries = read_entries(path, source, target)
        self.identity = f"dictionary:{path.name} entries:{digest_of(entries)[:16]}"
        self._entries: dict[str, list[str]] = {}
        for headword, translations in entries.items():
            self._entries.setdefault(_key(headword), []).extend(translations)

    def look_up(self, texts: Sequence[str]) -> list[list[str]]:
        return [self._entries.get(_key(text), []) for text in texts]


def _key(text: str) -> str:
    return " ".join(bare(text).casefold().replace("’", "'").split()) or text

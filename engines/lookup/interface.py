"""What an engine may offer for look-up. One that does not is asked through its suggestions."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable


@dataclass(frozen=True, slots=True)
class PhraseOptions:
    start: int
    end: int
    """The phrase's place in the source."""
    options: tuple[str, ...]
    """Its translations, best first."""


@runtime_checkable
class HasPhraseOptions(Protocol):
    def phrase_options(self, source: str, count: int) -> list[PhraseOptions]:
        """Phrases in the order of the source, each with up to `count` translations."""
        ...

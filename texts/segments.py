"""A segment as read from a researcher's file."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from .files import unify_newlines


@dataclass(frozen=True, slots=True)
class Segment:
    source: str
    references: tuple[str, ...] = ()
    columns: dict[str, str] = field(default_factory=dict)
    """Every other column by its lower-case name: `mt`, `document`, or the researcher's own."""


Numbered = Iterator[tuple[int, Segment]]
"""Segments, each with the line of its file on which it starts."""


def make_segment(
    source: str, references: Iterable[str] = (), columns: Mapping[str, str] = {}
) -> Segment:
    """A segment with all its text cleaned, and without empty references."""
    return Segment(
        clean_text(source),
        tuple(filter(None, map(clean_text, references))),
        {name: clean_text(value) for name, value in columns.items()},
    )


def clean_text(text: str) -> str:
    """Trimmed and composed (NFC) as keyboards type it, so that equal texts compare equal."""
    # Files that were joined keep their byte-order marks, which cannot be seen or typed.
    # XML can hold a carriage return, which a browser's box would change without an edit.
    return unicodedata.normalize("NFC", unify_newlines(text.replace("\ufeff", ""))).strip()

"""Hypotheses paired with their references: what every metric takes in and how it hands back."""

import unicodedata
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ...texts.errors import InputError

Hypotheses = Iterable[str | None]
References = Iterable[str | Iterable[str | None] | None]


@dataclass(frozen=True)
class Pairs:
    """The rows that can be scored, in NFC, and where they stand among all the rows given."""

    hypotheses: list[str]
    references: list[list[str]]
    positions: list[int]
    index: pd.Index

    def table(self, figures: pd.DataFrame, signature: str) -> pd.DataFrame:
        """The scored rows' figures, spread out so that every row given has one, if only empty."""
        figures = figures.set_axis(self.positions).reindex(range(len(self.index)))
        figures = figures.set_axis(self.index)
        figures.attrs["signature"] = signature
        return figures


def pair_up(hypotheses: Hypotheses, references: References) -> Pairs:
    """Pair by position. A Series of hypotheses lends its index to the result."""
    given = _rows(hypotheses, "hypotheses")
    wanted = _rows(references, "references")
    if len(given) != len(wanted):
        raise InputError(
            f"The number of hypotheses ({len(given)}) differs from the number of entries in "
            f"`references` ({len(wanted)}). Give one entry for each hypothesis: a text, a list "
            "of texts, or None."
        )
    index = hypotheses.index if isinstance(hypotheses, pd.Series) else pd.RangeIndex(len(given))
    pairs = Pairs([], [], [], index)
    for position, (hypothesis, entry) in enumerate(zip(given, wanted, strict=True)):
        text = _text(hypothesis, "hypotheses", position)
        alternatives = _alternatives(entry, position)
        if text is not None and alternatives:
            pairs.hypotheses.append(text)
            pairs.references.append(alternatives)
            pairs.positions.append(position)
    return pairs


def _is_list(value: Any) -> bool:
    # These can be iterated too, but give letters, keys or an arbitrary order.
    misleading = (str, bytes, Mapping, Set, pd.DataFrame)
    return not isinstance(value, misleading) and isinstance(value, Iterable)


def _rows(values: Any, name: str) -> list[Any]:
    if not _is_list(values):
        raise InputError(
            f"`{name}` must be a list with an entry for each segment, not a "
            f"{type(values).__name__}. Write a single text as [text]."
        )
    return list(values)


def _text(value: Any, name: str, position: int) -> str | None:
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if pd.isna(value) is True:
        return None
    raise InputError(
        f"`{name}[{position}]` holds a value of type {type(value).__name__} where a text is due."
    )


def _alternatives(entry: Any, position: int) -> list[str]:
    if not _is_list(entry):
        text = _text(entry, "references", position)
        return [] if text is None else [text]
    texts = [_text(value, "references", position) for value in entry]
    present = [text for text in texts if text is not None]
    # A blank beside a real reference is an unfilled cell. Counted, it would halve the mean length.
    return [text for text in present if text.strip()] or present[:1]

"""What the readers of logs have to work out about changes of text."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from .session import PASTE, Columns

UNTOLD = "\ufffd"
"""Stands for a character that the log does not name."""


def text_array(texts: Sequence[str]) -> pa.Array:
    return pa.array(texts, pa.large_string())


def text_lengths(texts: pa.Array) -> np.ndarray:
    return pc.call_function("utf8_length", [texts]).to_numpy()


def with_counts(edits: Columns) -> Columns:
    """The edits with `insertions` and `deletions`, which are the lengths of their texts."""
    removed, inserted = text_array(edits["removed"]), text_array(edits["inserted"])
    counts = {"insertions": text_lengths(inserted), "deletions": text_lengths(removed)}
    return edits | counts | {"removed": removed, "inserted": inserted}


def from_outside(origins: ArrayLike, inserted: Sequence[str], seen: Iterable[str]) -> np.ndarray:
    """Which edits paste something that is in none of the texts that could be copied in the tool."""
    outside = np.asarray(origins) == PASTE
    pastes = np.flatnonzero(outside).tolist()
    if pastes:
        # The clipboard may change line ends and the spaces around a word.
        known = "".join("".join(seen).split())
        outside[pastes] = ["".join(inserted[row].split()) not in known for row in pastes]
    return outside


def has_wide_characters(text: str) -> bool:
    """Whether Java, .NET and JavaScript count its length otherwise than Python does."""
    return len(text.encode("utf-16-le")) != 2 * len(text)


def code_point_offset(text: str, units: int) -> int:
    """An offset that was counted in UTF-16."""
    return len(text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore"))

"""Columns of text as arrays of code points, for compiled loops."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...texts.words import count_words, splits_word

SPACE, LETTER, MARK, UNSPACED, OTHER = range(1, 6)
"""The kinds of character. Digits are letters; in an unspaced script each character is a word."""


class Texts(NamedTuple):
    codes: np.ndarray
    bounds: np.ndarray
    """Text `n` runs from `bounds[n]` to `bounds[n + 1]`."""
    known: np.ndarray


def encode(texts: pd.Series) -> Texts:
    known = texts.notna().to_numpy().copy()
    column = pa.chunked_array(pa.array(texts.astype("str"))).combine_chunks()
    column = column.cast(pa.large_string()).fill_null("")
    bounds = np.r_[0, np.cumsum(pc.call_function("utf8_length", [column]).to_numpy())]
    whole = pa.LargeListArray.from_arrays(pa.array([0, len(column)]), column)
    joined = pc.call_function("binary_join", [whole, pa.scalar("", pa.large_string())])[0].as_py()
    return Texts(np.frombuffer(bytearray(joined, "utf-32-le"), np.int32), bounds, known)


def first_codes(texts: Texts) -> np.ndarray:
    """0 for an empty text."""
    return np.append(texts.codes, 0)[texts.bounds[:-1]] * (np.diff(texts.bounds) > 0)


def kind_table(*codes: np.ndarray) -> np.ndarray:
    """The kind of each code point that occurs, and 0 for the code 0, which stands for none."""
    present = np.zeros(max(int(each.max(initial=0)) for each in codes) + 1, dtype=bool)
    for each in codes:
        present[each] = True
    table = np.zeros(len(present), dtype=np.uint8)
    table[present] = [_kind(code) for code in np.flatnonzero(present).tolist()]
    return table


@cache
def _kind(code: int) -> int:
    character = chr(code)
    if character.isspace():
        return SPACE
    if splits_word(f" {character}", 1):
        return MARK
    if count_words(character * 2) == 2:
        return UNSPACED
    return LETTER if splits_word(character * 2, 1) else OTHER if code else 0

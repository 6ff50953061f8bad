"""The researcher's own columns are all text, though they may hold numbers."""

from pathlib import Path

import numpy as np
import pandas as pd

from ...texts.errors import InputError
from ..readers.cells import read_numbers

_MINUS = ("-", "−")


def as_numbers(column: pd.Series) -> pd.Series | None:
    """A column as numbers, spelled as a plain table's measures may be, unless it has other text."""
    if column.dtype.kind in "iufb":
        return column.astype(float)
    codes, cells = pd.factorize(column.astype("str").fillna(""))
    # As an answer or a level, it more likely means 0 than that the number is missing.
    if "none" in map(str.casefold, cells):
        return None
    negative = [cell.startswith(_MINUS) and any(map(str.isdigit, cell)) for cell in cells]
    sizes = [cell[minus:] for cell, minus in zip(cells, negative, strict=True)]
    try:
        found = read_numbers(Path(), {"": sizes}, range(len(sizes)), set())[""]
    except InputError:
        return None
    # Signs such as "-" stand for a missing number only beside numbers.
    if any(cells) and np.isnan(found).all():
        return None
    return pd.Series(np.where(negative, -found, found)[codes], column.index)


def odd_cell(column: pd.Series) -> str:
    """A cell that keeps a column from being read as numbers."""
    cells = [cell for cell in column.dropna().astype("str").unique() if cell]
    odd = (cell for cell in cells if as_numbers(pd.Series([cell, "0"])) is None)
    return next(odd, cells[0])[:40]

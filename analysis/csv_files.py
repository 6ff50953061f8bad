"""Tables as CSV files that open safely and legibly in a spreadsheet."""

from pathlib import Path

import pandas as pd

from .codebook import ENTRIES, TEXT, YES_NO

_FORMULA = r"'*(?:[\t\r]|\s*[=+\-@])"
"""Apostrophes are included so that the guard can be told from a text's own, and taken off again."""
_NEGATIVE_NUMBER = r"-[0-9]+(?:\.[0-9]+)?"
_LARGEST_EXACT = 2**53


def write_csv(table: pd.DataFrame, path: Path) -> None:
    written = pd.DataFrame({name: _for_file(table[name]) for name in table})
    written.columns = pd.Index(_guard(table.columns.to_series()))
    # Without the byte-order mark, Excel shows "é" as "Ã©".
    written.to_csv(path, index=False, encoding="utf-8-sig", lineterminator="\r\n")


def read_segments(path: str | Path) -> pd.DataFrame:
    """segments.csv as the very table that `load(...).segments` is."""
    table = pd.read_csv(path, dtype="str", keep_default_na=False, encoding="utf-8-sig")
    table.columns = pd.Index(_unguard(table.columns.to_series()))
    return pd.DataFrame({name: _from_file(table[name], name) for name in table.columns})


def _for_file(column: pd.Series) -> pd.Series:
    if column.dtype == float:
        known = column.dropna()
        whole = ((known % 1 == 0) & (known.abs() < _LARGEST_EXACT)).all()
        return column.astype("Int64") if whole else column
    return column if pd.api.types.is_numeric_dtype(column) else _guard(column.astype("str"))


def _from_file(column: pd.Series, name: str) -> pd.Series:
    unit = ENTRIES[name].unit if name in ENTRIES else TEXT
    if unit == TEXT:
        return _unguard(column)
    if unit == YES_NO:
        return column.str.lower() == "true"
    return column.where(column != "").astype(int if name in ("task", "segment") else float)


def _guard(texts: pd.Series) -> pd.Series:
    """An apostrophe before text that a spreadsheet might run as a formula."""
    risky = texts.str.match(_FORMULA) & ~texts.str.fullmatch(_NEGATIVE_NUMBER)
    return texts.mask(risky, "'" + texts)


def _unguard(texts: pd.Series) -> pd.Series:
    return texts.mask(texts.str.match(f"'{_FORMULA}"), texts.str[1:])

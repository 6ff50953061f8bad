"""Tables whose columns have settled types, whatever rows they happen to hold."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd


def typed_table(rows: Sequence[dict[str, Any]], types: dict[str, Any]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(types)).astype(types)


def plain_records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    """The rows, with None for whatever is missing."""
    return table.astype(object).where(table.notna(), None).to_dict("records")


def rows_where(table: pd.DataFrame, kept: pd.Series | np.ndarray) -> pd.DataFrame:
    """Mostly all are kept, and a copy of hundreds of columns is dear."""
    return table if kept.all() else table.loc[kept]


def blank_texts(table: pd.DataFrame) -> pd.DataFrame:
    """The table with "" for every missing text, since a CSV file cannot tell the two apart."""
    texts = table.select_dtypes(["str", "object"]).columns
    return table.assign(**{name: table[name].astype("str").fillna("") for name in texts})

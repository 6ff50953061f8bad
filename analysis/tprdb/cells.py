"""Lists of ids, strings of edits and whole tables, as the TPR-DB writes them."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from ..csv_files import guard

Groups = pd.Series | np.ndarray

MISSING = "---"
_QUOTED = ["Char", "Edit", "Edit1", "Edit2", "String", "SToken", "TToken", "SGroup", "TGroup"]
_FRACTIONS = ["InEff"]


def joined(texts: pd.Series, groups: Groups, between: str = "_") -> pd.Series:
    """By group, its texts in their order."""
    parts = defaultdict(list)
    for group, text in zip(pd.Series(groups).tolist(), texts.tolist(), strict=True):
        parts[group].append(text)
    index = pd.Index(list(parts), dtype=int)
    return pd.Series([between.join(each) for each in parts.values()], index, dtype="str")


def id_lists(ids: pd.Series, groups: Groups) -> pd.Series:
    """By group, `3+4` for its distinct ids, which may be such lists themselves."""
    table = pd.DataFrame({"group": pd.Series(groups).to_numpy(), "id": ids.to_numpy()})
    table = table.dropna().drop_duplicates()
    table = table.assign(id=table["id"].astype("str").str.split("+")).explode("id")
    table = (
        table.astype({"id": float})
        .astype({"id": int})
        .drop_duplicates()
        .sort_values(["group", "id"])
    )
    return joined(table["id"].astype("str"), table["group"], "+")


def edit_strings(strokes: pd.DataFrame, groups: Groups) -> pd.Series:
    """By group, all that was typed, with what was deleted in brackets."""
    marked = strokes["text"].where(strokes["puts"], "[" + strokes["text"] + "\0")
    return joined(marked, groups, "").str.replace("\0[", "").str.replace("\0", "]")


def as_text(table: pd.DataFrame) -> pd.Series:
    """Each row as a line."""
    cells = [_cells(str(name), column).fillna(MISSING) for name, column in table.items()]
    lines = ["\t".join(row) for row in zip(*(each.tolist() for each in cells), strict=True)]
    return pd.Series(lines, table.index, dtype=object)


def write_table(columns: pd.Index, lines: pd.Series, path: Path) -> None:
    path.write_bytes("".join(f"{line}\n" for line in ("\t".join(columns), *lines)).encode())


def _cells(name: str, column: pd.Series) -> pd.Series:
    if name in _FRACTIONS:
        return column.round(2).astype("str")
    if column.dtype == float:
        return column.round().astype("Int64").astype("str")
    texts = column.astype("str")
    if pd.api.types.is_numeric_dtype(column):
        return texts
    texts = texts.where(texts != "").str.replace(r"[\s\x00-\x1f\x85\u2028\u2029]", "_", regex=True)
    texts = texts.str.replace('"', "'")
    # A lone sign is no formula, and the characters of the keystrokes have to replay.
    texts = texts if name == "Char" else texts.where(texts.str.len() == 1, guard(texts))
    return '"' + texts.fillna(MISSING) + '"' if name in _QUOTED else texts

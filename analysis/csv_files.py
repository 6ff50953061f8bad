"""Tables as CSV files that open safely and legibly in a spreadsheet."""

from contextlib import suppress
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..texts.cells import FORMULA, GUARDED
from ..texts.errors import located
from ..texts.files import MEGABYTE, opened
from .codebook import ENTRIES, TEXT, YES_NO

_SIZE_LIMIT = 1_000 * MEGABYTE
_NEGATIVE_NUMBER = r"-[0-9]+(?:\.[0-9]+)?"
_NEEDS_QUOTES = '[",\r\n]'
_STRING = pa.large_string()


def write_csv(table: pd.DataFrame, path: Path) -> None:
    header = _text_cells(pd.Series(table.columns)).to_pylist()
    lines = [",".join(header)]
    if table.size:
        cells = [_cells(column) for _, column in table.items()]
        rows = pc.call_function("binary_join_element_wise", [*cells, pa.scalar(",", _STRING)])
        lines += rows.to_pylist()
    # Without the byte-order mark, Excel shows "é" as "Ã©".
    path.write_text("\r\n".join(lines) + "\r\n", encoding="utf-8-sig", newline="")


def read_segments(path: str | Path) -> pd.DataFrame:
    """segments.csv as the very table that `load(...).segments` is."""
    path = Path(path).expanduser()
    with opened(path, limit=_SIZE_LIMIT) as file, suppress(ValueError):
        table = pd.read_csv(file, dtype="str", keep_default_na=False, encoding="utf-8-sig")
        table.columns = pd.Index(_unguard(table.columns.to_series()))
        if "excluded" in table:
            return pd.DataFrame({name: _from_file(table[name], name) for name in table.columns})
    problem = "this is not segments.csv as tprlab wrote it. `analysis.load` reads other tables."
    raise located(path, None, problem)


def _cells(column: pd.Series) -> pa.Array:
    """Arrow turns numbers into text many times faster than pandas does."""
    if column.dtype == bool:
        return pa.array(["False", "True"], _STRING).take(column.to_numpy(dtype=int))
    if not pd.api.types.is_numeric_dtype(column):
        return _text_cells(column)
    numbers = pa.array(column, from_pandas=True)
    with suppress(pa.ArrowInvalid):  # Whole numbers are then never written with an exponent.
        numbers = numbers.cast(pa.int64())
    return numbers.cast(_STRING).fill_null("")


def _text_cells(column: pd.Series) -> pa.Array:
    texts = column.astype("str")
    cells = pa.array(texts)
    # Most columns repeat a few plain names.
    special = pc.MatchSubstringOptions(f"^{FORMULA}|{_NEEDS_QUOTES}")
    if pc.call_function("match_substring_regex", [cells.unique()], special).true_count:
        cells = pa.array(_quoted(guard(texts)))
    return cells.cast(_STRING).fill_null("")


def _quoted(texts: pd.Series) -> pd.Series:
    return texts.mask(texts.str.contains(_NEEDS_QUOTES), '"' + texts.str.replace('"', '""') + '"')


def _from_file(column: pd.Series, name: str) -> pd.Series:
    unit = ENTRIES[name].unit if name in ENTRIES else TEXT
    if unit == TEXT:
        return _unguard(column)
    if unit == YES_NO:
        return column.str.lower().replace({"true": "1", "false": "0", "": "0"}).astype(int) == 1
    return column.where(column != "").astype(int if name == "segment" else float)


def guard(texts: pd.Series) -> pd.Series:
    """An apostrophe before text that a spreadsheet might run as a formula."""
    if not (risky := texts.str.match(FORMULA)).any():
        return texts
    return texts.mask(risky & ~texts.str.fullmatch(_NEGATIVE_NUMBER), "'" + texts)


def _unguard(texts: pd.Series) -> pd.Series:
    return texts.mask(texts.str.match(GUARDED), texts.str[1:])

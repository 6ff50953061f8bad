"""Tables as the sheets of one Excel workbook, in which all text is text."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from ...texts.errors import InputError
from ...texts.progress import Progress

MOST_ROWS = 1_048_575
LONGEST_TEXT = 32_767

_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(tables: Mapping[str, pd.DataFrame], path: Path, progress: Progress) -> None:
    rows = {name: _rows(name, table) for name, table in tables.items()}
    book = Workbook(write_only=True)
    done, total = 0, sum(len(row) for values in rows.values() for row in values)
    for name, values in rows.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for row in values:
            sheet.append([_text(sheet, value) if type(value) is str else value for value in row])
            progress("Writing the workbook", done := done + len(row), total)
    book.save(path)


def _rows(name: str, table: pd.DataFrame) -> list[list[Any]]:
    texts = table.select_dtypes(["str", "object"]).astype("str")
    escaped = {
        column: values.str.replace(
            _NEEDS_ESCAPE, lambda match: f"_x{ord(match[0]):04X}_", regex=True
        )
        for column, values in texts.items()
    }
    if len(table) > MOST_ROWS or any(
        each.str.len().max() > LONGEST_TEXT for each in escaped.values()
    ):
        raise InputError(
            f'The table "{name}" does not fit in Excel, which holds {MOST_ROWS:,} rows and '
            f"{LONGEST_TEXT:,} characters in a cell. Export it as csv or parquet."
        )
    cells = table.assign(**{str(column): values for column, values in escaped.items()}).astype(
        object
    )
    return [
        list(table.columns),
        *cells.where(cells.notna() & (cells != ""), None).to_numpy().tolist(),
    ]


def _text(sheet: Any, value: str) -> Any:
    """Left to itself, openpyxl takes "=1+1" for a formula and "#N/A" for an error."""
    if value[:1] not in "=#+-@":
        return value
    cell = WriteOnlyCell(sheet, value)
    cell.data_type = "s"
    cell.quotePrefix = True  # It then stays text when the cell is edited.
    return cell

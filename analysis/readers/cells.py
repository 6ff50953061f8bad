"""The numbers in a table's cells, however its author's spreadsheet writes them."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from ...texts.errors import located

LARGEST = 1e15
"""No time or count comes near it, and up to it a float holds every whole number."""

_MISSING = {"", "na", "n/a", "nan", "#n/a", "null", "none", "-", "--", "---", "–", "—", "."}
_SPACES = re.compile(r"(?<=\d)[\s'’](?=\d{3})|\s+(?=%)|^\+")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}%?")
_NUMBERS = {
    point: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:\{group}\d{{3}})+)(?:\{point}\d*)?(?:e[-+]?\d+)?%?"
    )
    for point, group in (".,", ",.")
}
_PLAIN = re.compile(r"[0-9.\n]*")


def read_numbers(
    path: Path, columns: Mapping[str, list[str]], lines: Sequence[int], counts: set[str]
) -> dict[str, np.ndarray]:
    """NaN for an empty cell. `counts` names the columns that hold only whole numbers."""
    plain = all(_PLAIN.fullmatch("\n".join(cells)) for cells in columns.values())
    cells = {
        name: {cell: cell if plain else _SPACES.sub("", cell.lower()) for cell in set(column)}
        for name, column in columns.items()
    }
    point = "." if plain else _decimal_mark([c for each in cells.values() for c in each.values()])
    numbers = {}
    for name, column in columns.items():
        try:
            found = {cell: _number(c, point, name in counts) for cell, c in cells[name].items()}
        except ValueError:
            for line, cell in zip(lines, column, strict=True):
                try:
                    _number(cells[name][cell], point, name in counts)
                except ValueError as error:
                    raise located(path, line, f'"{name}" is "{cell[:30]}", {error}') from None
            raise
        numbers[name] = np.array([found[cell] for cell in column])
    return numbers


def _decimal_mark(cells: list[str]) -> str | None:
    """The one that the cells show. Where they show none or both, each is judged alone."""
    telling = [cell for cell in cells if cell not in _MISSING and not _EITHER.fullmatch(cell)]
    marks = {found[0] for cell in telling if len(found := _possible_marks(cell)) == 1}
    return marks.pop() if len(marks) == 1 else None


def _possible_marks(cell: str) -> list[str]:
    return [point for point, form in _NUMBERS.items() if form.fullmatch(cell)]


def _number(cell: str, point: str | None, is_count: bool) -> float:
    if cell in _MISSING:
        return np.nan
    marks = _possible_marks(cell)
    if _EITHER.fullmatch(cell):
        if is_count and not cell.endswith("000"):
            point = "," if "." in cell else "."
        elif point is None and "," in cell and not is_count:
            raise ValueError(
                "in which the comma may mark thousands or decimals. Write the column without "
                "thousands separators and with a point for decimals, or save the table as .xlsx."
            )
    if not marks or not re.search(r"^[.,]?\d", cell):
        raise ValueError("which is no number of 0 or more. Mend it, or leave the cell empty.")
    point = point if point in marks else marks[0]
    digits = cell.rstrip("%").replace("." if point == "," else ",", "").replace(",", ".")
    number = float(digits) / (100 if cell.endswith("%") else 1)
    if number >= LARGEST:
        raise ValueError("which is too large to be right. Mend it, or leave the cell empty.")
    return number

"""Excel workbooks, with each cell as the text that was typed into it."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from .errors import InputError, located, quote_all
from .files import (
    CELL_LIMIT,
    CHARACTER_LIMIT,
    MEGABYTE,
    SIZE_LIMIT,
    check_count,
    read_bytes,
    unify_newlines,
)
from .headers import HEADER_SEARCH_LINES, HeaderTest, Record, count_filled, find_header
from .safe_xml import check_nodes

_SHEET_ROWS = 1_048_576
_EXPORTED_SHEET = "segments"
"""Of the many in a workbook of tprlab's own, the one that holds the data."""
_SHORT_TEXT = CHARACTER_LIMIT // CELL_LIMIT
"""Texts of this length cannot pass the limit on characters, and need not be counted."""
_NEVER_WHOLE = re.compile(r"worksheets/[^/]+$|sharedStrings|calcChain|pivotCacheRecords")
"""The parts that openpyxl streams or passes over."""
_MERGED_RANGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_ZERO_PADDED = re.compile("0{2,}")
_PERCENTAGE = re.compile(r"[0#.,]+ ?%")


def read_workbook(path: Path, is_header: HeaderTest) -> tuple[Record | None, Iterator[Record]]:
    data = read_bytes(path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(path, archive)
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that have no bearing on the cells.
            warnings.simplefilter("ignore")
            return _table(path, _Workbook(path, data), is_header)
    except InputError, MemoryError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        problem = (
            "this is not an .xlsx workbook, or it is damaged or has a password. "
            "Open it in a spreadsheet program and save it as .xlsx without a password."
        )
        raise located(path, None, problem) from error


def _table(
    path: Path, book: _Workbook, is_header: HeaderTest
) -> tuple[Record | None, Iterator[Record]]:
    """Only its own sheet is read whole, so the size and the errors of the others do not matter."""
    tops = book.tops()
    headers = {
        title: header for title, top in tops.items() if (header := find_header(top, is_header))
    }
    if not headers:
        return None, (record for top in tops.values() for record in top)
    if len(headers) > 1 and _EXPORTED_SHEET not in headers:
        problem = f"several sheets hold such a table: {quote_all(headers)}."
        raise located(path, None, f"{problem} Keep one and hide the others.")

    title = _EXPORTED_SHEET if len(headers) > 1 else next(iter(headers))
    first = headers[title][0]
    header, *below = book.records(title, first)
    width = len(header[1])
    check_count(path, len(below) * width, CELL_LIMIT, "cells")
    return header, ((line, _fitted(cells, width)) for line, cells in below)


def _fitted(cells: list[str], width: int) -> list[str]:
    """A sheet stores an empty cell only if it is formatted, so their number means nothing."""
    if count_filled(cells[width:]):
        return cells
    return cells[:width] + [""] * (width - len(cells))


def _check_archive(path: Path, archive: zipfile.ZipFile) -> None:
    # zipfile never unpacks more than the size that a member declares.
    if sum(member.file_size for member in archive.infolist()) > SIZE_LIMIT:
        limit = SIZE_LIMIT // MEGABYTE
        problem = f"unpacked, the workbook is over the limit of {limit} MB. Save it as CSV."
        raise located(path, None, problem)
    for member in archive.infolist():
        data = archive.read(member)
        # openpyxl expands entities, and no spreadsheet program writes any. NULs would be UTF-16's.
        if b"<!ENTITY" in data.replace(b"\0", b""):
            problem = "the workbook is damaged: it declares XML entities. Save it again."
            raise located(path, None, problem)
        if not _NEVER_WHOLE.search(member.filename):
            check_nodes(path, data)


class _Workbook:
    def __init__(self, path: Path, data: bytes) -> None:
        self._path = path
        self._data = data
        self._cells = self._characters = 0
        self._results = self._open(results=True)

    def tops(self) -> dict[str, list[Record]]:
        """The first filled rows of each visible sheet."""
        return {
            sheet.title: list(islice(self._filled(sheet), HEADER_SEARCH_LINES))
            for sheet in self._results.worksheets
            if sheet.sheet_state == "visible"
        }

    def _filled(self, sheet: Any) -> Iterator[Record]:
        for line, cells in self._rows(sheet):
            if count_filled(texts := [self._text(cell) for cell in cells]):
                yield line, texts

    def _open(self, *, results: bool) -> Any:
        return openpyxl.load_workbook(
            io.BytesIO(self._data), read_only=True, data_only=results, keep_links=False
        )

    def records(self, title: str, first: int) -> list[Record]:
        """The filled rows of a sheet, from line `first` on."""
        sheet = self._open(results=False)[title]
        rows: dict[int, list[str]] = {}
        formulas = set()
        for line, cells in self._rows(sheet):
            if line >= first and count_filled(texts := [self._sound_text(c) for c in cells]):
                rows[line] = texts
                formulas.update((line, cell.column) for cell in cells if cell.data_type == "f")
        if formulas:
            self._put_results(title, rows, formulas)
        self._fill_merged(sheet, rows)
        return list(rows.items())

    def _rows(self, sheet: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
        for line, cells in _numbered_rows(sheet):
            check_count(self._path, line, _SHEET_ROWS, "rows")
            self._count(cells=len(cells))
            yield line, cells

    def _put_results(
        self, title: str, rows: dict[int, list[str]], formulas: set[tuple[int, int]]
    ) -> None:
        """Replace formulas by their saved results."""
        for line, cells in _numbered_rows(self._results[title]):
            for column, cell in enumerate(cells, 1):
                if (line, column) not in formulas:
                    continue
                if cell.value is None and cell.data_type != "str":
                    problem = (
                        f"cell {cell.coordinate} is a formula with no saved result. Open and save "
                        "the file in a spreadsheet program; if the cell is text, start it with '."
                    )
                    raise located(self._path, line, problem)
                rows[line][column - 1] = self._sound_text(cell)

    def _fill_merged(self, sheet: Any, rows: dict[int, list[str]]) -> None:
        """A cell merged downwards, such as a document's name, belongs to each of its rows."""
        # Streaming, which keeps memory small, gives no public way to the merged ranges.
        with sheet._get_source() as source:
            ranges = _MERGED_RANGE.findall(source.read())
        for merged in ranges:
            column, first, _, last = map(int, range_boundaries(merged.decode()))  # pyright: ignore[reportArgumentType]
            if column > len(rows.get(first, ())):
                continue
            height = abs(last - first)
            self._count(cells=height * column, characters=height * len(rows[first][column - 1]))
            for line in range(first + 1, last + 1):
                if cells := rows.get(line):
                    cells.extend([""] * (column - len(cells)))
                    cells[column - 1] = rows[first][column - 1]

    def _count(self, *, cells: int = 0, characters: int = 0) -> None:
        self._cells += cells
        self._characters += characters
        check_count(self._path, self._cells, CELL_LIMIT, "cells")
        check_count(self._path, self._characters, CHARACTER_LIMIT, "characters")

    def _text(self, cell: Any) -> str:
        if len(text := _as_typed(cell)) > _SHORT_TEXT:
            self._count(characters=len(text))
        return text

    def _sound_text(self, cell: Any) -> str:
        if cell.data_type == "e" and cell.value != "#N/A":
            problem = (
                f"cell {cell.coordinate} shows the error {cell.value}. Mend it; if it is text "
                "that begins with =, + or -, start it with '."
            )
            raise located(self._path, cell.row, problem)
        return self._text(cell)


def _numbered_rows(sheet: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
    # Some programs state a sheet's size wrongly, and openpyxl would stop reading there.
    sheet.reset_dimensions()
    return enumerate(sheet.iter_rows(), 1)


def _as_typed(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case str():
            # Excel's escapes, such as _x000D_, count in UTF-16, so an emoji is two of them.
            units = unescape(value).encode("utf-16", "surrogatepass")
            return unify_newlines(units.decode("utf-16", "replace"))
        case bool():
            return str(value).upper()
        case int() | float():
            return _number_as_typed(value, cell.number_format)
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case _:
            return str(value)


def _number_as_typed(number: float, number_format: str) -> str:
    # A spreadsheet keeps 15 digits; any further ones are noise from binary fractions.
    if _PERCENTAGE.fullmatch(number_format):
        return f"{number * 100:.15g}%"
    text = str(number) if isinstance(number, int) else f"{number:.15g}"
    return text.zfill(len(number_format)) if _ZERO_PADDED.fullmatch(number_format) else text

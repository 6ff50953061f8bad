"""CSV and TSV: which character parts the cells, and whether quotation marks are text."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from .errors import located
from .files import CELL_LIMIT, LINE_LIMIT, MEGABYTE, check_count, read_text
from .headers import HEADER_SEARCH_LINES, HeaderTest, Record, column_name, count_filled, find_header

_SEPARATORS = "\t,;|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\w"\n])"?[\t,; ]*$', re.IGNORECASE | re.MULTILINE)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_WRAPPED_CELL = re.compile(r'(?<![^\t\n])"((?:[^"]++|"")*+)"(?![^\t\n])')
_OPENING_QUOTE = re.compile(r'(?<![^\t\n])"')

# How many cells must show a pattern before it is put down to a program rather than to chance.
_ENOUGH_CELLS = 3


def read_delimited(path: Path, is_header: HeaderTest) -> tuple[Record | None, Iterator[Record]]:
    text = read_text(path)
    check_count(path, text.count("\n"), LINE_LIMIT, "lines")
    opening = text[:MEGABYTE]
    declared = _DECLARED_SEPARATOR.match(text)
    separators = declared[1] if declared else _SEPARATORS
    starts = [match.start() for match in islice(_LINE.finditer(opening), HEADER_SEARCH_LINES)]
    splits = {
        line: _best_split(opening, start, separators, is_header)
        for line, start in enumerate(starts, 1)
        if not (declared and line == 1)
    }
    top = [(line, cells) for line, (_, cells) in splits.items()]
    header = find_header(top, is_header)
    if header is None:
        return None, iter(top)

    line, headings = header
    separator = splits[line][0]
    table = text[starts[line - 1] :]
    check_count(path, table.count(separator), CELL_LIMIT, "cells")
    lone_csv_column = len(headings) == 1 and path.suffix.lower() == ".csv"
    quoted = separator != "\t" or lone_csv_column or _uses_quoting(path, table, line)
    records = _records(path, table, line, separator, quoted=quoted)
    return next(records), records


def _lines(text: str, start: int = 0) -> Iterator[str]:
    return (match[0] for match in _LINE.finditer(text, start))


def _best_split(
    text: str, start: int, separators: str, is_header: HeaderTest
) -> tuple[str, list[str]]:
    """The separator that makes the row at `start` most like a header, and the cells it gives."""
    splits = []
    for separator in separators:
        reader = csv.reader(_lines(text, start), delimiter=separator, skipinitialspace=True)
        try:
            splits.append((separator, next(reader)))
        except csv.Error:
            splits.append((separator, []))

    def likeness(split: tuple[str, list[str]]) -> tuple[bool, int]:
        cells = split[1]
        return is_header([column_name(cell) for cell in cells]), count_filled(cells)

    return max(splits, key=likeness)


def _records(
    path: Path, table: str, first_line: int, separator: str, *, quoted: bool
) -> Iterator[Record]:
    reader = csv.reader(
        _lines(table),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=separator != "\t",
        strict=True,
    )
    line = first_line
    try:
        for cells in reader:
            yield line, cells
            line = first_line + reader.line_num
    except csv.Error as error:
        problem = (
            "a cell begins with a quotation mark but does not end with one. Put the whole cell in "
            'quotation marks and double those inside it ("""Yes,"" she said."), or use .xlsx.'
        )
        if "field limit" in str(error):
            problem = (
                f"a cell is longer than the limit of {csv.field_size_limit():,} characters. "
                "Look for a quotation mark that is never closed."
            )
        raise located(path, line, problem) from None


def _uses_quoting(path: Path, table: str, first_line: int) -> bool:
    """Whether a program wrapped cells of this TSV in quotation marks, or they are all text.

    Corpora are written without quoting; Excel, R and pandas quote. Nothing in a file says which
    it is, so the whole file is held against what those programs would have written.
    """
    wrapped = list(_WRAPPED_CELL.finditer(table))
    if not wrapped:
        return False
    if wrapped[0].start() < len(next(_lines(table))):
        return True

    bare = _WRAPPED_CELL.sub("", table)
    escaped = sum('""' in cell[1] for cell in wrapped)
    if escaped:
        # Doubled marks are a program's work, unless they are a few among many unpaired ones.
        return len(_OPENING_QUOTE.findall(bare)) < escaped * _ENOUGH_CELLS
    # A quotation that runs over several rows looks like one cell that holds tabs and line breaks.
    if any("\t" in cell[1] and "\n" in cell[1] for cell in wrapped) or _OPENING_QUOTE.search(bare):
        return False

    broken = [cell for cell in wrapped if "\t" in cell[1] or "\n" in cell[1]]
    if broken:
        widths = {line.count("\t") for line in _lines(table) if line.strip()}
        if len(widths) > 1:
            return True
    if '"' in bare or any("\t" in cell[1] for cell in broken):
        return False
    if not broken:
        # Excel wraps exactly the cells that hold the list separator of its locale.
        if not any(mark not in bare and all(mark in cell[1] for cell in wrapped) for mark in ",;"):
            return False
        if len(wrapped) >= _ENOUGH_CELLS:
            return True

    line = first_line + table.count("\n", 0, (broken or wrapped)[0].start())
    problem = (
        "the quotation marks around a cell may belong to its text, or may have been added when "
        "the file was saved. Save the table as .xlsx or CSV, which leave no doubt."
    )
    raise located(path, line, problem)

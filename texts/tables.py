"""Tables as people save them: CSV, TSV and xlsx, read into rows of text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from .delimited import read_delimited
from .errors import located, quote_all
from .headers import HEADER_SEARCH_LINES, HeaderTest, Record, column_name, count_filled
lazy from .workbooks import read_workbook

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", *WORKBOOK_SUFFIXES)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    """The line of the file, or the row of the sheet, on which the row starts."""
    cells: dict[str, str]
    """Trimmed text by column name: the heading in lower case, with `_` for spaces and hyphens."""


def read_table(path: Path, *, required: Sequence[str]) -> list[Row]:
    """The rows below the header, which is the first row to name all the `required` columns."""
    needed = [column_name(name) for name in required]
    return read_rows(
        path,
        is_header=lambda names: all(name in names for name in needed),
        wanted=f"the column{'s' if len(needed) > 1 else ''} {quote_all(needed)}",
    )


def read_rows(path: Path, *, is_header: HeaderTest, wanted: str) -> list[Row]:
    """Like `read_table`, for columns that go by several names. `wanted` says so in words."""
    header, records = read_records(path, is_header)
    filled = (record for record in records if any(map(str.strip, record[1])))
    if header is None:
        raise located(path, *_missing_header(filled, wanted))

    body = list(filled)
    names = _column_names(path, header, body)
    _check_widths(path, header[1], body)
    return [
        Row(line, {name: cells[index].strip() for index, name in names.items()})
        for line, cells in body
        # Tables that were pasted together repeat their header.
        if cells != header[1] or len(names) == 1
    ]


def read_records(path: Path, is_header: HeaderTest) -> tuple[Record | None, Iterator[Record]]:
    """The header and the rows below it or, if there is no header, `None` and the first rows."""
    read = read_workbook if path.suffix.lower() in WORKBOOK_SUFFIXES else read_delimited
    return read(path, is_header)


def _missing_header(filled: Iterator[Record], wanted: str) -> tuple[int | None, str]:
    top = list(islice(filled, HEADER_SEARCH_LINES))
    if not top:
        return None, f"the table is empty. It needs a header row with {wanted}."
    line, cells = max(top, key=lambda record: count_filled(record[1]))
    found = quote_all(cell.strip()[:40] for cell in cells[:20] if cell.strip())
    return line, f"the table needs a header row with {wanted}. This row has {found}."


def _named_width(headings: list[str]) -> int:
    return max(index for index, heading in enumerate(headings, 1) if heading.strip())


def _column_names(path: Path, header: Record, body: list[Record]) -> dict[int, str]:
    """Names by position. A column with values and no heading, such as row names, is numbered."""
    line, headings = header
    positions: dict[str, int] = {}
    for index, heading in enumerate(headings[: _named_width(headings)]):
        name = column_name(heading)
        if not name:
            if not any(index < len(cells) and cells[index].strip() for _, cells in body):
                continue
            name = f"column_{index + 1}"
        if name in positions:
            problem = (
                f'columns {positions[name] + 1} and {index + 1} are both called "{name}". '
                "Rename one of them."
            )
            raise located(path, line, problem)
        positions[name] = index
    return {index: name for name, index in positions.items()}


def _check_widths(path: Path, headings: list[str], body: list[Record]) -> None:
    width = _named_width(headings)
    # One row with a spare empty cell has had its text split; spare cells on all rows are harmless.
    allowed = max(len(headings), min((len(cells) for _, cells in body), default=0))
    for line, cells in body:
        if len(cells) < width:
            remedy = "Add the missing cells, even if empty, or remove a line break from the text."
        elif len(cells) > allowed or count_filled(cells[width:]):
            remedy = (
                "Give every column a heading, and put text that holds the separator "
                "in quotation marks."
            )
        else:
            continue
        count = f"{len(cells)} cell{'s' if len(cells) > 1 else ''}"
        raise located(path, line, f"this row has {count} but the header has {width}. {remedy}")

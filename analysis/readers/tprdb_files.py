"""The tab-separated files of the TPR-DB, whose columns go by several names."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv

from ...texts.errors import InputError, located, quote_all
from ...texts.files import LINE_LIMIT, check_count, read_text
from ...texts.headers import HEADER_SEARCH_LINES
from .cells import LARGEST

MISSING = "---"

_OTHER_NAMES = {"cur": "Cursor", "fdurseg": "FDur", "kdur": "TD5000"}
_LINE = re.compile("^.*", re.MULTILINE)
_QUOTED_NUMBER = re.compile(r'(?<![^\t\n])"(-?[0-9.]*|NA)"(?![^\t\n])')
_MOST_COLUMNS = 1_000
_FRACTIONAL = {(".fd", name) for name in ("Dur", "X", "Y")}
_TEXT = pa.dictionary(pa.int32(), pa.string())
_PARSING = csv.ParseOptions(delimiter="\t", quote_char=False)


@dataclass(frozen=True)
class Coded:
    """A column of text as its distinct values, since most have few."""

    values: list[str]
    codes: np.ndarray

    def map(self, function: Callable[[str], Any], dtype: type = int) -> np.ndarray:
        return np.array(list(map(function, self.values)), dtype=dtype)[self.codes]

    def tolist(self) -> list[str]:
        return [self.values[code] for code in self.codes.tolist()]


@dataclass(frozen=True)
class Table:
    path: Path
    columns: pa.Table
    rows: np.ndarray | None = None
    """Which of the file's rows these are, if not all."""

    def __len__(self) -> int:
        return len(self.columns)

    def __contains__(self, name: str) -> bool:
        return name in self.columns.schema.names

    def require(self, *names: str) -> None:
        if missing := [name for name in names if name not in self]:
            raise located(self.path, None, f"this TPR-DB table lacks {quote_all(missing)}.")

    def refuse(self, faulty: np.ndarray, problem: str) -> InputError:
        """An error that names the line of the first faulty row."""
        row = np.argmax(faulty) if self.rows is None else self.rows[np.argmax(faulty)]
        above, header, body = _parts(self.path, self.columns.schema.names)
        filler = re.compile(_filler(header))
        numbered = enumerate(body.split("\n"), start=above + 2)
        lines = [line for line, text in numbered if not filler.fullmatch(text)]
        return located(self.path, lines[row], problem)

    def numbers(self, name: str) -> np.ndarray:
        """NaN where the cell or the whole column is missing."""
        if name not in self:
            return np.full(len(self), np.nan)
        numbers = self.columns[name].to_numpy()
        if (huge := np.abs(numbers) >= LARGEST).any():
            raise self.refuse(huge, f'"{name}" is too large to be right. Mend it.')
        # Milliseconds and counts are whole, so 49.796 is a spreadsheet's way to write 49796.
        broken = numbers > np.floor(numbers)
        if broken.any() and (self.path.suffix, name) not in _FRACTIONAL:
            problem = f'"{name}" is no whole number. Save the table without thousands separators.'
            raise self.refuse(broken, problem)
        return numbers

    def coded(self, name: str) -> Coded:
        if name not in self or not len(self):
            return Coded([""], np.zeros(len(self), int))
        column = self.columns[name].chunk(0)
        values = column.dictionary.to_numpy(zero_copy_only=False).tolist()
        if '"' in "".join(values):
            values = list(map(_unquoted, values))
        return Coded(values, column.indices.to_numpy())

    def first(self, name: str) -> str:
        return _unquoted(self.columns[name][0].as_py()) if name in self and len(self) else ""

    def sessions(self) -> dict[str, Table]:
        """By name, as a file may hold the sessions of a whole study."""
        names = self.coded("Session")
        if len(names.values) == 1:
            return {names.values[0]: self}
        order = np.argsort(names.codes, kind="stable")
        parts = np.split(order, np.cumsum(np.bincount(names.codes))[:-1])
        return {
            name: Table(self.path, self.columns.take(rows), rows)
            for name, rows in zip(names.values, parts, strict=True)
            if name != "Session"
        }


def read_tprdb(path: Path, *, texts: str = "", numbers: str = "") -> Table:
    """`Session` and those of the columns, named between spaces, that the file has."""
    wanted = ["Session", *texts.split(), *numbers.split()]
    _, header, body = _parts(path, wanted)
    names = _names(header, wanted)
    types: Mapping[str, Any] = {
        **dict.fromkeys(["Session", *texts.split()], _TEXT),
        **dict.fromkeys(numbers.split(), pa.float64()),
    }
    types = {name: kind for name, kind in types.items() if name in names}
    if header.startswith('"'):  # Then the numbers may be quoted too.
        body = _QUOTED_NUMBER.sub(r"\1", body)
    data = re.sub(rf"\n(?:{_filler(header)})(?![^\n])", "", "\n" + body)[1:].encode()
    if not data:
        return Table(path, pa.schema(types).empty_table())
    reading = csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1)
    converting = csv.ConvertOptions(
        column_types=types, include_columns=list(types), null_values=["", "NA", MISSING, '"---"']
    )
    try:
        columns = csv.read_csv(pa.py_buffer(data), reading, _PARSING, converting)
    except pa.ArrowInvalid as error:
        problem = f"a row below the header cannot be read ({str(error)[:120]}). Mend or remove it."
        raise located(path, None, problem) from None
    table = Table(path, columns)
    sessions = table.coded("Session")
    if "" in sessions.values and len(sessions.values) > 1:
        problem = "this row has no session. Fill it in or, if it is a total, remove it."
        raise table.refuse(sessions.codes == sessions.values.index(""), problem)
    return table


def _parts(path: Path, wanted: list[str]) -> tuple[int, str, str]:
    """The number of lines above the header, the header, and the text below it."""
    text = read_text(path)
    check_count(path, text.count("\n"), LINE_LIMIT, "lines")
    for above, line in enumerate(islice(_LINE.finditer(text), HEADER_SEARCH_LINES)):
        # One name alone may be a word of a title.
        if len({*_names(line[0], wanted)} & {*wanted}) > 1:
            return above, line[0], text[line.end() + 1 :]
    problem = "this TPR-DB table needs its header, and tabs between its cells. Save it so."
    raise located(path, None, problem)


def _names(header: str, wanted: list[str]) -> list[str]:
    """Our name for each column. Another counts only where ours is not there."""
    written = [_unquoted(name.replace(" ", "")) for name in header.split("\t", _MOST_COLUMNS)]
    ours = {name.lower(): name for name in wanted} | _OTHER_NAMES
    names = [ours.get(name.lower(), name) for name in written]
    return [old if new in written else new for old, new in zip(written, names, strict=True)]


def _filler(header: str) -> str:
    """The lines that are no rows: joined tables repeat their header, and Excel leaves tabs."""
    return rf"{re.escape(header)}|[\t ]*"


def ids(cell: str) -> list[int]:
    """3 and 4 for `3+4`. Missing ids, 0 and -1 are left out."""
    parts = cell.removesuffix(".0").split("+")
    return [int(part) for part in parts if part.isdecimal() and len(part) < 15 and int(part)]


@lru_cache(maxsize=10_000)
def first_id(cell: str) -> int:
    return next(iter(ids(cell)), -1)


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell

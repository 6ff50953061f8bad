"""Who worked on what, in which condition: from a log's name, or from a table beside the logs."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from ...texts.errors import InputError, located, quote_all
from ...texts.files import MEGABYTE
from ...texts.segments import clean_text
from ...texts.tables import Row, read_rows
from .kinds import LOG_SUFFIXES, TABLE_SUFFIXES, session_name

GROUPINGS = ["participant", "condition", "document", "group"]
LABELS = [*GROUPINGS, "source_language", "target_language"]

_FIELD_NAME = re.compile(r"(P\d+)_([A-Z]+)(\d+)", re.IGNORECASE)
TASK = re.compile(r"(?:[0-9]{1,6}(?:\.0+)?)?")
_KEYS = ["session", "file", "log", "filename", "file_name"]
_FIGURES = {"segment", "tdur_ms"}


def field_name(path: Path) -> dict[str, str]:
    """What a name such as `P01_T02` says, by the convention of the TPR-DB."""
    match = _FIELD_NAME.fullmatch(session_name(path))
    parts = [part.upper() for part in match.groups()] if match else []
    return dict(zip(LABELS, parts, strict=False))


def check_spelling(path: Path, column: str, cells: Sequence[str], lines: Sequence[int]) -> None:
    """`PE` beside `pe` is most likely a slip, which would make two groups of one."""
    spellings: dict[str, str] = {}
    for cell in dict.fromkeys(cells):
        plain = unicodedata.normalize("NFKC", cell).casefold().rstrip(".")
        if (other := spellings.setdefault(plain, cell)) != cell:
            problem = (
                f'the {column} "{cell}" is written "{other}" on line {lines[cells.index(other)]}. '
                "Write them alike or, if they are two, give them clearly different names."
            )
            raise located(path, lines[cells.index(cell)], problem)


@dataclass
class SideTables:
    """What the tables beside a study's logs say of each session."""

    rows: dict[str, tuple[Path, Row]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    _used: set[str] = field(default_factory=set)
    _unlisted: list[str] = field(default_factory=list)

    def about(self, session: str) -> Mapping[str, str]:
        """The cells that are filled in, but for the one that names the session."""
        whole = clean_text(session).casefold()
        names = [whole, whole.rpartition("/")[2]]
        name = next((name for name in names if name in self.rows), None)
        if name is None:
            self._unlisted.append(session)
            return {}
        self._used.add(name)
        cells = self.rows[name][1].cells
        return {k: clean_text(cell) for k, cell in cells.items() if cell and k not in _KEYS}

    def remarks(self) -> list[str]:
        """To be asked for after the last session, since a slip in a name would go unseen."""
        if not self.rows or not self._unlisted:
            return self.notes
        tables = ", ".join(dict.fromkeys(path.name for path, _ in self.rows.values()))
        remark = f"There is no row in {tables} for {quote_all(self._unlisted[:10])}"
        if len(self._unlisted) > 10:
            remark += f" and {len(self._unlisted) - 10} more"
        if unused := [name for name in self.rows if name not in self._used]:
            remark += f", and no log for the rows {quote_all(unused[:10])}"
        return [*self.notes, f"{remark}."]


def may_be_side_table(path: Path) -> bool:
    return path.suffix.lower() in TABLE_SUFFIXES and path.stat().st_size <= MEGABYTE


def read_side_tables(paths: Iterable[Path]) -> SideTables:
    """A table that is meant as one must be right, since all figures are grouped by it."""
    tables = SideTables()
    for path in paths:
        rows = _rows(path, tables.notes)
        for label in GROUPINGS:
            cells = [clean_text(row.cells.get(label, "")) for row in rows]
            check_spelling(path, label, cells, [row.line for row in rows])
        for row in rows:
            name = _session(next(row.cells[key] for key in _KEYS if key in row.cells))
            if not TASK.fullmatch(row.cells.get("task", "")):
                problem = '"task" is the place of a session among its participant\'s: 1, 2, 3.'
                raise located(path, row.line, f'{problem} Call any other column "condition".')
            other, earlier = tables.rows.setdefault(name, (path, row))
            if name and earlier.cells != row.cells:
                problem = f'"{name}" is in {other.name}, line {earlier.line}, too. Remove one.'
                raise located(path, row.line, problem)
    return tables


def _rows(path: Path, notes: list[str]) -> list[Row]:
    seen: list[bool] = []

    def is_header(names: Sequence[str]) -> bool:
        has = set(names)
        seen.append(bool(has & {*_KEYS} and has & {*LABELS, "task"} and not has & _FIGURES))
        return seen[-1]

    try:
        return read_rows(path, is_header=is_header, wanted='the column "session"')
    except InputError as error:
        if any(seen):
            raise
        if not seen:
            notes.append(f"Not read: {error}")
        return []


def _session(cell: str) -> str:
    name = PurePath(clean_text(cell).replace("\\", "/").casefold())
    return (name.parent / session_name(name) if name.suffix in LOG_SUFFIXES else name).as_posix()

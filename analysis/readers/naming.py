"""Who worked on what, in which condition: from a log's name, or from a table beside the logs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from ...texts.errors import InputError, located, quote_all
from ...texts.files import OTHER_WORKBOOKS
from ...texts.headers import HeaderTest, column_name
from ...texts.segments import clean_text
from ...texts.spelling import check_spelling
from ...texts.tables import TABLE_SUFFIXES, Row, read_records, read_rows
from ..identifying import identifies, is_identifying
from .kinds import LOG_SUFFIXES, session_name

GROUPINGS = ["participant", "condition", "document", "group"]
LABELS = [*GROUPINGS, "source_language", "target_language"]

LABEL_NAMES = {
    "participant": "subject translator editor user participant_id subject_id part",
    "condition": "modality mode tasktype",
    "document": "doc doc_id document_id",
}
"""What else a table may call them."""

_FIELD_NAME = re.compile(r"(P\d+)_([A-Z]+)(\d+)", re.IGNORECASE)
TASK = re.compile(r"(?:[0-9]{1,6}(?:\.0+)?)?")
_KEYS = ["session", "file", "log", "filename", "file_name", "log_file", "logfile"]
_FIGURES = {"segment", "tdur_ms", "stray_events"}
"""A table with one of these holds results."""
_OF_PEOPLE = "participants"
"""Only its name tells such a table from a survey, whose columns must not reach the segments."""


def field_name(path: Path) -> dict[str, str]:
    """What a name such as `P01_T02` says, by the convention of the TPR-DB."""
    match = _FIELD_NAME.fullmatch(session_name(path))
    parts = [part.upper() for part in match.groups()] if match else []
    return dict(zip(LABELS, parts, strict=False))


def our_names(headings: Sequence[str], other_names: Mapping[str, str]) -> dict[str, str]:
    """Our name for each column. Another name counts only where ours is not there."""
    names = {heading: heading for heading in headings}
    for name, others in other_names.items():
        if name not in names and (other := next((o for o in others.split() if o in names), None)):
            names[other] = name
    return names


@dataclass
class SideRows:
    """What the tables beside a study's logs say of each session, or of each participant."""

    keys: Sequence[str]
    """What the column that names them may be called."""
    rows: dict[str, tuple[Path, Row]] = field(default_factory=dict)
    _used: set[str] = field(default_factory=set)
    _unlisted: dict[str, None] = field(default_factory=dict)

    def is_header(self, headings: Sequence[str]) -> bool:
        names = set(our_names(headings, LABEL_NAMES).values())
        return bool(names & {*self.keys} and names & {*LABELS, "task"} and not names & _FIGURES)

    def add(self, path: Path, rows: Sequence[Row]) -> None:
        for label in GROUPINGS:
            cells = [clean_text(row.cells.get(label, "")) for row in rows]
            check_spelling(path, label, cells, [row.line for row in rows])
        for row in rows:
            if not (cell := next(row.cells[key] for key in self.keys if key in row.cells)):
                continue
            if not TASK.fullmatch(row.cells.get("task", "")):
                problem = '"task" is the place of a session among its participant\'s: 1, 2, 3.'
                raise located(path, row.line, f'{problem} Call any other column "condition".')
            other, earlier = self.rows.setdefault(name := _name(cell), (path, row))
            if earlier.cells != row.cells:
                problem = f'"{name}" is in {other.name}, line {earlier.line}, too. Remove one.'
                raise located(path, row.line, problem)

    def about(self, named: str) -> dict[str, str]:
        """The cells that are filled in, but for the one that names the row."""
        whole = clean_text(named).casefold()
        names = [whole, whole.rpartition("/")[2]]
        name = next((name for name in names if name in self.rows), None)
        if name is None:
            self._unlisted[named] = None
            return {}
        self._used.add(name)
        cells = self.rows[name][1].cells
        return {k: clean_text(cell) for k, cell in cells.items() if cell and k not in self.keys}

    def remarks(self) -> list[str]:
        """To be asked for after the last session, since a slip in a name would go unseen."""
        if not self.rows or not (unlisted := list(self._unlisted)):
            return []
        tables = ", ".join(dict.fromkeys(path.name for path, _ in self.rows.values()))
        remark = f"There is no row in {tables} for {quote_all(unlisted[:10])}"
        if len(unlisted) > 10:
            remark += f" and {len(unlisted) - 10} more"
        if unused := [name for name in self.rows if name not in self._used]:
            remark += f", and no log for the rows {quote_all(unused[:10])}"
        return [f"{remark}."]


class SideTables:
    """A table that is meant as one must be right, since all figures are grouped by it."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._sessions, self._people = SideRows(_KEYS), SideRows(["participant"])
        self._notes: list[str] = []
        self._others = [path.name for path in paths if not self._read(path)]

    def _read(self, path: Path) -> bool:
        for kind in [self._sessions, *[self._people] * (path.stem.casefold() == _OF_PEOPLE)]:
            if (rows := _rows(path, kind.is_header)) is not None:
                kind.add(path, self._nameless(path, rows))
                return True
        return False

    def _nameless(self, path: Path, rows: list[Row]) -> list[Row]:
        """Further columns are copied into results that may be published."""
        further = [
            name for name in (rows[0].cells if rows else ()) if name not in (*LABELS, *_KEYS)
        ]
        private = [
            name
            for name in further
            if is_identifying(name) or identifies(row.cells[name] for row in rows)
        ]
        if private:
            self._notes.append(f"{path.name}: not read, as they name people: {quote_all(private)}.")
        return [
            Row(row.line, {name: cell for name, cell in row.cells.items() if name not in private})
            for row in rows
        ]

    def about(self, session: str, participant: str) -> dict[str, str]:
        """`participant` is whom the log names. The session's row comes before the person's."""
        own = self._sessions.about(session)
        return self._people.about(own.get("participant") or participant or session) | own

    def remarks(self) -> list[str]:
        unused = (
            f"Not used: {', '.join(self._others[:10])}. A table beside logs is read only if it "
            'says who did what, in the columns "file" and "participant", "condition" or '
            f'"document", or is called {_OF_PEOPLE} and has the column "participant".'
        )
        notes = [unused] * bool(self._others) + self._notes
        return notes + self._sessions.remarks() + self._people.remarks()


def tables_among(files: Sequence[Path]) -> list[Path]:
    """With those of a kind that cannot be read, unless they were saved again as one that can."""
    tables = [file for file in files if file.suffix.lower() in TABLE_SUFFIXES]
    saved = {table.with_suffix("") for table in tables}
    others = (file for file in files if file.suffix.lower() in OTHER_WORKBOOKS)
    return tables + [file for file in others if file.with_suffix("") not in saved]


def _rows(path: Path, is_header: HeaderTest) -> list[Row] | None:
    """None if the table is about something else."""
    try:
        header, top = read_records(path, is_header)
    except InputError as error:
        raise InputError(
            f"{error} This table may say who did what in the logs beside it. If it does not, "
            "move it out of their folder."
        ) from None
    if not header and not any(is_header([*map(column_name, cells)]) for _, cells in top):
        return None
    rows = read_rows(path, is_header=is_header, wanted='the column "file"')
    names = our_names([*rows[0].cells], LABEL_NAMES) if rows else {}
    return [Row(row.line, {names[k]: cell for k, cell in row.cells.items()}) for row in rows]


def _name(cell: str) -> str:
    """A log's file stands for its session."""
    name = PurePath(clean_text(cell).replace("\\", "/").casefold())
    return (name.parent / session_name(name) if name.suffix in LOG_SUFFIXES else name).as_posix()

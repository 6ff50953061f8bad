"""Who worked on what, in which condition: from a log's name, or from a table beside the logs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from ...texts.errors import InputError, located, quote_all
from ...texts.files import OTHER_WORKBOOKS
from ...texts.headers import column_name
from ...texts.segments import clean_text
from ...texts.spelling import check_spelling
from ...texts.tables import TABLE_SUFFIXES, Row, read_records, read_rows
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
_FIGURES = {"segment", "tdur_ms"}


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


def tables_among(files: Sequence[Path]) -> list[Path]:
    """With those of a kind that cannot be read, unless they were saved again as one that can."""
    tables = [file for file in files if file.suffix.lower() in TABLE_SUFFIXES]
    saved = {table.with_suffix("") for table in tables}
    others = (file for file in files if file.suffix.lower() in OTHER_WORKBOOKS)
    return tables + [file for file in others if file.with_suffix("") not in saved]


def read_side_tables(paths: Iterable[Path]) -> SideTables:
    """A table that is meant as one must be right, since all figures are grouped by it."""
    tables = SideTables()
    others = []
    for path in paths:
        if (rows := _rows(path)) is None:
            others.append(path.name)
            continue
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
    if others:
        tables.notes.append(
            f"Not used: {', '.join(others[:10])}. A table beside logs is read only if it says who "
            'did what, in the columns "file" and "participant", "condition" or "document".'
        )
    return tables


def _rows(path: Path) -> list[Row] | None:
    """None if the table is about something else."""
    try:
        header, top = read_records(path, _is_header)
    except InputError as error:
        raise InputError(
            f"{error} This table may say who did what in the logs beside it. If it does not, "
            "move it out of their folder."
        ) from None
    if not header and not any(_is_header([*map(column_name, cells)]) for _, cells in top):
        return None
    rows = read_rows(path, is_header=_is_header, wanted='the column "file"')
    names = our_names([*rows[0].cells], LABEL_NAMES) if rows else {}
    return [Row(row.line, {names[k]: cell for k, cell in row.cells.items()}) for row in rows]


def _is_header(headings: Sequence[str]) -> bool:
    names = set(our_names(headings, LABEL_NAMES).values())
    return bool(names & {*_KEYS} and names & {*LABELS, "task"} and not names & _FIGURES)


def _session(cell: str) -> str:
    name = PurePath(clean_text(cell).replace("\\", "/").casefold())
    return (name.parent / session_name(name) if name.suffix in LOG_SUFFIXES else name).as_posix()

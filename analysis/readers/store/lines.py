"""Reading the JSON Lines that `tprlab export` writes. docs/exporting.md describes them."""

import hashlib
import json
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

import pandas as pd
import pyarrow as pa
import pyarrow.json
from pydantic import TypeAdapter

from ....study.design import Design
from ....study.store.columns import SCHEMA
from ....study.store.ideal_keystrokes import Kept
from ....study.store.log import Confirmation
from ....study.store.participants import Participant
from ....texts.errors import located, quote_all
from ....texts.files import MEGABYTE, opened
from ...model import POINTERS, Log
from .recording import Recording

FORMAT = 1
SIZE_LIMIT = 5_000 * MEGABYTE
LINE_BYTES = 100 * MEGABYTE
PRIVATE = {"token": "", "last_seen": None, "load": 0, "recorded": 0, "reached": None}
"""What is never exported of a participant, and what stands in for it."""

_PARSING = pyarrow.json.ParseOptions(
    explicit_schema=SCHEMA.append(pa.field("participant", pa.string())),
    unexpected_field_behavior="ignore",
)
_KINDS = {
    **dict.fromkeys(["time", "start", "end"], "if"),
    **dict.fromkeys([*POINTERS, "offset", "insertions", "deletions"], "i"),
}
"""NumPy's letters for what the columns that compiled code reads may hold: integers or floats."""
_DAMAGE = (ValueError, LookupError, TypeError, OverflowError, RecursionError, SyntaxError)
"""The last is NumPy's, for some names that are no types."""
_NEEDED = {
    "sessions": "session",
    "segments": "session_row segment",
    "visits": "segment_row start end",
    "edits": "visit_row time",
    "flags": "segment_row flag",
    "stated": "segment_row",
    "keys": "visit_row time role",
    "clicks": "visit_row time origin",
    "fixations": "session_row segment_row start end window",
    "tokens": "segment_row side start end",
    "alignments": "segment_row source_start source_end target_start target_end",
}
"""The tables that other tools' logs give, with the columns that nothing can stand in for."""


def is_lines(path: Path) -> bool:
    with path.open("rb") as file:
        return b'{"tprlab":' in file.read(16)


def identity(secret: str) -> str:
    """The same in all exports of a store, without giving away its links."""
    return hashlib.sha256(f"export {secret}".encode()).hexdigest()[:32]


def header(path: Path) -> dict[str, Any]:
    """The first line: `tprlab` (the kind), `study`, `simulated`, `identity` and more."""
    with _opened(path) as (_, first), _understood(path):
        if missing := {"simulated", "identity"} - first.keys():
            raise ValueError(f"its first line lacks {quote_all(sorted(missing))}")
        return first


@contextmanager
def open_events(path: Path) -> Iterator[Recording]:
    with _opened(path) as (file, first), _understood(path):
        owed = deque((person["id"], person["events"]) for person in first["participants"])

        def events(name: str) -> pa.Table:
            while owed[0][0] != name:
                _lines(file, owed.popleft()[1])
            table = _events(_lines(file, owed.popleft()[1]), name)
            if not any(count for _, count in owed) and _line(file):
                raise ValueError("it has more events than its first line says")
            return table

        people = [person | PRIVATE for person in first["participants"]]
        recording = Recording(
            bool(first["simulated"]),
            {int(key): Design.model_validate(each) for key, each in first["designs"].items()},
            TypeAdapter(list[Participant]).validate_python(people),
            TypeAdapter(list[Confirmation]).validate_python(first["confirmations"]).copy,
            events,
            TypeAdapter(list[Kept]).validate_python(first["ideal_keystrokes"]).copy,
        )
        yield recording


def read_sessions(path: Path) -> Iterator[Log]:
    with _opened(path) as (file, _), _understood(path):
        for line in iter(partial(_line, file), b""):
            if "end" in (about := json.loads(line)):
                return
            tables = {name: _table(file, **shape) for name, shape in about["tables"].items()}
            yield _log(tables)
        raise ValueError("it is cut short")


@contextmanager
def _opened(path: Path) -> Iterator[tuple[IO[bytes], dict[str, Any]]]:
    with opened(path, limit=SIZE_LIMIT) as file:
        with _understood(path):
            first = json.loads(_line(file))
            newer = first["format"] > FORMAT
        if newer:
            raise located(path, 1, "this was exported by a newer tprlab. Upgrade to read it.")
        yield file, first


@contextmanager
def _understood(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = str(error).partition("\n")[0][:200]
        problem = f"this is no longer as tprlab exported it ({cause}). Export it again."
        raise located(path, None, problem) from error


def _lines(file: IO[bytes], count: int) -> list[bytes]:
    lines = list(islice(iter(partial(_line, file), b""), count))
    if len(lines) < count:
        raise ValueError("it is cut short")
    return lines


def _line(file: IO[bytes]) -> bytes:
    """The next that is not blank, or nothing at the end."""
    while (line := file.readline(LINE_BYTES)).isspace():
        pass
    if len(line) == LINE_BYTES:
        raise ValueError(f"a line is over {LINE_BYTES // MEGABYTE} MB")
    return line


def _events(lines: list[bytes], participant: str) -> pa.Table:
    if not lines:
        return SCHEMA.empty_table()
    data = b"".join(lines)
    reading = pyarrow.json.ReadOptions(use_threads=False, block_size=len(data) + 1)
    table = pyarrow.json.read_json(pa.py_buffer(data), reading, _PARSING)
    if table["participant"].unique().to_pylist() != [participant] or len(table) != len(lines):
        raise ValueError(f"events of {participant} are missing")
    columns = [
        table[field.name].fill_null(-1) if field.type == pa.int32() else table[field.name]
        for field in SCHEMA
    ]
    events = pa.table(columns, schema=SCHEMA)
    return events.sort_by([("load", "ascending"), ("seq", "ascending")])


def _table(file: IO[bytes], rows: int, types: dict[str, str]) -> pd.DataFrame:
    records = json.loads(b"[" + b",".join(_lines(file, rows)) + b"]")
    table = pd.DataFrame(records, columns=list(types), dtype=object).astype(types)
    for name in {"references", "options"} & set(types):
        tuples = [None if each is None else tuple(each) for each in table[name]]
        table[name] = pd.Series(tuples, dtype=object)
    return table


def _log(tables: dict[str, Any]) -> Log:
    for name, table in tables.items():
        if missing := [column for column in _NEEDED[name].split() if column not in table]:
            raise ValueError(f"the {name} lack {quote_all(missing)}")
        for column, kind in table.dtypes.items():
            if name != "stated" and kind.kind not in _KINDS.get(column, kind.kind):
                raise ValueError(f"the {column} of the {name} is not of its type")
        for column in POINTERS.keys() & set(table.columns):
            lowest = -1 if name == "fixations" else 0
            if not table[column].between(lowest, len(tables[POINTERS[column]]) - 1).all():
                raise ValueError(f"a {column} of the {name} points nowhere")
    for name, column in (("sessions", "session"), ("edits", "removed"), ("edits", "inserted")):
        if tables[name][column].isna().any():
            raise ValueError(f'one of the {name} lacks "{column}"')
    if "stated" in tables:
        tables["stated"] = tables["stated"].set_index("segment_row")
    return Log(**tables)

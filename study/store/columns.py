"""The log of events in columns, as analysis reads it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa

from ...texts.errors import InputError
from .database import Database, reading

_NUMBERS = ("step", "segment", "visit", "offset", "end", "ref")
_TEXTS = ("kind", "origin", "removed", "inserted", "text", "field", "detail")
SCHEMA = pa.schema(
    [
        ("load", pa.int32()),
        ("seq", pa.int32()),
        ("time", pa.float64()),
        ("wall", pa.float64()),
        *((name, pa.int32()) for name in _NUMBERS),
        *((name, pa.large_string()) for name in _TEXTS),
    ]
)
_IN_ORDER = "FROM events WHERE participant = ? ORDER BY load, seq"
_WANTED = {
    **{name: name for name in SCHEMA.names if name not in ("time", "wall")},
    "field": "nullif(field, 'target')",
    "detail": "iif(kind = 'key', NULL, detail)",
}
# Python takes far longer over a cell than SQLite does, so each column comes as one cell. The rows
# are met in the order of the primary key, which is also the order of recording.
_SELECT_COLUMNS = f"""
    SELECT {", ".join(f"json_group_array({value})" for value in _WANTED.values())}
    FROM events WHERE participant = ?
"""
_MEMBERS = " || ".join(
    f"""iif({name} IS NULL, '', ',"{name}":' || json_quote({name}))"""
    for name in (*_TEXTS[:2], *_NUMBERS, *_TEXTS[2:])
)


@contextmanager
def analysing(path: Path) -> Iterator[Database]:
    """One consistent view of a store, which is named if it turns out to be unreadable."""
    try:
        with reading(path) as db:
            yield db
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{path} cannot be read: {error}. If it is damaged, use a copy from `tprlab backup`."
        ) from error


def event_columns(db: Database, participant: str) -> pa.Table:
    """A participant's events in the order of recording, with -1 for a number that is not given.

    `field` and `detail` are read only where a measure needs them, since most of the cost is theirs.
    """
    # As text, SQLite would round the times.
    clocks = db.execute(f"SELECT time, wall {_IN_ORDER}", (participant,))
    times = np.fromiter(chain.from_iterable(clocks), float)
    columns = {"time": pa.array(times[::2]), "wall": pa.array(times[1::2])}
    cells = db.execute(_SELECT_COLUMNS, (participant,)).fetchone()
    for name, cell in zip(_WANTED, cells, strict=True):
        if name in _TEXTS:
            columns[name] = pa.array(json.loads(cell), pa.large_string())
        else:
            columns[name] = np.fromstring(cell[1:-1].replace("null", "-1"), np.int32, sep=",")
    return pa.table(columns, schema=SCHEMA)


def has_events(db: Database) -> bool:
    """Whether anything is recorded of someone who has consented."""
    query = """
        SELECT 1 FROM participants
        WHERE consented IS NOT NULL AND EXISTS (SELECT 1 FROM events WHERE participant = id)
    """
    return db.execute(query).fetchone() is not None


def count_own_events(db: Database, participant: str) -> int:
    query = "SELECT count(*) FROM events WHERE participant = ?"
    return db.execute(query, (participant,)).fetchone()[0]


def event_lines(db: Database, participant: str) -> Iterator[str]:
    """A participant's events as lines of JSON, each with all the columns that it has."""
    start = f'{{"participant":{json.dumps(participant, ensure_ascii=False)}'
    query = f"SELECT load, seq, time, wall, {_MEMBERS} {_IN_ORDER}"
    for load, seq, time, wall, rest in db.execute(query, (participant,)):
        yield f'{start},"load":{load},"seq":{seq},"time":{time!r},"wall":{wall!r}{rest}}}\n'

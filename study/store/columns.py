"""The log of events in columns, as analysis reads it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from ...texts.errors import InputError
from .database import Database, reading

_ROWS_AT_ONCE = 5_000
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
_SELECT = f"""
    SELECT load, seq, time, wall, {", ".join(f"coalesce({name}, -1)" for name in _NUMBERS)},
        kind, origin, removed, inserted, text,
        CASE WHEN kind = 'submit' THEN field END,
        CASE WHEN kind IN ('submit', 'learned', 'suggestion') THEN detail END
    FROM events WHERE participant = ? ORDER BY load, seq
"""
_MEMBERS = " || ".join(
    f"""iif({name} IS NULL, '', ',"{name}":' || json_quote({name}))"""
    for name in (*_TEXTS[:2], *_NUMBERS, *_TEXTS[2:])
)
_SELECT_JSON = f"""
    SELECT load, seq, time, wall, {_MEMBERS} FROM events WHERE participant = ? ORDER BY load, seq
"""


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
    cursor = db.execute(_SELECT, (participant,))
    batches = []
    while rows := cursor.fetchmany(_ROWS_AT_ONCE):
        batches.append(pa.RecordBatch.from_struct_array(pa.array(rows, pa.struct(SCHEMA))))
    return pa.Table.from_batches(batches, SCHEMA)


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
    # SQLite would round the times.
    for load, seq, time, wall, rest in db.execute(_SELECT_JSON, (participant,)):
        yield f'{start},"load":{load},"seq":{seq},"time":{time!r},"wall":{wall!r}{rest}}}\n'

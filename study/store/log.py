"""The append-only log of events."""

import json
import operator
import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..events import Batch, Event, Kind
from .database import Database

COLUMNS = tuple(Event.model_fields)
KEPT = ("seq", "time", "wall", "step", "segment")
"""What remains of an event that is erased from the middle of a log."""
_PLAIN = operator.attrgetter(*COLUMNS[:-1])
_INSERT = (
    f"INSERT OR IGNORE INTO events (participant, load, {', '.join(COLUMNS)})"
    f" VALUES (?, ?{', ?' * len(COLUMNS)})"
)


class Confirmation(NamedTuple):
    id: int
    participant: str
    step: int
    segment: int
    text: str


def append(db: Database, participant: str, batch: Batch, size: int) -> None:
    """Add the events that are not stored yet, so that a batch sent twice is stored once."""
    rows = [
        (
            participant,
            batch.load,
            *_PLAIN(event),
            json.dumps(event.detail) if event.detail else None,
        )
        for event in batch.events
    ]
    if db.executemany(_INSERT, rows).rowcount > 0:
        db.execute(
            "UPDATE participants SET last_seen = ?, load = max(load, ?), recorded = recorded + ?"
            " WHERE id = ?",
            (time.time(), batch.load, size, participant),
        )


def events_of(
    db: Database, participant: str, step: int | None, kinds: Sequence[Kind]
) -> Iterator[Event]:
    """A step's events of some kinds, or every step's, by page load and then as recorded."""
    rows = db.execute(
        f"SELECT {', '.join(COLUMNS)} FROM events WHERE participant = ?"
        f" AND step = coalesce(?, step) AND kind IN ({', '.join('?' * len(kinds))})"
        " ORDER BY load, seq",
        (participant, step, *kinds),
    )
    for *plain, detail in rows:
        values = dict(zip(COLUMNS, [*plain, detail and json.loads(detail)], strict=True))
        yield Event.model_validate(values)


def blank(db: Database, participant: str, step: int, segments: Collection[int]) -> None:
    """Put a notice that says nothing in the place of each event in some segments."""
    kept = ", ".join(("participant", "load", *KEPT))
    where = "participant = ? AND step = ? AND segment IN (SELECT value FROM json_each(?))"
    place = participant, step, json.dumps(list(segments))
    db.execute(
        f"REPLACE INTO events ({kept}, kind, origin)"
        f" SELECT {kept}, 'notice', 'erased' FROM events WHERE {where}",
        place,
    )
    db.execute(f"DELETE FROM confirmations WHERE {where}", place)


def is_confirmed(db: Database, key: int) -> bool:
    return db.execute("SELECT 1 FROM confirmations WHERE id = ?", (key,)).fetchone() is not None


def count_events(db: Database) -> int:
    return db.execute("SELECT count(*) FROM events").fetchone()[0]


def confirmations(
    db: Database, participant: str | None = None, *, after: int = 0
) -> list[Confirmation]:
    """Everyone's confirmed translations, or one participant's, in the order of arrival."""
    query = "SELECT * FROM confirmations WHERE participant = coalesce(?, participant) AND id > ?"
    return [Confirmation(*row) for row in db.execute(f"{query} ORDER BY id", (participant, after))]


def finals_last(db: Database, participant: str | None = None) -> list[Confirmation]:
    """The confirmations, each segment's final text after its others.

    That is the last by page load, as in the analysis. A page that was replaced while offline can
    send its own later, so the order of arrival does not tell.
    """
    found = confirmations(db, participant)
    counts = Counter((each.participant, each.step, each.segment) for each in found)
    finals = {
        (name, event.step, event.segment): event.text
        for name in {name for (name, *_), count in counts.items() if count > 1}
        for event in events_of(db, name, None, ["confirm"])
    }
    return sorted(found, key=lambda c: c.text == finals.get((c.participant, c.step, c.segment)))

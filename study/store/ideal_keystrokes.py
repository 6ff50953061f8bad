"""The ideal typist's keystrokes, kept in the store because they cannot always be worked out again.

They need the engine as the study had it, and a model can go missing or change with a release.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from . import database
from .database import Database

_TABLE = """
    CREATE TABLE IF NOT EXISTS ideal_keystrokes (
        participant TEXT NOT NULL REFERENCES participants,
        step        INTEGER NOT NULL,
        segment     INTEGER NOT NULL,
        text        TEXT NOT NULL,
        keystrokes  INTEGER NOT NULL,
        PRIMARY KEY (participant, step, segment)
    ) WITHOUT ROWID
"""
_ERASING = """
    CREATE TRIGGER IF NOT EXISTS erase_ideal_keystrokes
    AFTER UPDATE OF standing ON participants WHEN new.standing = 'withdrawn'
    BEGIN
        DELETE FROM ideal_keystrokes WHERE participant = new.id;
    END
"""
# While the engine ran, the author may have withdrawn, or a new rehearsal taken the file's name.
_INSERT = """
    INSERT OR REPLACE INTO ideal_keystrokes
    SELECT id, :step, :segment, :text, :keystrokes FROM participants, study
    WHERE id = :participant AND standing != 'withdrawn' AND secret = :secret
"""


class FinalText(NamedTuple):
    participant: str
    step: int
    segment: int
    text: str


Kept = tuple[FinalText, int]


def read(db: Database) -> list[Kept]:
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'ideal_keystrokes'").fetchone():
        return []
    rows = db.execute("SELECT * FROM ideal_keystrokes")
    return [(FinalText(*final), keystrokes) for *final, keystrokes in rows]


def keep(path: Path, secret: str, found: Iterable[Kept]) -> None:
    """`secret` is that of the store that the texts were read from."""
    rows = (final._asdict() | {"keystrokes": count, "secret": secret} for final, count in found)
    with database.writing(path) as db, database.transaction(db):
        db.execute(_TABLE)
        db.execute(_ERASING)
        db.executemany(_INSERT, rows)

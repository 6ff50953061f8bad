"""Opening, creating and copying a store."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ...texts.errors import InputError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"tprl")
STUDY_FILE = "study.sqlite"
REHEARSAL_FILE = "rehearsal.sqlite"
CACHE_FOLDER = "cache"
BACKUP_FOLDER = "backups"
WAIT_S = 60
"""How long to wait for another process that is writing."""

Database = sqlite3.Connection


def create(path: Path, *, simulated: bool) -> None:
    """Make an empty store, whole or not at all."""
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    with _new_file(path) as db:
        db.executescript(schema)
        db.execute("INSERT INTO study VALUES (?, ?, '', 0)", (simulated, secrets.token_hex(32)))
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {FORMAT}")


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """One consistent view of a store, which may be recording meanwhile."""
    with closing(connect(path, write=False)) as db:
        db.execute("BEGIN")
        yield db


@contextmanager
def writing(path: Path) -> Iterator[Database]:
    """A connection whose commits are on the disk when they return."""
    with closing(connect(path, write=True)) as db:
        # With a write-ahead log, no reader can delay an acknowledgement.
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")
        db.execute("PRAGMA secure_delete = ON")
        try:
            yield db
        finally:
            # At rest the store is one file, safe to copy and readable in a read-only folder.
            # While another process has it open, that is left to the last writer.
            with suppress(sqlite3.OperationalError):
                db.execute("PRAGMA busy_timeout = 0")
                db.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """All or nothing, and alone among the writers of all processes."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def connect(path: Path, *, write: bool) -> Database:
    if not path.is_file():
        raise InputError(f"{path} does not exist. Nothing has been recorded there yet.")
    address = f"{path.resolve().as_uri()}?mode={'rw' if write else 'ro'}"
    db = sqlite3.connect(
        address, uri=True, timeout=WAIT_S, isolation_level=None, check_same_thread=False
    )
    try:
        _check_format(db, path)
    except InputError:
        db.close()
        raise
    return db


def is_simulated(db: Database) -> bool:
    return bool(db.execute("SELECT simulated FROM study").fetchone()[0])


def secret(db: Database) -> str:
    return db.execute("SELECT secret FROM study").fetchone()[0]


def address(db: Database) -> str:
    return db.execute("SELECT address FROM study").fetchone()[0]


def set_address(db: Database, served_at: str) -> None:
    db.execute("UPDATE study SET address = ?", (served_at.rstrip("/"),))


def reviews_opened(db: Database) -> bool:
    return bool(db.execute("SELECT reviewing FROM study").fetchone()[0])


def open_reviews(db: Database) -> None:
    db.execute("UPDATE study SET reviewing = 1")


def compact(db: Database) -> bool:
    """Rewrite the file without its deleted data and empty the journal; False if that is in use."""
    db.execute("VACUUM")
    db.execute("PRAGMA busy_timeout = 2000")  # No other write can happen while this waits.
    busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    db.execute(f"PRAGMA busy_timeout = {WAIT_S * 1000}")
    return not busy


def remove(path: Path) -> None:
    """Delete a store with its journal, which would otherwise damage the next file of that name."""
    for suffix in ("", "-wal", "-shm"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def backup(path: Path, copy: Path) -> None:
    """Copy a store, live or not, as it stood at one moment."""
    with reading(path) as db, _new_file(copy) as new:
        db.backup(new)
        new.execute("PRAGMA journal_mode = DELETE")
        (verdict,) = new.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise InputError(f"{path} is damaged, so no copy was kept: {verdict}")


@contextmanager
def _new_file(path: Path) -> Iterator[Database]:
    """A database that only its owner can read, and that has its name only once it is complete."""
    if path.exists():
        raise InputError(f"{path} exists already. Choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(partial, isolation_level=None)) as db:
            yield db
        partial.rename(path)
    finally:
        partial.unlink(missing_ok=True)


def _check_format(db: Database, path: Path) -> None:
    try:
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path} cannot be opened as a tprlab study: {error}.") from error
    if application != APPLICATION_ID:
        raise InputError(f"{path} is not a tprlab study.")
    if version > FORMAT:
        raise InputError(
            f"{path} was stored by a newer tprlab, in format {version}. "
            f"This one reads up to format {FORMAT}: upgrade tprlab to open it."
        )

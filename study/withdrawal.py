"""Erasing a participant: from the store, and from the copies that tprlab made in its folder."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..texts.errors import InputError
from .protocol.model import for_target
from .review.erasing import erase_reviews_of
from .store import database, designs, log, participants
from .store.database import Database
lazy from ..engines.correcting.corrector import Corrector, correctors_in, delete_corrector

WIPE_ATTEMPTS = 10

logger = logging.getLogger("tprlab")


def withdraw(path: Path, name: str) -> None:
    """From a store, which may be running. Needs no transaction around it."""
    erase_copies(path, name)
    _erase_for_good(path, name)


def outcome(name: str) -> str:
    return (
        f"{name} is erased from the study and its {database.BACKUP_FOLDER}/. "
        "Exports, results and reports made earlier still hold their data. Their slot is offered "
        'again: at an open link now, or by a new private link when "tprlab serve" next starts.'
    )


def erase(db: Database, name: str) -> None:
    """All that they recorded, and all that reviewers recorded of their texts. In a transaction."""
    erase_reviews_of(db, name)
    participants.erase(db, name)


def wipe_traces(db: Database, path: Path) -> bool:
    """After `erase` is committed, clear what is left of the erased data.

    False if a reader of the store still holds an older view, which keeps the journal in use.
    """
    shutil.rmtree(path.parent / database.CACHE_FOLDER, ignore_errors=True)
    return database.compact(db)


def erase_copies(path: Path, name: str) -> None:
    """Before `erase`, since it takes their texts to tell which correctors have learned them."""
    folder = path.parent
    with database.reading(path) as db:
        secret = database.secret(db)
        _delete_correctors(db, folder, name)
        for table in _tables_with(db, name):
            logger.warning("%s has texts by %s. Remove their rows.", folder / table, name)
    for backup in sorted((folder / database.BACKUP_FOLDER).glob("[!.]*.sqlite")):
        with _attempt(backup, name):
            # Another study's backup has other people under the same codes.
            with database.reading(backup) as db:
                is_ours = database.secret(db) == secret
            if is_ours:
                _erase_for_good(backup, name)


def _erase_for_good(path: Path, name: str) -> None:
    with database.writing(path) as db:
        with database.transaction(db):
            erase(db, name)
        if not any(wipe_traces(db, path) for _ in range(WIPE_ATTEMPTS)):
            raise InputError(
                f"{name} is erased, but traces may remain in the journal while another program "
                f"reads {path}. Close that program and run this again."
            )


def _delete_correctors(db: Database, folder: Path, name: str) -> None:
    """A network cannot unlearn. One from before they began has the same words from others."""
    participant = participants.find(db, "id", name)
    texts = [each.text for each in log.confirmations(db, name)]
    if not (participant and participant.consented and texts):
        return
    for corrector in correctors_in(folder, trained_after=participant.consented):
        with _attempt(corrector, name):
            if Corrector.load(corrector).has_learned(texts):
                delete_corrector(corrector)
                logger.warning(
                    "The corrector in %s had learned from %s, and is deleted. Train it again.",
                    corrector,
                    name,
                )


def _tables_with(db: Database, name: str) -> set[str]:
    """The files of outputs to review. They are the researcher's, and are never written to."""
    return {
        for_target(design.protocol.reviews[review].outputs or "", target)
        for design in designs.all_designs(db).values()
        for target, tables in design.outputs.items()
        for review, table in tables.items()
        if any(row.author == name and row.text for row in table)
    }


@contextmanager
def _attempt(copy: Path, name: str) -> Iterator[None]:
    """A copy that is damaged or read-only must not keep anyone from withdrawing."""
    try:
        yield
    except (InputError, OSError, sqlite3.Error) as error:
        logger.warning("%s may still hold data of %s. Delete it. %s", copy, name, error)

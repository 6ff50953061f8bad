"""The Monitor's two requests that change a study. They do as `tprlab drop` and `withdraw` do."""

from collections.abc import Callable
from pathlib import Path

from ..study import enrolment, withdrawal
from ..study.network import private_link
from ..study.store import database


def drop(path: Path, name: str) -> str:
    with database.writing(path) as db, database.transaction(db):
        successor = enrolment.drop(db, name)
        heir = f" {successor.id} takes it over: {private_link(db, successor)}" if successor else ""
    return f"{name} is marked as a dropout, and their slot is free.{heir}"


def withdraw(path: Path, name: str) -> str:
    with database.reading(path) as db:
        enrolment.named(db, name)
    withdrawal.withdraw(path, name)
    return withdrawal.outcome(name)


ACTIONS: dict[str, Callable[[Path, str], str]] = {"drop": drop, "withdraw": withdraw}

"""Who takes part, in which slot, and how far they have come."""

import secrets
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pydantic import TypeAdapter

from ..assignment.schedule import Stage
from ..design import Task
from .database import Database

Standing = Literal["active", "dropped", "withdrawn"]
Status = Literal["invited", "started", "finished", "dropped", "withdrawn"]

_SCHEDULE = TypeAdapter(list[Stage])
_SELECT = """
    SELECT id, token, "group", slot, version, schedule, standing, recruitment_id, consented,
        last_seen, load, recorded,
        (SELECT coalesce(max(step) + 1, 0) FROM finished_steps WHERE participant = id),
        (SELECT max(stored) FROM finished_steps WHERE participant = id)
    FROM participants
"""


@dataclass(frozen=True, slots=True)
class Participant:
    id: str
    token: str
    """The secret in their link."""
    group: str
    slot: int
    version: int
    stored_schedule: str
    standing: Standing
    recruitment_id: str | None
    consented: float | None
    last_seen: float | None
    load: int
    recorded: int
    step: int
    """The first step that they have not finished."""
    reached: float | None
    """When the step before it was finished."""

    @property
    def schedule(self) -> list[Stage]:
        return _parse_schedule(self.stored_schedule)

    @property
    def tasks(self) -> list[Task]:
        """In order, without practice."""
        tasks = (stage.task for stage in self.schedule if stage.kind == "task")
        return [task for task in tasks if task and not task.practice]

    @property
    def reviews(self) -> dict[int, str]:
        """Their names, by step."""
        return {step: stage.review for step, stage in enumerate(self.schedule) if stage.review}

    @property
    def status(self) -> Status:
        if self.standing == "withdrawn":
            return "withdrawn"
        if self.step >= len(self.schedule):
            return "finished"
        if self.standing == "dropped":
            return "dropped"
        return "started" if self.consented else "invited"

    @property
    def next_sitting(self) -> float | None:
        """When they may go on, if they are between two sittings."""
        if self.step >= len(self.schedule) or self.schedule[self.step].kind != "sitting":
            return None
        return (self.reached or self.consented or 0) + self.schedule[self.step].wait_s


@lru_cache(maxsize=1024)
def _parse_schedule(stored: str) -> list[Stage]:
    return _SCHEDULE.validate_json(stored)


def _dump_schedule(schedule: list[Stage]) -> str:
    return _SCHEDULE.dump_json(schedule, exclude_defaults=True).decode()


def all_participants(db: Database) -> list[Participant]:
    """In the order of their enrolment."""
    return [Participant(*row) for row in db.execute(f"{_SELECT} ORDER BY rowid")]


def find(
    db: Database, by: Literal["id", "token", "claim", "recruitment_id"], value: str
) -> Participant | None:
    row = db.execute(f"{_SELECT} WHERE {by} = ?", (value,)).fetchone()
    return Participant(*row) if row else None


def add(
    db: Database,
    name: str,
    group: str,
    slot: int,
    version: int,
    schedule: list[Stage],
    claim: str | None = None,
) -> Participant:
    token = secrets.token_hex(16)
    db.execute(
        'INSERT INTO participants (id, token, "group", slot, version, schedule, claim)'
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (name, token, group, slot, version, _dump_schedule(schedule), claim),
    )
    return _get(db, name)


def _get(db: Database, name: str) -> Participant:
    return Participant(*db.execute(f"{_SELECT} WHERE id = ?", (name,)).fetchone())


def reassign(db: Database, name: str, slot: int, version: int, schedule: list[Stage]) -> None:
    """Give another slot to someone who has not started."""
    db.execute(
        "UPDATE participants SET slot = ?, version = ?, schedule = ?"
        " WHERE id = ? AND consented IS NULL",
        (slot, version, _dump_schedule(schedule), name),
    )


def set_hand(db: Database, reviewer: Participant, step: int, hand: list[tuple[int, ...]]) -> None:
    schedule = list(reviewer.schedule)
    schedule[step] = schedule[step].model_copy(update={"hand": hand})
    query = "UPDATE participants SET schedule = ? WHERE id = ?"
    db.execute(query, (_dump_schedule(schedule), reviewer.id))


def record_consent(db: Database, name: str, recruitment_id: str | None = None) -> None:
    db.execute(
        "UPDATE participants SET consented = :now, last_seen = :now, recruitment_id = :recruited"
        " WHERE id = :name AND consented IS NULL AND standing != 'withdrawn'",
        {"now": time.time(), "name": name, "recruited": recruitment_id},
    )


def new_load(db: Database, name: str) -> Participant:
    db.execute("UPDATE participants SET load = load + 1 WHERE id = ?", (name,))
    return _get(db, name)


def withdrawn(db: Database) -> set[str]:
    query = "SELECT id FROM participants WHERE standing = 'withdrawn'"
    return {name for (name,) in db.execute(query)}


def set_standing(db: Database, name: str, standing: Standing) -> None:
    db.execute("UPDATE participants SET standing = ? WHERE id = ?", (standing, name))


def erase(db: Database, name: str) -> None:
    """Keep only what is needed to refuse the link and never to use the name again."""
    for table in ("events", "finished_steps", "confirmations"):
        db.execute(f"DELETE FROM {table} WHERE participant = ?", (name,))
    db.execute(
        "UPDATE participants SET standing = 'withdrawn', schedule = '[]', claim = NULL,"
        " recruitment_id = NULL, consented = NULL, last_seen = NULL, load = 0, recorded = 0"
        " WHERE id = ?",
        (name,),
    )

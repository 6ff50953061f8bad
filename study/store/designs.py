"""The versions of a study's design. A participant keeps the one that they started with."""

import time
from importlib import metadata

from ..design import Design
from .database import Database


def latest_version(db: Database) -> int:
    """0 while there is none."""
    return db.execute("SELECT coalesce(max(version), 0) FROM designs").fetchone()[0]


def read_design(db: Database, version: int) -> Design:
    (stored,) = db.execute("SELECT design FROM designs WHERE version = ?", (version,)).fetchone()
    return Design.model_validate_json(stored)


def all_designs(db: Database) -> dict[int, Design]:
    return {version: read_design(db, version) for version in range(1, latest_version(db) + 1)}


def add_design(db: Database, design: Design) -> int:
    """Store the design unless it is the latest already, and give its version."""
    latest = latest_version(db)
    if latest and read_design(db, latest).model_dump_json() == design.model_dump_json():
        return latest
    db.execute(
        "INSERT INTO designs VALUES (?, ?, ?, ?)",
        (latest + 1, time.time(), metadata.version("tprlab"), design.model_dump_json()),
    )
    return latest + 1


def replace_design(db: Database, version: int, design: Design) -> None:
    """Only for a withdrawal."""
    query = "UPDATE designs SET design = ? WHERE version = ?"
    db.execute(query, (design.model_dump_json(), version))

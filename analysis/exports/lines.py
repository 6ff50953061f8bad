"""Raw events as JSON Lines, which `readers.store.lines` loads again."""

import json
from collections.abc import Iterable
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import pandas as pd

from ...study.design import Design
from ...study.store import database
from ...study.store.columns import analysing, count_own_events, event_lines
from ...texts.progress import Progress
from ..model import Log
from ..readers.store.lines import FORMAT, PRIVATE, header, identity, is_lines
from ..readers.store.recording import recording_in, takes_part


def write_events(
    store: Path, study: str, path: Path, *, recruitment_ids: bool, progress: Progress
) -> None:
    """A line about the study, then the events of all who consented and have not withdrawn."""
    if is_lines(store):
        return _copy(store, path, recruitment_ids)
    with analysing(store) as db, path.open("w", encoding="utf-8", newline="") as file:
        recording = recording_in(db, store)
        counts = {
            record.id: count_own_events(db, record.id) if takes_part(record) else 0
            for record in recording.participants
        }
        people = [
            {name: value for name, value in asdict(record).items() if name not in PRIVATE}
            | {"events": counts[record.id]}
            for record in recording.participants
        ]
        first = _about("store", study, recording.simulated) | {
            "identity": identity(database.secret(db)),
            "participants": _anonymous(people, recruitment_ids),
            "designs": {key: _public(design) for key, design in recording.designs.items()},
            "confirmations": [
                each for each in recording.confirmations() if counts[each.participant]
            ],
            "ideal_keystrokes": recording.ideal_keystrokes(),
        }
        file.write(_line(first))
        for done, (name, count) in enumerate(counts.items(), start=1):
            file.writelines(event_lines(db, name) if count else ())
            progress(f"Exporting {study}", done, len(counts))
    return None


def write_sessions(logs: Iterable[Log], study: str, simulated: bool, path: Path) -> None:
    """Other tools' logs as the tables of the session model, each lot after a line about it."""
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(_line(_about("sessions", study, simulated)))
        for log in logs:
            parts = {field.name: getattr(log, field.name) for field in fields(log)}
            tables = {name: part for name, part in parts.items() if isinstance(part, pd.DataFrame)}
            if log.stated is not None:
                tables["stated"] = log.stated.reset_index(names="segment_row")
            shapes = {
                name: {"rows": len(table), "types": table.dtypes.astype(str).to_dict()}
                for name, table in tables.items()
            }
            file.write(_line({"tables": shapes}))
            for table in (each for each in tables.values() if len(each)):
                options = {"force_ascii": False, "double_precision": 15}
                file.write(table.to_json(orient="records", lines=True, **options))
        file.write(_line({"end": True}))


def _about(kind: str, study: str, simulated: bool) -> dict[str, Any]:
    return {"tprlab": kind, "format": FORMAT, "simulated": simulated, "study": study}


def _line(record: dict[str, Any]) -> str:
    return json.dumps(record, ensure_ascii=False) + "\n"


def _anonymous(people: list[dict[str, Any]], recruitment_ids: bool) -> list[dict[str, Any]]:
    return people if recruitment_ids else [person | {"recruitment_id": None} for person in people]


def _public(design: Design) -> dict[str, Any]:
    """Without the address that pays participants, which the protocol as written has too."""
    public = design.model_dump(mode="json", exclude={"protocol": {"completion_url"}})
    return public | {"written": ""}


def _copy(exported: Path, path: Path, recruitment_ids: bool) -> None:
    first = header(exported)
    first["participants"] = _anonymous(first["participants"], recruitment_ids)
    with exported.open("rb") as old, path.open("wb") as new:
        old.readline()
        new.write(_line(first).encode())
        new.writelines(old)

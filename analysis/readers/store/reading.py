"""Reading a store into the session model, a few participants at a time."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from ....study.learning import Lessons
from ....study.protocol.aids import AIDS
from ....study.store.columns import SCHEMA
from ....texts.progress import Progress
from ...model import Log
from ...questionnaires.answers import Response
from ...settings import Settings
from .aids import credit_pastes, find_aids
from .edits import find_edits
from .emulations import find_emulations
from .faults import find_faults
from .forms import find_responses, forms_told_apart
from .lines import is_lines, open_events
from .recording import Recording, open_store, takes_part
from .revising import find_revisions
from .roster import Person, Study
from .sessions import count_strays, find_segments, find_sessions
from .suggestions import find_carets, find_suggestions
from .timeline import timeline
from .visits import find_absences, find_visits, find_waits, in_visits, visit_rows

EVENTS_AT_ONCE = 250_000
"""Enough to make the cost of each table operation vanish, and few enough to keep memory flat."""


@dataclass(frozen=True)
class Part:
    """All that is known of some of a study's participants."""

    log: Log
    participants: list[dict[str, Any]]
    responses: list[Response]
    statuses: Counter[tuple[str, str]]
    """How many are in each group and status, the withdrawn and the never started included."""


def open_recording(store: Path) -> AbstractContextManager[Recording]:
    return (open_events if is_lines(store) else open_store)(store)


def read_store(
    path: Path,
    name: str,
    *,
    prefix: str,
    settings: Settings,
    progress: Progress,
    only: Collection[str] | None = None,
) -> Iterator[Part]:
    """At least one part. `prefix` stands before each participant's name.

    `only` names the participants to read, with that prefix.
    """
    with open_recording(path) as recording:
        records, designs = recording.participants, recording.designs
        conditions = (each for d in designs.values() for each in d.protocol.conditions.values())
        learns = any(each.learning != "off" for each in conditions)
        lessons = Lessons(recording.confirmations() if learns else [], records, designs.__getitem__)
        kept = dict(recording.ideal_keystrokes())
        begun = {each.version: designs[each.version] for each in records if takes_part(each)}
        forms = forms_told_apart(begun)
        study = Study(name, recording.simulated, path.parent, forms, lessons, kept, recording.keep)
        records = [each for each in records if only is None or prefix + each.id in only]
        people, tables, statuses, size = [], [], Counter(), 0
        for done, record in enumerate(records, start=1):
            statuses[record.group, record.status] += 1
            if takes_part(record):
                people.append(Person(prefix + record.id, record, designs[record.version], study))
                tables.append(recording.events(record.id))
                size += len(tables[-1])
            if size >= EVENTS_AT_ONCE:
                yield _part(people, tables, statuses, settings)
                people, tables, statuses, size = [], [], Counter(), 0
            progress(f"Reading {name}", done, len(records))
    yield _part(people, tables, statuses, settings)


def _part(
    people: Sequence[Person], tables: list[pa.Table], statuses: Counter, settings: Settings
) -> Part:
    events = timeline(tables or [SCHEMA.empty_table()], settings)
    missing = events.groupby("person")["missing"].sum()
    participants = [
        person.columns
        | {
            "status": person.record.status,
            "slot": person.record.slot + 1,
            "protocol_version": person.record.version,
            "missing_events": missing.get(number, 0),
            "stray_events": strays,
            "recruitment_id": person.record.recruitment_id,
        }
        for number, (person, strays) in enumerate(
            zip(people, count_strays(people, events), strict=True)
        )
    ]
    return Part(_log(people, events), participants, list(find_responses(people, events)), statuses)


def _log(people: Sequence[Person], events: pd.DataFrame) -> Log:
    sessions = find_sessions(people, events)
    segments, events["segment_row"] = find_segments(people, sessions, events)
    events["visit_row"] = visit_rows(events)
    visits = find_visits(events)
    segments["final_text"] = visits[visits["confirmed"]].groupby("segment_row")["end_text"].last()
    segments["confirmed"] = segments["final_text"].notna()
    events["origin"], at_box = credit_pastes(events), ~events["field"].isin(AIDS)
    keys = in_visits(events, at_box & (events["kind"] == "key"), "time", "origin")
    edits = find_edits(events, segments)
    in_box = sessions["in_box"].to_numpy()[segments["session_row"]][visits["segment_row"]]
    log = Log(
        sessions=sessions,
        segments=segments,
        visits=visits,
        edits=edits,
        flags=find_faults(events, segments, visits),
        keys=keys.rename(columns={"origin": "role"}),
        clicks=in_visits(events, at_box & (events["kind"] == "mouse"), "time", "origin"),
        absences=find_absences(events, visits),
        waits=find_waits(events, visits),
        carets=find_carets(events, edits),
        suggestions=find_suggestions(events, visits, edits, in_box),
        revisions=find_revisions(events),
        **find_aids(people, events, segments, visits),
    )
    return replace(log, emulations=find_emulations(people, events, log))

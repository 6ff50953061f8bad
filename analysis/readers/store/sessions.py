"""The sessions and segments that events belong to, from the participants' schedules."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ...model import to_microsecond
from ...tables import typed_table
from .aids import offered
from .roster import Person

_PLACE = ["person", "step", "segment"]
_BASE = 2**22
_SESSION_TYPES = {
    "person": int,
    "step": int,
    "simulated": bool,
    "task": float,
    **dict.fromkeys(["study", "session", "participant", "group", "condition", "document"], "str"),
    **dict.fromkeys(["source_language", "target_language", "aids"], "str"),
    **dict.fromkeys(["outside_resources", "suggests", "revises", "in_box", "copy_typing"], bool),
}
_SEGMENT_TYPES = {
    **dict.fromkeys([*_PLACE, "session_row"], int),
    **dict.fromkeys(["source", "mt", "raw_mt"], "str"),
    **dict.fromkeys(["references", "columns"], object),
}


def find_sessions(people: Sequence[Person], events: pd.DataFrame) -> pd.DataFrame:
    """The tasks and copy-typing steps that have any event. Practice is none of them."""
    steps = events.groupby(["person", "step"])["missing"].sum()
    rows = [
        {"person": number, "step": step} | _session(people[number], step)
        for number, step in steps.index
        if _is_analysed(people[number], step)
    ]
    sessions = typed_table(rows, _SESSION_TYPES)
    keys = pd.MultiIndex.from_frame(sessions[["person", "step"]])

    def first_time(kind: str) -> np.ndarray:
        marks = events.loc[events["kind"] == kind, ["person", "step", "time"]]
        return marks.groupby(["person", "step"])["time"].first().reindex(keys).to_numpy()

    begun, finished = first_time("begin"), first_time("finish")
    task_ms = to_microsecond(finished - begun)
    return sessions.assign(
        start=begun,
        end=finished,
        finished=~np.isnan(finished),
        # Page loads are joined by the wall clock, which on a second device may be far behind.
        task_ms=np.where(task_ms >= 0, task_ms, np.nan),
        missing_events=steps.reindex(keys).to_numpy(dtype=int),
    )


def find_segments(
    people: Sequence[Person], sessions: pd.DataFrame, events: pd.DataFrame
) -> tuple[pd.DataFrame, np.ndarray]:
    """The segments worked on or owed by a finished task, and each event's row there or -1."""
    places = zip(sessions["person"], sessions["step"], strict=True)
    rows = [
        {"person": number, "step": step, "session_row": row} | segment
        for row, (number, step) in enumerate(places)
        for segment in _segments(people[number], step)
    ]
    planned = typed_table(rows, _SEGMENT_TYPES)
    named = pd.Index(_place_numbers(planned)).get_indexer(pd.Index(_place_numbers(events)))
    worked_on = named[events["kind"].isin(["open", "edit", "confirm", "leave"])]
    finished = sessions["finished"].to_numpy()[planned["session_row"]]
    kept = finished | np.isin(planned.index, worked_on)
    new_rows = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1)
    return planned[kept].reset_index(drop=True), new_rows[named]


def count_strays(people: Sequence[Person], events: pd.DataFrame) -> list[int]:
    """Each participant's events that name a step or a segment which their schedule lacks."""
    strays = [0] * len(people)
    places, counts = np.unique(_place_numbers(events), return_counts=True)
    for place, count in zip(places.tolist(), counts.tolist(), strict=True):
        number, rest = divmod(place, _BASE**2)
        step, segment = (part - 1 for part in divmod(rest, _BASE))
        person = people[number]
        in_schedule = 0 <= step < len(person.schedule)
        # The debriefing follows the last step of the schedule.
        known = step <= len(person.schedule) and segment < 0
        if not (known or (in_schedule and segment in person.segments_at(step))):
            strays[number] += count
    return strays


def _place_numbers(table: pd.DataFrame) -> np.ndarray:
    """Person, step and segment as one number, which is far quicker to look up than three."""
    person, step, segment = (table[name].to_numpy(dtype=np.int64) for name in _PLACE)
    step, segment = (np.minimum(part + 1, _BASE - 1) for part in (step, segment))
    return (person * _BASE + step) * _BASE + segment


def _is_analysed(person: Person, step: int) -> bool:
    in_schedule = 0 <= step < len(person.schedule)
    return in_schedule and (step in person.tasks or person.schedule[step].kind == "typing")


def _session(person: Person, step: int) -> dict[str, Any]:
    protocol, task = person.design.protocol, person.schedule[step].task
    condition = protocol.conditions[task.condition] if task else None
    return person.columns | {
        "session": person.session(step) if task else None,
        "task": person.tasks.get(step, 0),
        "condition": task and task.condition,
        "document": task and task.document,
        "source_language": protocol.source,
        "target_language": person.design.target(person.record.group),
        "outside_resources": bool(condition and condition.outside_resources),
        "suggests": bool(condition and condition.suggests),
        "revises": bool(condition and condition.pick_revise),
        "in_box": bool(condition and condition.in_box),
        "copy_typing": task is None,
        "aids": offered(protocol),
    }


def _segments(person: Person, step: int) -> Iterator[dict[str, Any]]:
    stage, design, group = person.schedule[step], person.design, person.record.group
    if stage.task is None:
        yield {"segment": 1, "source": stage.text, "references": (), "columns": {}}
        return
    condition = design.protocol.conditions[stage.task.condition]
    offers_mt = condition.start == "mt" or condition.suggests
    for number in stage.task.segments:
        segment = design.segment(group, stage.task, number)
        yield {
            "segment": number,
            "source": segment.source,
            "mt": design.mt(group, stage.task, number) if offers_mt else None,
            "raw_mt": design.raw_mt(group, stage.task.condition, segment)
            if condition.ape
            else None,
            "references": segment.references,
            "columns": segment.columns,
        }

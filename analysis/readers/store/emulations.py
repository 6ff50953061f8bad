"""What the ideal typist is to do for each segment, and how the engine stood at the time."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
from pydantic import BaseModel, ValidationError

from ....engines.terminology import Swap
from ....study.store.ideal_keystrokes import FinalText
from ...emulation.task import Emulation, LoggedSuggestion, UsedEngine
from ...model import Log, run_ends, run_starts
from ...replay import Replay, texts_or_none
from .roster import Person
from .visits import in_visits, visit_keys

NOT_LOGGED = "the log does not say what the engine had learned"
ERASED = "the engine had learned from a participant who has since withdrawn"
NOT_CALLED = "exported events may not call a program or a server"

_CALLS_OUT = re.compile(r"(^|:)\s*(command|llm)\s*:", re.IGNORECASE)


def find_emulations(
    people: Sequence[Person], events: pd.DataFrame, log: Log
) -> dict[int, Emulation]:
    learned = _first_learned(events, log.visits)
    shown = _logged_suggestions(events, log)
    steered = _own_swaps(events)
    first_visits = log.visits["segment_row"].drop_duplicates()
    first_visit = dict(zip(first_visits.tolist(), first_visits.index, strict=True))

    emulations = {}
    places = log.segments[["person", "step", "segment"]].to_numpy().tolist()
    texts = zip(
        *(texts_or_none(log.segments[name]) for name in ("source", "final_text", "mt")), strict=True
    )
    for row, (where, (source, final, mt)) in enumerate(zip(places, texts, strict=True)):
        number, step, segment = where
        person = people[number]
        task = person.schedule[step].task
        if task is None or source is None or final is None:
            continue
        condition = person.design.protocol.conditions[task.condition]
        place, keep = FinalText(person.record.id, step, segment, final), person.study.keep
        kept = person.study.ideal_keystrokes.get(place)
        emulation = Emulation(source, final, condition, mt, keystrokes=kept, place=place, keep=keep)
        if condition.suggests and kept is None:
            visit_row = first_visit[row]
            if condition.learning != "off":
                visit_row, detail = learned.get(row, (visit_row, None))
                emulation = _with_lessons(emulation, person, detail)
            engine = _used_engine(person, task.condition)
            swaps = person.design.swaps(person.record.group, task.condition, source)
            swaps, logged = steered.get(row, swaps), tuple(shown[visit_row])
            emulation = replace(emulation, engine=engine, swaps=swaps, shown=logged)
            # Exported events are passed around: opening them must run no program and send no key.
            if keep is None and _CALLS_OUT.search(engine.spec):
                emulation = replace(emulation, obstacle=NOT_CALLED)
        emulations[row] = emulation
    return emulations


def _used_engine(person: Person, condition: str) -> UsedEngine:
    design, group = person.design, person.record.group
    frozen = design.engine(group, condition)
    assert frozen, "a condition with suggestions has an engine"
    languages = design.protocol.source, design.target(group)
    return UsedEngine(frozen.spec, frozen.identity, *languages, person.study.folder)


def _with_lessons(emulation: Emulation, person: Person, detail: str | None) -> Emulation:
    keys = json.loads(detail).get("confirmations") if detail else None
    if not isinstance(keys, list) or any(type(key) is not int for key in keys):
        return replace(emulation, obstacle=NOT_LOGGED)
    lessons = person.study.lessons.pairs(keys)
    if lessons is None:
        return replace(emulation, obstacle=ERASED)
    return replace(emulation, lessons=lessons)


class _Steered(BaseModel):
    swaps: tuple[Swap, ...]


def _own_swaps(events: pd.DataFrame) -> dict[int, tuple[Swap, ...]]:
    """By segment, where its first suggestion was to prefer the participant's own terms."""
    swaps = {}
    if (events["kind"] == "steered").any():
        turns = events["kind"].isin(["steered", "suggestion"])
        firsts = in_visits(events, turns, "segment_row", "detail").drop_duplicates("segment_row")
        for row, detail in zip(firsts["segment_row"], firsts["detail"].fillna(""), strict=True):
            with suppress(ValidationError):
                swaps[row] = _Steered.model_validate_json(detail).swaps
    return swaps


def _first_learned(events: pd.DataFrame, visits: pd.DataFrame) -> dict[int, tuple[int, str | None]]:
    """By segment, the first visit that says what the engine had learned, and what it says.

    A visit after a confirmation will not do: by then the engine had learned the segment itself.
    """
    confirmations = visits.groupby("segment_row")["confirmed"].cumsum() - visits["confirmed"]
    learned = in_visits(events, events["kind"] == "learned", "detail")
    learned = learned[confirmations.to_numpy()[learned["visit_row"]] == 0]
    learned["segment_row"] = visits["segment_row"].to_numpy()[learned["visit_row"]]
    learned = learned.drop_duplicates("segment_row")
    said = zip(learned["visit_row"], texts_or_none(learned["detail"]), strict=True)
    return dict(zip(learned["segment_row"], said, strict=True))


def _logged_suggestions(events: pd.DataFrame, log: Log) -> dict[int, list[LoggedSuggestion]]:
    """By visit, the first, a middle and the last answer to its opening or to an edit."""
    from_engine = (events["kind"] == "suggestion") & (events["origin"] != "box")
    shown = in_visits(events, from_engine, "visit", "ref", "offset", "text")
    answered = visit_keys(shown, "ref")
    edits = visit_keys(log.edits, "seq")
    shown["until"] = np.searchsorted(edits, answered, side="right")
    after_edit = shown["until"] > np.searchsorted(edits, answered, side="left")
    # A second answer to one event follows a rejection.
    first_answer = ~pd.Index(answered).duplicated()
    at_opening = shown["ref"] == shown["visit"]
    shown = shown[(after_edit | at_opening) & first_answer & (shown["offset"] >= 0)]

    starts = np.flatnonzero(run_starts(shown["visit_row"]))
    ends = np.flatnonzero(run_ends(shown["visit_row"]))
    few = shown.iloc[np.unique(np.r_[starts, (starts + ends) // 2, ends])].fillna({"text": ""})
    logged: dict[int, list[LoggedSuggestion]] = defaultdict(list)
    replay = Replay(log.visits, log.edits)
    columns = (few[name].tolist() for name in ("visit_row", "until", "offset", "text"))
    for visit_row, until, offset, suggestion in zip(*columns, strict=True):
        if (text := replay.text(visit_row, until)) is not None:
            logged[visit_row].append(LoggedSuggestion(text[:offset], text[offset:], suggestion))
    return logged

"""Where a participant left off, worked out from their events alone."""

from dataclasses import dataclass, field
from typing import Any

from ..aids.own_terms import Pair, added_terms
from ..events import Event
from ..replay import apply_edit
from ..store import log
from ..store.database import Database
from ..store.participants import Participant


@dataclass
class Draft:
    text: str = ""
    confirmed: str | None = None
    caret: tuple[int, int] | None = None
    edits: list[tuple[int, str, str, str]] = field(default_factory=list)
    """For the editor to put its marks back: offset, removed, inserted and origin."""
    translation: Any = None
    """In pick and revise, the phrases after the last cycle."""


@dataclass
class Place:
    """The state of the step in hand. Answers to a form of its own stand under segment 0."""

    drafts: dict[int, Draft] = field(default_factory=dict)
    open_segment: int | None = None
    answers: dict[int, dict[str, Any]] = field(default_factory=dict)
    submitted: list[int] = field(default_factory=list)
    began: float | None = None
    """On the participant's wall clock."""
    translations: dict[str, dict[int, str]] = field(default_factory=dict)
    """What was confirmed in earlier steps, by document, to show as context."""
    terms: dict[int, list[Pair]] = field(default_factory=dict)
    """Those that the participant has added in any step, by shelf."""


def find_place(db: Database, participant: Participant) -> Place:
    place = Place(terms=added_terms(db, participant))
    kinds = ("begin", "open", "edit", "caret", "leave", "confirm", "cycle", "answer", "submit")
    for event in log.events_of(db, participant.id, participant.step, kinds):
        number = event.segment or 0
        if event.kind == "begin":
            place.began = place.began or event.wall
        elif event.kind == "answer":
            value = (event.detail or {}).get("value")
            place.answers.setdefault(number, {})[event.field or ""] = value
        elif event.kind == "submit":
            place.submitted.append(number)
        else:
            _follow(place.drafts.setdefault(number, Draft()), event)
            place.open_segment = None if event.kind == "confirm" else number

    done = participant.schedule[: participant.step]
    for confirmed in log.finals_last(db, participant.id):
        if confirmed.step < len(done) and (task := done[confirmed.step].task):
            place.translations.setdefault(task.document, {})[confirmed.segment] = confirmed.text
    return place


def _follow(draft: Draft, event: Event) -> None:
    offset, removed, inserted = event.offset or 0, event.removed or "", event.inserted or ""
    if event.kind == "edit":
        if (edited := apply_edit(draft.text, offset, removed, inserted)) is not None:
            draft.text = edited
            draft.edits.append((offset, removed, inserted, event.origin or ""))
            if event.origin != "system":
                draft.caret = offset + len(inserted), offset + len(inserted)
    elif event.kind == "cycle":
        draft.translation = (event.detail or {}).get("translation")
    elif event.kind == "caret":
        draft.caret = offset, event.end or offset
    else:
        draft.text = event.text or ""
        if event.kind == "confirm":
            draft.confirmed = draft.text

"""The terms that a participant adds. They are theirs alone, and each condition has its own."""

from collections.abc import Iterable, Sequence

from ...texts.terms.glossary import Term
from ...texts.terms.matching import Occurrence, TermFinder
from ..assignment.schedule import Stage
from ..store import log
from ..store.database import Database
from ..store.participants import Participant

Pair = tuple[str, str]
"""A term and its translation."""


def shelf_of(schedule: Sequence[Stage], stage: Stage) -> int:
    """One number for the tasks that share their added terms. It does not tell the condition."""
    kinds = [each.task and (each.task.condition, each.task.practice) for each in schedule]
    return kinds.index(kinds[schedule.index(stage)])


def added_terms(db: Database, participant: Participant) -> dict[int, list[Pair]]:
    """By shelf, as the participant's events leave them."""
    shelves: dict[int, dict[str, str]] = {}
    schedule = participant.schedule
    for event in log.events_of(db, participant.id, None, ["term"]):
        if event.step is not None and event.step < len(schedule) and event.text:
            shelf = shelves.setdefault(shelf_of(schedule, schedule[event.step]), {})
            shelf.pop(event.text, None)
            if event.inserted:
                shelf[event.text] = event.inserted
    return {number: list(shelf.items()) for number, shelf in shelves.items()}


def find_added(added: Iterable[Pair], source: str, language: str) -> list[Occurrence]:
    terms = [Term(term, (translation,)) for term, translation in added]
    return TermFinder(terms, language).find(source)

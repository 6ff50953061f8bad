"""Taking a withdrawn author's texts out of what reviewers have recorded.

A revision holds the text, and a comment may quote it. Each event on such a card gives way to an
empty notice, so that the reviewer's log keeps its numbers and shows no gap.
"""

from ..events import Batch, Event
from ..store import log, participants
from ..store.database import Database
from ..store.participants import Participant


def erase_reviews_of(db: Database, author: str) -> None:
    """To be called in the transaction that erases the author, and before that is done."""
    keys = {each.id for each in log.confirmations(db, author)}
    for reviewer in participants.all_participants(db):
        for step, stage in enumerate(reviewer.schedule):
            hand = enumerate(stage.hand or () if stage.own_texts else (), start=1)
            if numbers := [number for number, card in hand if keys.intersection(card)]:
                log.blank(db, reviewer.id, step, numbers)


def without_erased(db: Database, reviewer: Participant, batch: Batch) -> Batch:
    """A page that was loaded before a withdrawal still has the author's texts, and sends them."""
    schedule = reviewer.schedule
    if not any(stage.own_texts for stage in schedule):
        return batch

    def is_erased(step: int | None, number: int | None) -> bool:
        if step is None or step >= len(schedule) or not schedule[step].own_texts or not number:
            return False
        cards = (schedule[step].hand or [])[number - 1 : number]
        return not all(log.is_confirmed(db, key) for card in cards for key in card)

    erased = {at for at in {(e.step, e.segment) for e in batch.events} if is_erased(*at)}
    if not erased:
        return batch
    events = [
        Event(**each.model_dump(include=set(log.KEPT)), kind="notice", origin="erased")
        if (each.step, each.segment) in erased
        else each
        for each in batch.events
    ]
    return Batch(load=batch.load, events=events)

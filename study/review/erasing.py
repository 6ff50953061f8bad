"""Taking a withdrawn author's texts out of reviews, and out of what reviewers have recorded.

A revision holds the text, and a comment may quote it. Each event on such a card gives way to an
empty notice, so that the reviewer's log keeps its numbers and shows no gap.
"""

from collections.abc import Container
from dataclasses import replace

from ..design import Design
from ..events import Batch, Event
from ..store import designs, log, participants
from ..store.database import Database
from ..store.participants import Participant
from .texts import Text


def erase_reviews_of(db: Database, author: str) -> None:
    """To be called in the transaction that erases the author, and before that is done."""
    confirmed = {each.id for each in log.confirmations(db, author)}
    versions = designs.all_designs(db)
    for reviewer in participants.all_participants(db):
        for step in reviewer.reviews:
            stage, keys = reviewer.schedule[step], confirmed
            if not stage.own_texts:
                table = _table(versions[reviewer.version], reviewer, step)
                keys = {key for key, row in enumerate(table) if row.author == author}
            hand = enumerate(stage.hand or (), start=1)
            if numbers := [number for number, card in hand if keys.intersection(card)]:
                log.blank(db, reviewer.id, step, numbers)
    for version, design in versions.items():
        if (emptied := without_outputs_of({author}, design)).outputs != design.outputs:
            designs.replace_design(db, version, emptied)


def without_outputs_of(authors: Container[str], design: Design) -> Design:
    """Their rows of its tables stay, with no text, since reviewers' hands count rows."""
    outputs = {
        target: {
            name: [replace(row, text="") if row.author in authors else row for row in table]
            for name, table in tables.items()
        }
        for target, tables in design.outputs.items()
    }
    return design.model_copy(update={"outputs": outputs})


def without_erased(db: Database, design: Design, reviewer: Participant, batch: Batch) -> Batch:
    """A page that was loaded before a withdrawal still has the author's texts, and sends them."""
    reviews = reviewer.reviews
    if not reviews:
        return batch

    def is_erased(step: int | None, number: int | None) -> bool:
        if step is None or step not in reviews or not number:
            return False
        stage = reviewer.schedule[step]
        keys = [key for card in (stage.hand or [])[number - 1 : number] for key in card]
        if stage.own_texts:
            return not all(log.is_confirmed(db, key) for key in keys)
        table = _table(design, reviewer, step)
        return not participants.withdrawn(db).isdisjoint(table[key].author for key in keys)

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


def _table(design: Design, reviewer: Participant, step: int) -> list[Text]:
    return design.outputs[design.target(reviewer.group)][reviewer.reviews[step]]

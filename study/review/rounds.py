"""A review while it runs: when it opens, and the hand for the reviewer who has come to it."""

import random
from collections import Counter
from collections.abc import Callable, Iterator

from ..assignment.plan import quotas
from ..design import Design
from ..enrolment import holds_slot, is_full
from ..store import database, log, participants
from ..store.database import Database
from ..store.participants import Participant
from .dealing import in_order, make_cards, share_out, shuffled
from .pool import Pool
from .texts import Card, cards_of

Hand = list[tuple[int, ...]]


def read_pool(db: Database, design_of: Callable[[int], Design]) -> Pool:
    return Pool(participants.all_participants(db), lambda: log.finals_last(db), design_of)


def is_translating(person: Participant) -> bool:
    """Whether a task still lies before them."""
    return any(stage.kind == "task" for stage in person.schedule[person.step :])


def is_open(db: Database, pool: Pool, latest: Design) -> bool:
    """Whether the study's own texts may be dealt: all are there, or the researcher has said so."""
    if database.reviews_opened(db):
        return True
    protocol, everyone = latest.protocol, pool.everyone.values()
    groups = filter(protocol.translates, protocol.groups)
    if protocol.recruitment == "open" and not all(is_full(db, latest, group) for group in groups):
        return False
    return not any(is_translating(each) and holds_slot(each, latest) for each in everyone)


def deal(db: Database, pool: Pool, reviewer: Participant, step: int) -> Hand:
    """Plan what is left of the review for all who are still to come, and give this one's part.

    Planning afresh for each lets the review mend itself after a dropout or a late translator.
    """
    design, review = pool.design_of(reviewer.version), pool.review_at(reviewer, step)
    chance = random.Random(f"{design.protocol.seed}/{review.name}/{reviewer.id}")
    texts = pool.to_review(review, design, pool.target(reviewer))
    colleagues = list(_colleagues(pool, reviewer, review.name))
    dealt = [(each, at) for each, at in colleagues if each.schedule[at].hand is not None]
    given = Counter(in_order(card) for each, at in dealt for card in _taken(db, pool, each, at))
    cards = make_cards(texts.values(), given, chance, pairs=review.kind == "preference")

    coming = [
        each.id
        for each, at in colleagues
        if each.schedule[at].hand is None
        and holds_slot(each, design)
        and (review.outputs or not is_translating(each))
    ]
    seats = [reviewer.id, *coming, *_unknown(design, pool, reviewer)]
    needs = {card: max(0, review.reviews_per_text - given[card]) for card in cards}
    hand = share_out(needs, seats, chance)[reviewer.id]
    if not hand and dealt:
        # One reviewer more than planned adds a review to the cards that have had the fewest.
        usual = max(len(each.schedule[at].hand or ()) for each, at in dealt)
        fewest = min((given[card] for card in cards), default=0)
        others = [card for card in cards if all(text.author != reviewer.id for text in card)]
        spare = [card for card in others if given[card] == fewest] or others
        parts = [reviewer.id, *_nameless(round(len(spare) / max(usual, 1)) - 1)]
        hand = share_out(dict.fromkeys(spare, 1), parts, chance)[reviewer.id]
    keys = {text: key for key, text in texts.items()}
    return [tuple(keys[text] for text in card) for card in shuffled(hand, chance)]


def _colleagues(pool: Pool, reviewer: Participant, name: str) -> Iterator[tuple[Participant, int]]:
    """The others who have this review in the same language, each with its step."""
    target = pool.target(reviewer)
    for each in pool.everyone.values():
        for step, own in each.reviews.items():
            if own == name and each.id != reviewer.id and pool.target(each) == target:
                yield each, step


def _taken(db: Database, pool: Pool, reviewer: Participant, step: int) -> list[Card]:
    """The cards that they have judged, or are still expected to."""
    cards = dict(cards_of(reviewer.schedule[step].hand or (), pool.texts(reviewer, step)))
    if step < reviewer.step or holds_slot(reviewer, pool.design_of(reviewer.version)):
        return list(cards.values())
    judged = {each.segment for each in log.events_of(db, reviewer.id, step, ("submit", "confirm"))}
    return [card for number, card in cards.items() if number in judged]


def _unknown(design: Design, pool: Pool, reviewer: Participant) -> list[str]:
    """Seats for those who have yet to come by the open link."""
    group, protocol = reviewer.group, design.protocol
    if protocol.recruitment != "open" or group not in protocol.groups:
        return []
    here = sum(each.group == group and holds_slot(each, design) for each in pool.everyone.values())
    return _nameless(quotas(design)[group] - here)


def _nameless(count: int) -> list[str]:
    """With a line break, which no author's name has."""
    return [f"\n{number}" for number in range(count)]

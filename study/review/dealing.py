"""Sharing cards out among reviewers: evenly, in random order, and never to an author."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple
from itertools import combinations, cycle, zip_longest

import numpy as np

from .texts import Card, Place, Text


def in_order(card: Card) -> Card:
    """The same, whichever of its texts was shown first."""
    return tuple(sorted(card, key=lambda text: text.condition))


def make_cards(
    texts: Iterable[Text], dealt: Collection[Card], chance: random.Random, *, pairs: bool
) -> list[Card]:
    """A card for each text, or pairs in which each text meets each other condition once.

    Pairs that were `dealt` before stay, so that later reviewers judge the same ones.
    """
    texts = sorted(set(texts), key=astuple)
    if not pairs:
        return [(text,) for text in texts]
    known = set(texts)
    cards = [card for card in dealt if len(card) == 2 and known.issuperset(card)]
    met = Counter((text, other.condition) for card in cards for text, other in (card, card[::-1]))
    versions: dict[Place, dict[str, list[Text]]] = defaultdict(lambda: defaultdict(list))
    for text in chance.sample(texts, len(texts)):
        versions[text.place][text.condition].append(text)
    for by_condition in versions.values():
        for one, other in combinations(sorted(by_condition), 2):
            sides = [
                sorted(by_condition[own], key=lambda text, them=them: met[text, them])
                for own, them in ((one, other), (other, one))
            ]
            lacking = max(
                sum(not met[text, them] for text in side)
                for side, them in zip(sides, (other, one), strict=True)
            )
            # The side with fewer texts to spare goes round again.
            cards += [(a, b) for _, a, b in zip(range(lacking), *map(cycle, sides), strict=False)]
    return cards


def share_out(
    needs: Mapping[Card, int], reviewers: Sequence[str], chance: random.Random
) -> dict[str, list[Card]]:
    """Give each card to as many reviewers as it needs, or to all who did not write it.

    The conditions are dealt one after another, each card to those who hold the fewest. Between
    equals it goes to whoever has had least of its conditions, then of its source segment, and
    then of its authors.
    """
    hands: dict[str, list[Card]] = {name: [] for name in reviewers}
    seats = {name: seat for seat, name in enumerate(reviewers)}
    held: dict[object, np.ndarray] = defaultdict(lambda: np.zeros(len(reviewers)))
    lots = np.random.default_rng(chance.getrandbits(64))
    cards = chance.sample(list(needs), len(needs))
    for card in sorted(cards, key=lambda card: (_conditions(card), card[0].place)):
        counts = [held[None], held[_conditions(card)], held[card[0].place]]
        authors = [held[text.author] for text in card]
        ranked = np.lexsort([lots.random(len(seats)), np.sum(authors, axis=0), *counts[::-1]])
        barred = {seats.get(text.author) for text in card}
        first: list[int] = ranked[: needs[card] + len(card)].tolist()
        for seat in [seat for seat in first if seat not in barred][: needs[card]]:
            hands[reviewers[seat]].append(card)
            for count in (*counts, *authors):
                count[seat] += 1
    return hands


def shuffled(hand: Sequence[Card], chance: random.Random) -> list[Card]:
    """In an order that says nothing of the cards, with each condition first in half its pairs.

    Every source segment comes once before any comes again, so that its versions stand far apart.
    """
    turns: dict[tuple[str, ...], int] = defaultdict(lambda: chance.randrange(2))
    versions: dict[Place, list[Card]] = defaultdict(list)
    for card in chance.sample(hand, len(hand)):
        turns[_conditions(card)] += 1
        versions[card[0].place].append(card[:: 1 if turns[_conditions(card)] % 2 else -1])
    rounds = [list(filter(None, cards)) for cards in zip_longest(*versions.values())]
    return [card for cards in rounds for card in chance.sample(cards, len(cards))]


def _conditions(card: Card) -> tuple[str, ...]:
    return tuple(text.condition for text in card)

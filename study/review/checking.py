"""How much work a review is, and what a researcher should know of it beforehand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from ...texts.words import count_words
from ..assignment.plan import quotas, seats
from ..assignment.rotation import analysed_tasks
from ..design import Design
from ..protocol import steps
from .dealing import make_cards
from .settings import ReviewSettings
from .texts import Text, chosen

WORDS_A_MINUTE = {"revision": 25, "preference": 50, "rating": 70, "errors": 20}
"""Of the source. These are guesses, to tell an afternoon's work from a week's."""
LONG_MINUTES = 120


@dataclass(frozen=True)
class Workload:
    review: ReviewSettings
    target: str
    reviewers: int
    cards: int
    words: int

    @property
    def share(self) -> float:
        """Of the cards, for each reviewer."""
        return min(1, self.review.reviews_per_text / self.reviewers)

    @property
    def minutes(self) -> float:
        return self.share * self.words / WORDS_A_MINUTE[self.review.kind]

    def __str__(self) -> str:
        noun = "pairs" if self.review.kind == "preference" else "texts"
        return (
            f'Review "{self.review.name}" ({self.target}): {self.cards:,} {noun}, each for '
            f"{min(self.review.reviews_per_text, self.reviewers)} of {self.reviewers} reviewers. "
            f"A reviewer gets about {self.share * self.cards:,.0f}, which may take "
            f"{max(self.minutes, 1):,.0f} minutes."
        )


def workloads(design: Design, own: dict[str, list[Text]] | None = None) -> Iterator[Workload]:
    """`own` has the study's texts by target language. Without it, they are as planned."""
    protocol = design.protocol
    sizes = quotas(design) | {n: g.participants or 0 for n, g in protocol.reviewer_groups.items()}
    for review in protocol.reviews.values():
        for target in protocol.targets:
            groups = [group for group in sizes if design.target(group) == target]
            reviewers = sum(sizes[group] for group in groups if _takes(design, group, review))
            if review.outputs:
                texts = design.outputs[target][review.name]
            else:
                texts = _planned(design, groups) if own is None else own.get(target, [])
            taken = chosen(dict(enumerate(texts)), review, protocol.seed).values()
            cards = make_cards(taken, (), Random(0), pairs=review.kind == "preference")
            words = sum(count_words(card[0].source) for card in cards)
            if reviewers:
                yield Workload(review, target, reviewers, len(cards), words)


def review_warnings(design: Design) -> Iterator[str]:
    for load in workloads(design):
        name = f'the review "{load.review.name}"'
        if not load.cards:
            yield f'Nothing will be left for {name}. Check its "conditions" and "documents".'
        if min(load.reviewers, load.review.reviews_per_text) < 2:
            yield f"In {name}, no text has two reviewers, so their agreement cannot be measured."
        if load.minutes > LONG_MINUTES:
            yield f'Over two hours may go on {name}. Add reviewers, or give it a "sample".'


def _takes(design: Design, group: str, review: ReviewSettings) -> bool:
    own = design.protocol.steps_of(group)
    return any(isinstance(step, steps.Review) and step.review is review for step in own)


def _planned(design: Design, groups: list[str]) -> Iterable[Text]:
    return [
        Text(task.document, n, design.segment(group, task, n).source, task.condition, name, "")
        for name, group, slot in seats(design)
        if group in groups
        for task in analysed_tasks(design, group, slot)
        for n in task.segments
    ]

"""The texts that the keys in reviewers' hands stand for.

A key is a row of the review's table, or the id of a confirmation. A hand therefore holds nothing
of an author, and a withdrawal leaves its keys pointing at nothing.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from ..design import Design
from ..store.log import Confirmation
from ..store.participants import Participant
from .settings import ReviewSettings
from .texts import Text, blinded, chosen


class Pool:
    def __init__(
        self,
        everyone: Iterable[Participant],
        confirmations: Callable[[], list[Confirmation]],
        design_of: Callable[[int], Design],
    ) -> None:
        self.everyone = {each.id: each for each in everyone}
        self.design_of = design_of
        self._confirmations = confirmations

    def review_at(self, reviewer: Participant, step: int) -> ReviewSettings:
        protocol = self.design_of(reviewer.version).protocol
        return protocol.reviews[reviewer.reviews[step]]

    def target(self, person: Participant) -> str:
        return self.design_of(person.version).target(person.group)

    def texts(self, reviewer: Participant, step: int) -> Mapping[int, Text]:
        """All that the keys at this step can stand for."""
        review, design = self.review_at(reviewer, step), self.design_of(reviewer.version)
        if review.outputs:
            return _rows(design, self.target(reviewer), review)
        return self._confirmed

    def to_review(self, review: ReviewSettings, design: Design, target: str) -> dict[int, Text]:
        texts = _rows(design, target, review) if review.outputs else self.final_texts(target)
        return chosen(texts, review, design.protocol.seed)

    def final_texts(self, target: str) -> dict[int, Text]:
        """For each segment of a finished task, the last of the confirmations as they are given."""
        authors = {name for name, each in self.everyone.items() if self.target(each) == target}
        last = {(text.author, text.place): key for key, text in self._confirmed.items()}
        return {key: self._confirmed[key] for (name, _), key in last.items() if name in authors}

    @cached_property
    def _confirmed(self) -> dict[int, Text]:
        texts = {}
        for key, name, step, number, text in self._confirmations():
            author = self.everyone[name]
            stage = author.schedule[step] if step < min(author.step, len(author.schedule)) else None
            task = stage.task if stage and stage.kind == "task" else None
            if task and not task.practice and number in task.segments:
                segment = self.design_of(author.version).segment(author.group, task, number)
                place = task.document, number, segment.source
                reference = next(iter(segment.references), "")
                texts[key] = Text(*place, task.condition, name, blinded(text), reference)
        return texts


def _rows(design: Design, target: str, review: ReviewSettings) -> dict[int, Text]:
    """Without those that a withdrawal has emptied."""
    return {key: row for key, row in enumerate(design.outputs[target][review.name]) if row.text}

"""Which confirmed translations an engine learns from, and in what order."""

from collections.abc import Callable, Iterable

from .assignment.schedule import Stage
from .design import Design
from .store.log import Confirmation
from .store.participants import Participant

Lesson = tuple[str, str]
"""A source segment and its confirmed translation."""


class Lessons:
    """The confirmed translations of a study, as its learning engines see them."""

    def __init__(
        self,
        confirmations: Iterable[Confirmation],
        participants: Iterable[Participant],
        design_of: Callable[[int], Design],
    ) -> None:
        self._design_of = design_of
        self._lessons: dict[int, tuple[object, Lesson]] = {}
        self.newest = 0
        self.add(confirmations, participants)

    def add(
        self, confirmations: Iterable[Confirmation], participants: Iterable[Participant]
    ) -> None:
        """Those that have arrived since `newest`, with their authors."""
        by_name = {participant.id: participant for participant in participants}
        for confirmed in confirmations:
            participant, self.newest = by_name[confirmed.participant], confirmed.id
            schedule = participant.schedule
            stage = schedule[confirmed.step] if confirmed.step < len(schedule) else None
            if not stage or not stage.task or confirmed.segment not in stage.task.segments:
                continue
            design = self._design_of(participant.version)
            source = design.segment(participant.group, stage.task, confirmed.segment).source
            self._lessons[confirmed.id] = (
                self._learner(participant, stage),
                (source, confirmed.text),
            )

    def known_at(self, participant: Participant, stage: Stage) -> list[int]:
        """The confirmations that the participant's engine has learned from in this task."""
        learner = self._learner(participant, stage)
        return [key for key, (taught, _) in self._lessons.items() if learner and taught == learner]

    def pairs(self, confirmations: Iterable[int]) -> tuple[Lesson, ...] | None:
        """What to teach an engine, or None if part of it was erased by a withdrawal."""
        try:
            return tuple(self._lessons[key][1] for key in confirmations)
        except KeyError:
            return None

    def _learner(self, participant: Participant, stage: Stage) -> object:
        """Each condition learns apart, so that none profits from the work done in another."""
        task, design = stage.task, self._design_of(participant.version)
        if stage.kind != "task" or task is None:
            return None
        learning = design.protocol.conditions[task.condition].learning
        if learning == "off":
            return None
        shared = learning == "shared" and not task.practice
        owner = None if shared else participant.id
        return owner, design.target(participant.group), task.condition, task.practice

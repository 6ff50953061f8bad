"""Who took part in a study, and what each was to do."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ....study.assignment.schedule import Stage
from ....study.design import Design
from ....study.learning import Lessons
from ....study.protocol.forms import Form
from ....study.store.ideal_keystrokes import FinalText
from ....study.store.participants import Participant
from ...emulation.task import Keep


@dataclass(frozen=True)
class Study:
    name: str
    simulated: bool
    folder: Path
    forms: dict[tuple[int, str], Form]
    """By the version of the protocol, and their name."""
    lessons: Lessons
    ideal_keystrokes: dict[FinalText, int]
    keep: Keep | None
    """None if it is read from exported events, and not from its store."""


@dataclass(frozen=True)
class Person:
    """A participant who consented and has not withdrawn."""

    name: str
    """Distinct among all the studies that are analysed together."""
    record: Participant
    design: Design
    study: Study

    @cached_property
    def schedule(self) -> list[Stage]:
        return self.record.schedule

    @cached_property
    def tasks(self) -> dict[int, int]:
        """The number of each task that is not practice, from 1, by its step."""
        steps = [
            step
            for step, stage in enumerate(self.schedule)
            if stage.kind == "task" and stage.task and not stage.task.practice
        ]
        return {step: number for number, step in enumerate(steps, start=1)}

    @property
    def columns(self) -> dict[str, Any]:
        """What every table says of them."""
        return {
            "study": self.study.name,
            "simulated": self.study.simulated,
            "participant": self.name,
            "group": self.record.group,
        }

    def session(self, step: int) -> str:
        return f"{self.name}_T{self.tasks[step]:02}"

    def segments_at(self, step: int) -> range:
        """The segments that events of this step can rightly name."""
        stage = self.schedule[step]
        if stage.kind == "task" and stage.task:
            return stage.task.segments
        if stage.hand:
            return range(1, len(stage.hand) + 1)
        return range(1, 2 if stage.kind == "typing" else 1)

"""One participant's path through a study: the protocol's steps with the tasks filled in."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from ..design import Design, Task
from ..protocol import steps
from .rotation import slot_tasks


class Stage(BaseModel):
    """A step as one participant takes it. An event's `step` is its place in the schedule."""

    kind: Literal["page", "form", "typing", "break", "sitting", "briefing", "task", "review"]
    task: Task | None = None
    """The task to do, or the one that this step comes before or after."""
    form: str | None = None
    """The form to fill in; in a task, the one that follows each segment."""
    text: str = ""
    """A page's Markdown, or the text to copy."""
    wait_s: float = 0
    """The least length of a break, or the time until the next sitting."""
    review: str | None = None
    own_texts: bool = False
    """Whether that review is of the study's own texts."""
    hand: list[tuple[int, ...]] | None = None
    """Its cards, once they are dealt, each as the keys of its texts. A card is its `segment`."""


def schedule(design: Design, group: str, slot: int) -> list[Stage]:
    """Everything between consent and debriefing."""
    tasks = slot_tasks(design, group, slot)
    met = {task.condition for some in tasks for task in some if not task.practice}
    stages: list[Stage] = []
    for step, own in zip(design.protocol.steps_of(group), tasks, strict=True):
        if isinstance(step, steps.Interlude):
            # Between participants, a step outside the tasks still belongs to one condition.
            if not step.conditions or met & set(step.conditions):
                stages += _interlude(design, group, step, None, met)
        elif isinstance(step, steps.Review):
            own_texts = not step.review.outputs
            stages.append(Stage(kind="review", review=step.review.name, own_texts=own_texts))
        else:
            rotation = step.tasks if isinstance(step, steps.Tasks) else steps.Rotation()
            stages += _around_tasks(design, group, rotation, own)
    return stages


def _around_tasks(
    design: Design, group: str, rotation: steps.Rotation, tasks: list[Task]
) -> Iterator[Stage]:
    def interludes(listed: list[steps.Interlude], task: Task) -> Iterator[Stage]:
        for step in () if task.practice else listed:
            for_group = not step.groups or group in step.groups
            if for_group and (not step.conditions or task.condition in step.conditions):
                yield from _interlude(design, group, step, task, {task.condition})

    for number, task in enumerate(tasks):
        yield from interludes(rotation.before_task, task)
        briefed = any(
            (earlier.document, earlier.condition) == (task.document, task.condition)
            for earlier in tasks[:number]
        )
        if not briefed:
            yield Stage(kind="briefing", task=task)
        form = rotation.after_segment
        asks = form and design.protocol.forms[form].asked_in({task.condition})
        yield Stage(kind="task", task=task, form=form if asks and not task.practice else None)
        yield from interludes(rotation.after_task, task)
        if number + 1 < len(tasks):
            yield from interludes(rotation.between_tasks, task)


def _interlude(
    design: Design, group: str, step: steps.Interlude, task: Task | None, conditions: set[str]
) -> Iterator[Stage]:
    match step:
        case steps.Page():
            yield Stage(kind="page", task=task, text=design.page(group, step.page))
        case steps.Questions() if design.protocol.forms[step.form].asked_in(conditions):
            yield Stage(kind="form", task=task, form=step.form)
        case steps.Typing():
            yield Stage(kind="typing", text=design.page(group, step.typing))
        case steps.Break():
            yield Stage(kind="break", wait_s=step.length.minutes * 60)
        case steps.Sitting():
            yield Stage(kind="sitting", wait_s=step.sitting.after_hours * 3600)


def conditions_at(stages: list[Stage], stage: Stage) -> set[str]:
    """The conditions that a step is about: its task's, or else all that the participant meets."""
    if stage.task:
        return {stage.task.condition}
    return {each.task.condition for each in stages if each.task and not each.task.practice}

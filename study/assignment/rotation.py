"""The tasks of each slot. A slot is one row of the design, which one participant fills."""

import math
import random

from ..design import Design, Task
from ..protocol.steps import Practice, Rotation, Tasks
from .squares import Order, balanced_orders

Stretch = tuple[str, int, int]
"""A document, and the first and last segment of a task in it."""


def slot_count(design: Design, group: str) -> int:
    """The number of participants that completes the group's design."""
    if design.table and group in design.protocol.groups:
        return sum(slot.group == group for slot in design.table)
    counts = [1]
    for step in design.protocol.steps_of(group):
        if isinstance(step, Tasks):
            rotation = step.tasks
            shifts = len(rotation.documents) if rotation.document_order == "rotated" else 1
            stretches = _stretches(design, group, rotation, _documents(rotation, 0))
            orders = _orders(design, rotation, len(stretches))
            counts.append(len(rotation.conditions) * math.lcm(shifts, len(orders)))
    return math.lcm(*counts)


def slot_tasks(design: Design, group: str, slot: int) -> list[list[Task]]:
    """The slot's tasks in each of the group's steps, which for most steps is none."""
    steps = design.protocol.steps_of(group)
    tasks: list[list[Task]] = [[] for _ in steps]
    previous: tuple[list[str], int] | None = None
    for number, step in enumerate(steps):
        if not isinstance(step, Tasks):
            continue
        rotation = step.tasks
        if design.table:
            tasks[number] = _from_table(design, group, slot, rotation)
            continue
        square, row = divmod(slot, len(rotation.conditions))
        first = _shuffled_rows(design, group, square, len(rotation.conditions))[row]
        if previous and previous[0] == rotation.conditions:
            first = previous[1]  # Go on as within one step, so that carry-over stays balanced.
        tasks[number] = _rotated(design, group, rotation, square, first)
        previous = rotation.conditions, rotation.conditions.index(tasks[number][-1].condition)

    met = list(dict.fromkeys(t.condition for some in tasks for t in some if not t.practice))
    for number, step in enumerate(steps):
        if isinstance(step, Practice):
            conditions = step.practice.conditions or met
            tasks[number] = _practice(design, group, step.practice.document, conditions)
    return tasks


def analysed_tasks(design: Design, group: str, slot: int) -> list[Task]:
    """The slot's tasks in order, without practice."""
    return [task for some in slot_tasks(design, group, slot) for task in some if not task.practice]


def _shuffled_rows(design: Design, group: str, square: int, size: int) -> list[int]:
    """Chance orders the rows within a square only, so that every full square is balanced."""
    return random.Random(f"{design.protocol.seed}/{group}/{square}").sample(range(size), size)


def _documents(rotation: Rotation, square: int) -> list[str]:
    """All rows of a square share a document order, so each condition meets each document in it."""
    shift = square % len(rotation.documents) if rotation.document_order == "rotated" else 0
    return rotation.documents[shift:] + rotation.documents[:shift]


def _stretches(
    design: Design, group: str, rotation: Rotation, documents: list[str]
) -> list[Stretch]:
    stretches: list[Stretch] = []
    for name in documents[1:] if rotation.practice else documents:
        length = len(design.document(group, name))
        block = rotation.block or length
        for first in range(1, length + 1, block):
            stretches.append((name, first, min(first + block - 1, length)))
    return stretches


def _orders(design: Design, rotation: Rotation, length: int) -> tuple[Order, ...]:
    if design.protocol.design == "between":
        return ((0,) * length,)
    return balanced_orders(len(rotation.conditions), length)


def _rotated(design: Design, group: str, rotation: Rotation, square: int, start: int) -> list[Task]:
    documents = _documents(rotation, square)
    stretches = _stretches(design, group, rotation, documents)
    orders = _orders(design, rotation, len(stretches))
    tasks = _practice(design, group, documents[0], rotation.practice)
    for (name, first, last), number in zip(stretches, orders[square % len(orders)], strict=True):
        condition = rotation.conditions[(start + number) % len(rotation.conditions)]
        tasks.append(Task(document=name, condition=condition, first=first, last=last))
    return tasks


def _from_table(design: Design, group: str, slot: int, rotation: Rotation) -> list[Task]:
    row = [each for each in design.table if each.group == group][slot]
    tasks = [task for task in row.tasks if task.document in rotation.documents]
    spare = [name for name in rotation.documents if all(t.document != name for t in tasks)]
    return _practice(design, group, spare[0], rotation.practice) + tasks if spare else tasks


def _practice(design: Design, group: str, document: str, conditions: list[str]) -> list[Task]:
    """The document shared out evenly among the conditions."""
    length, parts = len(design.document(group, document)), len(conditions)
    return [
        Task(
            document=document,
            condition=condition,
            first=length * part // parts + 1,
            last=length * (part + 1) // parts,
            practice=True,
        )
        for part, condition in enumerate(conditions)
    ]

"""Who would get which slot, if everyone invited took part."""

from collections import Counter
from typing import NamedTuple

from ..design import Design
from ..protocol.steps import Review
from .rotation import analysed_tasks, slot_count


class Seat(NamedTuple):
    participant: str
    group: str
    slot: int


def quotas(design: Design, participants: int | None = None) -> dict[str, int]:
    """How many of each group to recruit: as asked, as the protocol says, or one full design."""
    groups = design.protocol.groups
    own = {
        name: g.participants for name, g in groups.items() if g.participants and not participants
    }
    total = participants or design.protocol.participants
    others = [name for name in groups if name not in own]
    if total is None:
        return {name: own.get(name) or _complete(design, name) for name in groups}
    left = total - sum(own.values())
    shares = Counter(others[turn % len(others)] for turn in range(left if others else 0))
    return {name: own.get(name) or shares[name] for name in groups}


def _complete(design: Design, group: str) -> int:
    if design.protocol.translates(group):
        return slot_count(design, group)
    own = design.protocol.steps_of(group)
    return max(step.review.reviews_per_text for step in own if isinstance(step, Review))


def new_name(design: Design, group: str, slot: int, taken: set[str]) -> str:
    """The slot's name in the assignment table if that is free, or else the first free number.

    Those who only review have an R before it, and all others a P.
    """
    if design.table and group in design.protocol.groups:
        listed = [row.participant for row in design.table if row.group == group][slot]
        if listed not in taken:
            return listed
    used = taken | {row.participant for row in design.table}
    letter = "P" if design.protocol.translates(group) else "R"
    return next(name for n in range(1, len(used) + 2) if (name := f"{letter}{n:02}") not in used)


def seats(design: Design, participants: int | None = None) -> list[Seat]:
    """The groups take turns, so that a study cut short has some of each."""
    wanted = quotas(design, participants)
    sizes = {group: slot_count(design, group) for group in wanted}
    planned: list[Seat] = []
    taken: set[str] = set()
    for turn in range(max(wanted.values())):
        for group in (group for group, quota in wanted.items() if turn < quota):
            slot = turn % sizes[group]
            planned.append(Seat(new_name(design, group, slot, taken), group, slot))
            taken.add(planned[-1].participant)
    return planned


def plan_rows(design: Design, participants: int | None = None) -> list[dict[str, str | int]]:
    """A row for each analysed task, with only the columns that the design needs."""
    rows: list[dict[str, str | int]] = []
    in_blocks = False
    for name, group, slot in seats(design, participants):
        for position, task in enumerate(analysed_tasks(design, group, slot), start=1):
            in_blocks |= len(task.segments) < len(design.document(group, task.document))
            rows.append(
                {
                    "participant": name,
                    "position": position,
                    "document": task.document,
                    "condition": task.condition,
                    "group": group,
                    "first_segment": task.first,
                    "last_segment": task.last,
                }
            )
    unused = [] if any(design.protocol.groups) else ["group"]
    unused += [] if in_blocks else ["first_segment", "last_segment"]
    return [{key: value for key, value in row.items() if key not in unused} for row in rows]

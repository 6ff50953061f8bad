"""How evenly conditions meet documents, positions and one another."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise, permutations

from ..design import Design, Task
from ..protocol.model import MAX_PARTICIPANTS
from .rotation import analysed_tasks, slot_count


@dataclass
class Balance:
    """Counts of participants, by the condition and by what it meets."""

    by_text: Counter[tuple[str, str]] = field(default_factory=Counter)
    by_position: Counter[tuple[str, str]] = field(default_factory=Counter)
    by_previous: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often the condition directly follows another."""

    def add(self, design: Design, group: str, tasks: list[Task]) -> None:
        for position, task in enumerate(tasks, start=1):
            whole = len(task.segments) == len(design.document(group, task.document))
            text = task.document if whole else f"{task.document} {task.first}–{task.last}"
            self.by_text[task.condition, text] += 1
            self.by_position[task.condition, str(position)] += 1
        for before, after in pairwise(tasks):
            if before.condition != after.condition:
                self.by_previous[after.condition, before.condition] += 1

    @property
    def conditions(self) -> list[str]:
        return list(dict.fromkeys(condition for condition, _ in self.by_text))

    def uneven(self, conditions: list[str]) -> list[str]:
        """What the conditions do not meet equally often."""
        found = []
        for name, counts in (("document", self.by_text), ("position", self.by_position)):
            if any(_differ(counts[c, met] for c in conditions) for _, met in list(counts)):
                found.append(name)
        if _differ(self.by_previous[pair] for pair in permutations(conditions, 2)):
            found.append("the condition before")
        return found


def _differ(counts: Iterable[int]) -> bool:
    return len(set(counts)) > 1


def balance_of(design: Design, group: str, slots: Iterable[int]) -> Balance:
    balance = Balance()
    for slot in slots:
        balance.add(design, group, analysed_tasks(design, group, slot))
    return balance


def balanced_sizes(design: Design, group: str, conditions: list[str]) -> list[int]:
    """The numbers of participants, within one full design, at which the conditions are even."""
    balance, sizes = Balance(), []
    for slot in range(min(slot_count(design, group), MAX_PARTICIPANTS)):
        balance.add(design, group, analysed_tasks(design, group, slot))
        if not balance.uneven(conditions):
            sizes.append(slot + 1)
    return sizes

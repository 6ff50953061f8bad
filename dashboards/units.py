"""How a measure is written for a reader, in tables and figures alike."""

import math
from dataclasses import dataclass

from ..analysis import ENTRIES
from ..analysis.measures.wording import POOLED

EMPTY = "–"


@dataclass(frozen=True, slots=True)
class Unit:
    name: str = ""
    digits: int | None = 0
    """None for as many as the number needs, up to two."""
    divisor: float = 1
    least: float = 0
    """Anything below it is written only as that."""

    def write(self, value: float) -> str:
        if math.isnan(value):
            return EMPTY
        if self.least and value < self.least:
            return f"< {self.least:g}"
        if self.digits is None:
            return f"{value:z,.2f}".rstrip("0").rstrip(".")
        return f"{value / self.divisor:z,.{self.digits}f}"


COUNT = Unit()
NUMBER = Unit(digits=None)
RATIO = Unit(digits=2)
PERCENT = Unit("%", 1, 0.01)
P_VALUE = Unit(digits=3, least=0.001)


def unit_of(measure: str) -> Unit:
    """For one segment's figure. Milliseconds are shown as seconds."""
    entry = ENTRIES[measure]
    if entry.unit.split()[0] == "ms":
        return Unit(entry.unit.removeprefix("m"), 2, 1000)
    if measure in POOLED or entry.scale != 1:
        return Unit(entry.unit, 1)
    return Unit(entry.unit, 3 if entry.is_ratio else None)


def summary_unit_of(measure: str) -> Unit:
    """For a figure over several segments, which is a mean unless it is a ratio."""
    unit = unit_of(measure)
    if ENTRIES[measure].is_ratio or measure in POOLED:
        return unit
    return Unit(f"{unit.name} per segment", 2, unit.divisor)


def pooled_label(measure: str) -> str:
    if measure in POOLED:
        return "Corpus score"
    return "Pooled ratio" if ENTRIES[measure].is_ratio else "Pooled mean"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

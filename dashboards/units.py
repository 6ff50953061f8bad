"""How a measure is written for a reader, in tables and figures alike."""

import math
from dataclasses import dataclass

from ..analysis import ENTRIES

EMPTY = "–"


@dataclass(frozen=True, slots=True)
class Unit:
    name: str = ""
    digits: int | None = 0
    """None for as many as the number needs, up to two."""
    divisor: int = 1

    def write(self, value: float) -> str:
        if math.isnan(value):
            return EMPTY
        if self.digits is None:
            return f"{value:,.2f}".rstrip("0").rstrip(".")
        return f"{value / self.divisor:,.{self.digits}f}"


COUNT = Unit()
NUMBER = Unit(digits=None)


def unit_of(measure: str) -> Unit:
    """For one segment's figure. Milliseconds are shown as seconds."""
    entry = ENTRIES[measure]
    if entry.unit.split()[0] == "ms":
        return Unit(entry.unit.removeprefix("m"), 2, 1000)
    return Unit(entry.unit, 3 if entry.is_ratio else None)


def summary_unit_of(measure: str) -> Unit:
    """For a figure over several segments, which is a mean unless it is a ratio."""
    unit = unit_of(measure)
    if ENTRIES[measure].is_ratio:
        return unit
    return Unit(f"{unit.name} per segment", 2, unit.divisor)


def pooled_label(measure: str) -> str:
    return "Pooled ratio" if ENTRIES[measure].is_ratio else "Pooled mean"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

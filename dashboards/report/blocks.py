"""What a report is made of. A plain string is a paragraph."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ...analysis.statistics.sentences import write_p, write_ratio
from ..figures.style import Figure
from ..units import EMPTY, NUMBER

Row = Mapping[Any, Any]
Cell = str | Callable[[Row], str]
"""The name of a column that is shown as it is, or how to write a figure from its row."""


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Points:
    items: Sequence[str]


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Chart:
    caption: str
    figures: Sequence[Figure]
    """Side by side."""


@dataclass(frozen=True)
class Table:
    name: str
    """For its files. It is never a user's text."""
    caption: str
    data: pd.DataFrame
    """Unrounded, for the CSV file."""
    columns: Mapping[str, Cell]
    """By heading."""

    @property
    def is_numeric(self) -> list[bool]:
        return [
            callable(cell) or self.data[cell].dtype.kind in "iuf" for cell in self.columns.values()
        ]

    @property
    def cells(self) -> list[list[str]]:
        return [
            [cell(row) if callable(cell) else _plain(row[cell]) for cell in self.columns.values()]
            for row in self.data.to_dict("records")
        ]


Block = str | Heading | Points | Code | Chart | Table


def _plain(value: Any) -> str:
    return value if isinstance(value, str) else NUMBER.write(value)


def written(name: str, write: Callable[[float], str]) -> Cell:
    return lambda row: EMPTY if math.isnan(row[name]) else write(row[name]).replace("-", "−")


def decimals(name: str, digits: int) -> Cell:
    return written(name, lambda value: f"{value:z,.{digits}f}")


def p_value(name: str) -> Cell:
    return written(name, lambda p: write_p(p).removeprefix("p ").removeprefix("= "))


def ratio(name: str) -> Cell:
    return written(name, write_ratio)


def interval(
    write: Callable[[float], str] = write_ratio, low: str = "lower", high: str = "upper"
) -> Cell:
    return lambda row: EMPTY if math.isnan(row[low]) else f"{write(row[low])} to {write(row[high])}"


def filled(table: pd.DataFrame, **headings: str) -> dict[str, Cell]:
    """Those of these columns that have a value somewhere."""
    known = table[list(headings)].replace("", None).notna().any()
    return {heading: name for name, heading in headings.items() if known[name]}

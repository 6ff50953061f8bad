"""Tables, drawn as plain HTML by assets/table.js."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from ..analysis import ENTRIES, Settings, describe
from .components import Scripted
from .figures.style import Look
from .units import Unit, unit_of


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    label: str
    unit: Unit | None = None
    """None for text."""
    help: str = ""
    link: str = ""
    """Where a click on the heading leads."""
    sorted: str = ""
    """`ascending` or `descending`, if the rows are in this column's order."""
    kind: Literal["plain", "marked", "replay", "link", "actions", "progress"] = "plain"
    """What the cells hold: a value, runs of text with their marks, a point to replay, a
    label and its address, the Monitor's buttons, or a count and its goal."""


class Table(Scripted):
    """Each cell carries its column's name and its unrounded value, and each row its `keys`."""

    def __init__(
        self,
        name: str,
        rows: pd.DataFrame,
        columns: Sequence[Column],
        look: Look,
        keys: Sequence[str] = (),
    ) -> None:
        super().__init__(
            name=name,
            columns=[_column(column, rows[column.name], look) for column in columns],
            keys={key: rows[key].tolist() for key in keys},
        )


def _column(column: Column, cells: pd.Series, look: Look) -> dict[str, Any]:
    values = cells.tolist()
    unit = column.unit and column.unit.name
    described = {
        "name": column.name,
        "label": column.label,
        "unit": "" if unit and column.label.lower().startswith(unit) else unit,
        "kind": column.kind,
        "help": column.help,
        "link": column.link,
        "sorted": column.sorted,
        "values": values,
    }
    if column.unit:
        return described | {"texts": [column.unit.write(value) for value in values]}
    if column.name == "condition":
        colours = [look.mark(value).colour for value in values]
        return described | {"texts": [look.name(value) for value in values], "colours": colours}
    if cells.dtype == bool:
        return described | {"texts": ["yes" if value else "no" for value in values]}
    return described


REPLAY = Column("point", "", kind="replay")
"""For a column made by `figures.style.points`."""


def text_columns(*names: str) -> list[Column]:
    return [Column(name, name.capitalize()) for name in dict.fromkeys(names)]


def measure_column(name: str, settings: Settings) -> Column:
    """For a measure of single segments."""
    return Column(name, ENTRIES[name].label, unit_of(name), describe(name, settings))

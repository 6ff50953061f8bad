"""Tables, drawn as plain HTML by assets/table.js. Dash's own cells cost too much in thousands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from dash.development.base_component import Component

from .figures.style import Look
from .units import Unit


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


class Table(Component):
    """Each cell carries its column's name and its unrounded value, and each row its `keys`."""

    _namespace = "tprlab"
    _type = "Table"
    _children_props: list[str] = []  # noqa: RUF012
    _base_nodes: list[str] = []  # noqa: RUF012

    def __init__(
        self,
        name: str,
        rows: pd.DataFrame,
        columns: Sequence[Column],
        look: Look,
        keys: Sequence[str] = (),
    ) -> None:
        props = {
            "name": name,
            "columns": [_column(column, rows[column.name], look) for column in columns],
            "keys": {key: rows[key].tolist() for key in keys},
        }
        self._prop_names = list(props)
        self._valid_wildcard_attributes = []
        super().__init__(**props)


def _column(column: Column, cells: pd.Series, look: Look) -> dict[str, Any]:
    values = cells.tolist()
    described = {
        "name": column.name,
        "label": column.label,
        "unit": column.unit.name if column.unit else None,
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


def text_columns(*names: str) -> list[Column]:
    return [Column(name, name.capitalize()) for name in dict.fromkeys(names)]

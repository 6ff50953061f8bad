"""One quantity against another, with a point for each segment or participant."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import pandas as pd

from ...analysis import ENTRIES
from ..units import Unit, unit_of
from .style import SMALL, Figure, Look, figure, hover, leading_to, number_axis, plain, rule, thinned

SEGMENT = ("session", "segment")


class Axis(NamedTuple):
    column: str
    label: str
    unit: Unit = Unit(digits=3)

    @classmethod
    def of(cls, measure: str) -> Self:
        return cls(measure, ENTRIES[measure].label, unit_of(measure))

    @property
    def title(self) -> str:
        return f"{self.label} ({self.unit.name})" if self.unit.name else self.label


def against(
    rows: pd.DataFrame, x: Axis, y: Axis, names: Sequence[str], look: Look, *, zeros: str = ""
) -> Figure:
    """Rows with `condition`, known by the columns `names`. `zeros` has the axes to mark at 0."""
    rows = rows.dropna(subset=[x.column, y.column])
    traces = [cloud(own, name, x, y, names, look) for name, own in look.split(rows)]
    axes: dict[str, Any] = {
        f"{name}axis": number_axis(
            axis.title, zeroline=False, rangemode="tozero" if name in zeros else "normal"
        )
        for name, axis in {"x": x, "y": y}.items()
    }
    shapes = [rule(**{name: 0}) for name in zeros]
    return figure(traces, look, 340, showlegend=True, shapes=shapes, **axes)


def cloud(
    rows: pd.DataFrame, condition: str, x: Axis, y: Axis, names: Sequence[str], look: Look
) -> dict[str, Any]:
    many = len(rows) > 100
    rows = rows[list(dict.fromkeys([*names, "condition", x.column, y.column]))]
    rows = thinned(rows, x.column, y.column, most=600, spots=50)
    lines = [
        [f"{name.capitalize()} {plain(str(each))}" for each in rows[name].tolist()]
        for name in names
    ]
    lines += [
        [f"{each.label}: {each.unit.write(value)}" for value in rows[each.column]]
        for each in (y, x)
    ]
    trace = {
        "type": "scatter",
        "mode": "markers",
        "name": plain(look.name(condition), lines=1),
        "x": (rows[x.column] / x.unit.divisor).tolist(),
        "y": (rows[y.column] / y.unit.divisor).tolist(),
        "marker": look.marker(condition, SMALL if many else 9) | {"opacity": 0.75},
        "cliponaxis": False,
    }
    texts = ["<br>".join(each) for each in zip(*lines, strict=True)]
    return trace | hover(texts) | leading_to(rows, *names, "condition")

"""One measure by condition, participant or document, from `analysis.summarize`."""

import math
from typing import Any

import pandas as pd

from ...analysis import ENTRIES
from ..units import counted, pooled_label, summary_unit_of
from .style import (
    INK,
    SMALL,
    Figure,
    Look,
    figure,
    hover,
    leading_to,
    name_axis,
    number_axis,
    plain,
    thinned,
)


def by_condition(
    conditions: pd.DataFrame, participants: pd.DataFrame, measure: str, look: Look
) -> Figure:
    """A bar for the pooled figure, a diamond for the mean of participants and a dot for each."""
    divisor = summary_unit_of(measure).divisor
    rows = {name: row for row, name in enumerate(conditions["condition"])}
    known, people = (table.dropna(subset="pooled") for table in (conditions, participants))
    places = [rows[name] for name in known["condition"]]
    people = people.assign(row=[rows[name] for name in people["condition"].tolist()])
    people = thinned(people, "pooled", "row", most=300, spots=100)
    traces = [
        {
            "type": "bar",
            "name": f"Bar: {pooled_label(measure).lower()}",
            "orientation": "h",
            "x": (known["pooled"] / divisor).tolist(),
            "y": [place - 0.14 for place in places],
            "width": 0.4,
            "marker": {"color": [look.mark(name).colour for name in known["condition"]]},
            "showlegend": False,
        }
        | _hover(known, "condition", measure, look),
        {
            "type": "scatter",
            "mode": "markers",
            "name": "Participant",
            "x": (people["pooled"] / divisor).tolist(),
            "y": (people["row"] + 0.24).tolist(),
            "marker": {"color": "rgba(31,42,46,0.35)", "size": 6},
        }
        | _hover(people, "participant", measure, look),
        {
            "type": "scatter",
            "mode": "markers",
            "name": "Mean of participants",
            "x": (known["mean_of_participants"] / divisor).tolist(),
            "y": [place + 0.24 for place in places],
            "marker": {"symbol": "diamond-tall", "size": 10, "color": INK},
        }
        | _hover(known, "condition", measure, look),
    ]
    gaps = [
        {"text": "no value", "x": 0, "y": row, "xanchor": "left", "xshift": 4, "showarrow": False}
        for row in rows.values()
        if row not in places
    ]
    return figure(
        traces,
        look,
        110 + 44 * max(len(rows), 2),
        xaxis=number_axis(f"{_axis_title(measure, look)}<br>Bars: {pooled_label(measure).lower()}"),
        yaxis=name_axis([plain(look.name(name), 18, 3) for name in rows], downwards=True),
        annotations=gaps,
        showlegend=True,
    )


def by_name(summary: pd.DataFrame, by: str, measure: str, look: Look) -> Figure:
    """A point for each participant or document in each condition."""
    places = {name: place for place, name in enumerate(summary[by].unique())}
    known = summary.dropna(subset="pooled")
    conditions = look.split(known)
    crowded = len(places) > 24
    traces = []
    for number, (condition, rows) in enumerate(conditions):
        # Side by side, or equal values would hide each other.
        shift = (number - (len(conditions) - 1) / 2) * 0.4 / len(conditions)
        trace = {
            "type": "scatter",
            "mode": "markers",
            "name": plain(look.name(condition), lines=1),
            "x": [places[name] + shift for name in rows[by].tolist()],
            "y": (rows["pooled"] / summary_unit_of(measure).divisor).tolist(),
            "marker": look.marker(condition, SMALL if crowded else 11),
            "cliponaxis": False,
        }
        traces.append(trace | _hover(rows, by, measure, look))
    names = name_axis([plain(name, 16, 2) for name in places], downwards=False)
    if crowded:
        step = 1 if len(places) <= 30 else math.ceil(len(places) / 15)
        names |= {key: names[key][::step] for key in ("tickvals", "ticktext")} | {"tickangle": -90}
    title = _axis_title(measure, look, "<br>")
    return figure(traces, look, 320, xaxis=names, yaxis=number_axis(title), showlegend=True)


def _axis_title(measure: str, look: Look, gap: str = " ") -> str:
    label = "Edit rate from the MT" if look.names else ENTRIES[measure].label
    return f"{label}{gap}({summary_unit_of(measure).name})"


def _hover(rows: pd.DataFrame, by: str, measure: str, look: Look) -> dict[str, Any]:
    unit, label, texts = summary_unit_of(measure), pooled_label(measure), []
    shown = dict.fromkeys([by, "condition", "pooled", "mean_of_participants", "segments"])
    for cells in zip(*(rows[name].tolist() for name in shown), strict=True):
        row = dict(zip(shown, cells, strict=True))
        names = [*([] if by == "condition" else [row[by]]), look.name(row["condition"])]
        lines = [" · ".join(map(plain, names))]
        lines.append(f"{label}: {unit.write(row['pooled'])}")
        if by != "participant":
            lines.append(f"Mean of participants: {unit.write(row['mean_of_participants'])}")
        texts.append("<br>".join([*lines, counted(row["segments"], "segment")]))
    return hover(texts) | leading_to(rows, by, "condition")

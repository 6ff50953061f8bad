"""One question's answers. Each table has `label` and `condition` for the group that answered."""

from typing import Any

import pandas as pd
from plotly.colors import sample_colorscale

from ..units import NUMBER
from .style import Figure, Look, figure, hover, leading_to, name_axis, number_axis, plain

# Brown to teal: safe for colour-blind readers, and not the colour of any condition.
DIVERGING = [[0, "rgb(140,81,10)"], [0.5, "rgb(226,224,217)"], [1, "rgb(1,102,94)"]]


def likert(counts: pd.DataFrame, look: Look) -> Figure:
    """Bars that diverge from the middle of the scale. A neutral point lies half on each side."""
    rows = {label: row for row, label in enumerate(counts["label"].unique())}
    top = counts["value"].max()
    middle = (1 + top) / 2
    counts = counts.sort_values("value", kind="stable")
    leftwards = (counts["value"] < middle) + (counts["value"] == middle) / 2
    left = (counts["percent"] * leftwards).groupby(counts["label"]).transform("sum")
    starts = counts.groupby("label")["percent"].cumsum() - counts["percent"] - left
    traces = []
    for _, point in counts.groupby(["value", "answer"]):
        share = float((point["value"].iloc[0] - 1) / (top - 1))
        trace = {
            "type": "bar",
            "orientation": "h",
            "name": plain(point["answer"].iloc[0], 30, 1),
            "base": starts[point.index].tolist(),
            "x": point["percent"].tolist(),
            "y": point["label"].map(rows).tolist(),
            "width": 0.65,
            "marker": {"color": sample_colorscale(DIVERGING, share)[0]},
        }
        traces.append(trace | _count_hover(point) | _leading(point))
    ticks = [-100, -50, 0, 50, 100]
    scale = {"range": [-100, 100], "tickvals": ticks, "ticktext": [f"{abs(t)}%" for t in ticks]}
    return figure(
        traces,
        look,
        _height(len(rows)) + 20,
        barmode="overlay",
        xaxis=number_axis("Share of responses", **scale),
        yaxis=name_axis([plain(label, 24, 2) for label in rows], downwards=True),
    )


def choices(counts: pd.DataFrame, look: Look) -> Figure:
    axis = number_axis("Share of responses", range=[0, 100], ticksuffix="%")
    return _by_option(counts.assign(hover=_count_hover(counts)["hovertext"]), "percent", axis, look)


def ranking(ranks: pd.DataFrame, look: Look) -> Figure:
    texts = [
        f"{plain(label)}<br>{plain(answer)}<br>Pooled mean rank: {NUMBER.write(rank)}"
        for label, answer, rank in zip(
            ranks["label"], ranks["answer"], ranks["pooled"], strict=True
        )
    ]
    axis = number_axis("Pooled mean rank (1 is best)", dtick=1)
    return _by_option(ranks.assign(hover=texts), "pooled", axis, look)


def numbers(responses: pd.DataFrame, title: str, look: Look) -> Figure:
    """Every response's `value` as a point."""
    traces, labels = [], []
    for row, (label, group) in enumerate(responses.groupby("label", sort=False)):
        labels.append(plain(str(label), 24, 2))
        pairs = zip(group["participant"], group["value"], strict=True)
        trace = {
            "type": "scatter",
            "mode": "markers",
            "x": group["value"].tolist(),
            # Spread across the row, since equal answers are common.
            "y": [row + ((place + 0.5) / len(group) - 0.5) / 2 for place in range(len(group))],
            "marker": look.marker(group["condition"].iloc[0], 9) | {"opacity": 0.8},
            "cliponaxis": False,
        } | _leading(group)
        traces.append(trace | hover([f"{plain(who)}: {NUMBER.write(x)}" for who, x in pairs]))
    return figure(
        traces,
        look,
        _height(len(labels)),
        xaxis=number_axis(title),
        yaxis=name_axis(labels, downwards=True),
        showlegend=False,
    )


def _by_option(table: pd.DataFrame, column: str, axis: dict[str, Any], look: Look) -> Figure:
    """A bar for each row, in its condition's colour."""
    order = {option: place for place, option in enumerate(table["answer"].unique())}
    table = table.sort_values("answer", key=lambda answers: answers.map(order), kind="stable")
    several = table["label"].nunique() > 1
    labels = [
        f"{plain(answer, 32, 1)} · {plain(label, 24, 1)}" if several else plain(answer, 32, 2)
        for answer, label in zip(table["answer"], table["label"], strict=True)
    ]
    bars = (
        {
            "type": "bar",
            "orientation": "h",
            "x": table[column].tolist(),
            "y": list(range(len(table))),
            "width": 0.65,
            "marker": {"color": [look.mark(name).colour for name in table["condition"]]},
        }
        | hover(table["hover"].tolist())
        | _leading(table)
    )
    names = name_axis(labels, downwards=True)
    return figure([bars], look, _height(len(table)), xaxis=axis, yaxis=names)


def _count_hover(counts: pd.DataFrame) -> dict[str, Any]:
    return hover(
        [
            f"{plain(row['label'])}<br>{plain(row['answer'])}<br>"
            f"{row['count']} of {row['responses']} ({row['percent']:.0f}%)"
            for row in counts.to_dict("records")
        ]
    )


def _leading(table: pd.DataFrame) -> dict[str, Any]:
    return leading_to(table, *table.columns.intersection(["participant", "condition", "document"]))


def _height(rows: int) -> int:
    return 90 + rows * (36 if rows <= 8 else 20)

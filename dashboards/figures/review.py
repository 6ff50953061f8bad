"""Reviewers' scores, from the tables of `ReviewFindings`."""

from typing import Any

import pandas as pd

from ...analysis.review.criteria import CRITERIA
from ..units import Unit
from .clouds import Axis, against
from .style import (
    FAINT,
    GRID,
    Figure,
    Look,
    figure,
    hover,
    leading_to,
    name_axis,
    number_axis,
    plain,
    rule,
)
lazy from ...analysis.review.sentences import write_score


def means(table: pd.DataFrame, criterion: str, look: Look) -> Figure:
    about = CRITERIA[criterion]
    texts = [write_score(mean, criterion) for mean in table["mean"]]
    trace = {
        "type": "scatter",
        "mode": "markers+text",
        "x": table["mean"].tolist(),
        "y": list(range(len(table))),
        "text": texts,
        "textposition": "top center",
        "cliponaxis": False,
        "marker": _markers(table, look),
    }
    scale = {"range": [1, 5], "dtick": 1} if about.level == "ordinal" else {}
    axis = number_axis(f"Mean ({about.unit}); {_better(criterion)}", **scale)
    trace |= hover(texts) | leading_to(table, "condition")
    return _rows([trace], [look.name(name) for name in table["condition"]], axis, look)


def differences(effects: pd.DataFrame, criterion: str, look: Look) -> Figure:
    word = "against" if criterion == "preference" else "minus"
    labels = [f"{row.condition} {word} {row.baseline}" for row in effects.itertuples()]
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": effects["difference"].tolist(),
        "y": list(range(len(effects))),
        "error_x": {
            "array": (effects["upper"] - effects["difference"]).tolist(),
            "arrayminus": (effects["difference"] - effects["lower"]).tolist(),
            "color": FAINT,
            "width": 0,
        },
        "marker": _markers(effects, look),
    }
    title = "Difference" + ", with 95% interval" * bool(effects["lower"].notna().any())
    texts = [plain(sentence, lines=8) for sentence in effects["sentence"]]
    axis = number_axis(title, zeroline=False)
    trace |= hover(texts) | leading_to(effects, "condition")
    return _rows([trace], labels, axis, look, shapes=[rule(x=0)])


def votes(effects: pd.DataFrame, look: Look) -> Figure:
    """Each pair's judgements, in the colour of the condition that they were for."""
    traces = []
    for column, side in (("wins", "condition"), ("ties", ""), ("losses", "baseline")):
        names = effects[side].tolist() if side else ["Neither"] * len(effects)
        texts = [f"{plain(n, 14, 1)}: {c:.0f}" for n, c in zip(names, effects[column], strict=True)]
        trace = {
            "type": "bar",
            "orientation": "h",
            "x": (100 * effects[column] / effects["judgements"]).tolist(),
            "y": list(range(len(effects))),
            "text": texts,
            "textposition": "inside",
            "insidetextanchor": "middle",
            "textangle": 0,
            "marker": {"color": [look.mark(name).colour if side else GRID for name in names]},
        }
        behind = effects.assign(condition=effects[side or "condition"])
        traces.append(trace | hover(texts) | leading_to(behind, "condition"))
    labels = [f"{row.condition} against {row.baseline}" for row in effects.itertuples()]
    axis = number_axis("Judged better", ticksuffix="%", range=[0, 100])
    return _rows(traces, labels, axis, look, barmode="stack", bargap=0.4)


def categories(table: pd.DataFrame, look: Look) -> Figure:
    """The commonest first."""
    order = table.groupby("category")["errors"].sum().sort_values(ascending=False, kind="stable")
    rows = {name: row for row, name in enumerate(order.index)}
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": plain(look.name(name), lines=1),
            "x": own["per_100_words"].tolist(),
            "y": own["category"].map(rows).tolist(),
            "marker": {"color": look.mark(name).colour},
        }
        | hover([f"{plain(name)}: {count:.0f} marked" for count in own["errors"]])
        | leading_to(own, "condition")
        for name, own in look.split(table)
    ]
    return figure(
        traces,
        look,
        130 + len(rows) * (10 + 9 * len(traces)),
        xaxis=number_axis("Errors per 100 source words"),
        yaxis=name_axis(
            [plain(str(name).replace("_", " "), 26, 1) for name in rows], downwards=True
        ),
        showlegend=True,
    )


def against_speed(speed: pd.DataFrame, criterion: str, look: Look) -> Figure:
    """A point for each participant in each condition."""
    about = CRITERIA[criterion]
    time = Axis("pace_ms", "The author's time", Unit("s per source word", 2, 1000))
    score = Axis("mean", about.label, Unit(_better(criterion), about.digits))
    return against(speed, time, score, ["participant"], look)


def _better(criterion: str) -> str:
    return f"{'higher' if CRITERIA[criterion].higher_is_better else 'lower'} is better"


def _markers(table: pd.DataFrame, look: Look) -> dict[str, Any]:
    marks = [look.mark(name) for name in table["condition"]]
    return {"color": [m.colour for m in marks], "symbol": [m.symbol for m in marks], "size": 11}


def _rows(
    traces: list[dict[str, Any]], labels: list[str], axis: dict[str, Any], look: Look, **layout: Any
) -> Figure:
    names = name_axis([plain(label, 16, 3) for label in labels], downwards=True)
    height = 90 + 48 * len(labels)
    return figure(traces, look, height, xaxis=axis, yaxis=names, showlegend=False, **layout)

"""Ratios between conditions, from the tables of a `Comparison`."""

from typing import Any

import pandas as pd

from ..units import RATIO
from .style import (
    Figure,
    Look,
    figure,
    hover,
    leading_to,
    name_axis,
    number_axis,
    plain,
    ratio_axis,
    rule,
)

_RATIOS = ["ratio", "lower", "upper"]


def forest(effects: pd.DataFrame, look: Look) -> Figure:
    """A row for each effect: `label, condition, baseline, ratio, lower, upper`."""
    effects = effects[effects["ratio"] > 0].reset_index(drop=True)
    several = _contrasts(effects, look).nunique() > 1
    traces = [
        _intervals(rows, name, "x", look) | {"y": rows.index.tolist()}
        for name, rows in look.split(effects)
    ]
    labels = [
        f"{plain(label, 30, 1)}<br>{plain(contrast, 30, 1)}" if several else plain(label, 22, 2)
        for label, contrast in zip(effects["label"], _contrasts(effects, look), strict=True)
    ]
    return figure(
        traces,
        look,
        90 + 42 * len(effects),
        xaxis=ratio_axis(_title(effects, look, " "), effects[_RATIOS]),
        yaxis=name_axis(labels, downwards=True),
        shapes=[rule(x=1)],
        showlegend=False,
    )


def by_threshold(effects: pd.DataFrame, title: str, look: Look) -> Figure:
    """The effects at each `threshold_ms`, which `title` names."""
    values = sorted(set(effects["threshold_ms"]))
    effects = effects[effects["ratio"] > 0]
    groups = effects.groupby(_contrasts(effects, look), sort=False)
    traces = []
    for number, (contrast, rows) in enumerate(groups):
        condition, shift = rows["condition"].iloc[0], 0.08 * (number - (len(groups) - 1) / 2)
        line = {
            "color": look.mark(condition).colour,
            "width": 1,
            "dash": ("solid", "dash", "dot")[number % 3],
        }
        places = [values.index(ms) + shift for ms in rows["threshold_ms"]]
        joined = {"x": places, "mode": "lines+markers", "line": line, "name": plain(str(contrast))}
        traces.append(_intervals(rows, condition, "y", look) | joined)
    names = name_axis([f"{ms / 1000:g}" for ms in values], downwards=False)
    return figure(
        traces,
        look,
        320,
        xaxis=number_axis(f"{title} (s)", **names),
        yaxis=ratio_axis(_title(effects, look, "<br>"), effects[_RATIOS]),
        shapes=[rule(y=1)],
        showlegend=len(groups) > 1,
    )


def own_effects(own: pd.DataFrame, look: Look) -> Figure:
    """Each participant's `ratio`, in a row for each pair of conditions."""
    own = own[own["ratio"] > 0]
    traces, labels = [], []
    for row, (contrast, rows) in enumerate(own.sort_values("ratio").groupby(_contrasts(own, look))):
        labels.append(plain(str(contrast), 18, 2))
        pairs = zip(rows["participant"], rows["ratio"], strict=True)
        trace = {
            "type": "scatter",
            "mode": "markers",
            "x": rows["ratio"].tolist(),
            "y": [row + 0.3 - 0.6 * (place + 0.5) / len(rows) for place in range(len(rows))],
            "marker": look.marker(rows["condition"].iloc[0], 6 if len(rows) > 40 else 9),
        }
        texts = [f"{plain(who)}: {RATIO.write(ratio)}" for who, ratio in pairs]
        traces.append(trace | hover(texts) | leading_to(rows, "participant"))
    return figure(
        traces,
        look,
        110 + 90 * len(labels),
        xaxis=ratio_axis("Each participant's own ratio", own["ratio"]),
        yaxis=name_axis(labels, downwards=True),
        shapes=[rule(x=1)],
        showlegend=False,
    )


def perceived_speed(perceived: pd.DataFrame, look: Look) -> Figure:
    """`felt_ratio` is the time in the condition `felt_fastest`, over that in the fastest other."""
    perceived = perceived.assign(ratio=perceived["felt_ratio"])
    known = perceived[perceived["ratio"] > 0].sort_values("ratio", ignore_index=True)
    traces = []
    for name, rows in look.split(known.assign(condition=known["felt_fastest"])):
        pairs = zip(rows["participant"], rows["ratio"], strict=True)
        trace = {
            "type": "scatter",
            "mode": "markers",
            "name": f"Felt fastest in {plain(look.name(name), lines=1)}",
            "x": rows["ratio"].tolist(),
            "y": rows.index.tolist(),
            "marker": look.marker(name, 10),
        }
        texts = [f"{plain(who)}: {RATIO.write(ratio)}" for who, ratio in pairs]
        traces.append(trace | hover(texts) | leading_to(rows, "participant", "condition"))
    title = "Time in the condition felt fastest ÷ in the fastest other"
    title += "<br>Below 1, the feeling was right"
    names = name_axis([plain(who, 16, 1) for who in known["participant"]], downwards=True)
    return figure(
        traces,
        look,
        140 + 22 * min(len(known), 20),
        xaxis=ratio_axis(title, known["ratio"]),
        yaxis=names | {"showticklabels": len(known) <= 30},
        shapes=[rule(x=1)],
        showlegend=True,
    )


def _contrasts(effects: pd.DataFrame, look: Look) -> pd.Series:
    pairs = zip(effects["condition"], effects["baseline"], strict=True)
    return pd.Series([f"{look.name(a)} ÷ {look.name(b)}" for a, b in pairs], effects.index, "str")


def _title(effects: pd.DataFrame, look: Look, gap: str) -> str:
    contrasts = _contrasts(effects, look).unique()
    title = plain(contrasts[0], lines=1) if len(contrasts) == 1 else "Ratio"
    return f"{title},{gap}with 95% interval" if effects["lower"].notna().any() else title


def _intervals(rows: pd.DataFrame, condition: str, axis: str, look: Look) -> dict[str, Any]:
    texts = [
        f"{plain(row['label'])}, {plain(contrast)}: {RATIO.write(row['ratio'])}<br>"
        + (
            f"95% interval: {RATIO.write(row['lower'])} to {RATIO.write(row['upper'])}"
            if pd.notna(row["lower"])
            else "No interval"
        )
        for row, contrast in zip(rows.to_dict("records"), _contrasts(rows, look), strict=True)
    ]
    bars = {
        "array": (rows["upper"] - rows["ratio"]).tolist(),
        "arrayminus": (rows["ratio"] - rows["lower"]).tolist(),
        "color": look.mark(condition).colour,
        "width": 0,
    }
    trace = {
        "type": "scatter",
        "mode": "markers",
        axis: rows["ratio"].tolist(),
        f"error_{axis}": bars,
        "marker": look.marker(condition, 11),
    }
    return trace | hover(texts) | leading_to(rows, "condition")

"""Learning curves, from `Comparison.learning`."""

import pandas as pd

from ...analysis import ENTRIES
from ..units import NUMBER, counted
from .style import Figure, Look, figure, hover, leading_to, number_axis, plain


def learning_curves(learning: pd.DataFrame, unit: str, look: Look) -> Figure:
    """Rows with `outcome, condition, position, value, segments`."""
    divisor, unit = (1000, unit.removeprefix("m")) if unit.split()[0] == "ms" else (1, unit)
    traces = []
    for name, rows in look.split(learning):
        values = (rows["value"] / divisor).tolist()
        trace = {
            "type": "scatter",
            "mode": "lines+markers",
            "name": plain(look.name(name), lines=1),
            "x": rows["position"].tolist(),
            "y": values,
            "marker": look.marker(name, 8),
            "line": {"color": look.mark(name).colour, "width": 1.5},
        }
        texts = [
            f"{trace['name']}: {NUMBER.write(value)} {plain(unit)}<br>{counted(number, 'segment')}"
            for value, number in zip(values, rows["segments"], strict=True)
        ]
        traces.append(trace | hover(texts) | leading_to(rows, "condition"))
    outcome = learning["outcome"].iloc[0]
    title = f"{plain(ENTRIES[outcome].label if outcome in ENTRIES else outcome)} ({plain(unit)})"
    whole = {"dtick": 1} if learning["position"].max() <= 10 else {}
    across = number_axis("Segments into the condition", rangemode="normal", showgrid=False, **whole)
    return figure(traces, look, 320, xaxis=across, yaxis=number_axis(title), showlegend=True)

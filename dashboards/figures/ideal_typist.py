"""KSR against emulated KSR."""

import math
from collections.abc import Sequence

import pandas as pd

from .clouds import Axis, cloud
from .style import EDGE, Figure, Look, figure, number_axis, plain

PANEL_HEIGHT = 250


def ksr_against_esr(points: pd.DataFrame, names: Sequence[str], look: Look) -> Figure:
    """Rows with `condition`, `ksr` and `esr`, known by the columns `names`.

    Each condition has a panel and a scale of its own: the ideal typist of post-editing has another
    job than the one who gets suggestions, and the two are not to be compared.
    """
    points = points.dropna(subset=["ksr", "esr"])
    conditions = look.split(points)
    across = 2
    down = max(1, math.ceil(len(conditions) / across))
    traces, titles, diagonals, axes = [], [], [], {}
    for number, (condition, rows) in enumerate(conditions):
        suffix = str(number + 1) if number else ""
        on = {"xref": f"x{suffix}", "yref": f"y{suffix}"}
        top = 1.08 * float(rows[["ksr", "esr"]].to_numpy().max()) or 1
        scale = {"range": [0, top], "nticks": 5}
        axes[f"xaxis{suffix}"] = number_axis("Emulated KSR", **scale)
        axes[f"yaxis{suffix}"] = number_axis("" if number % across else "KSR", **scale)
        dots = cloud(rows, condition, Axis("esr", "Emulated KSR"), Axis("ksr", "KSR"), names, look)
        traces.append(dots | {"xaxis": on["xref"], "yaxis": on["yref"]})
        line = {"color": EDGE, "width": 1, "dash": "dot"}
        ends = {"x0": 0, "y0": 0, "x1": top, "y1": top}
        diagonals.append({"type": "line", "line": line, "layer": "below"} | ends | on)
        above = {key: f"{axis} domain" for key, axis in on.items()} | {"x": 0.5, "y": 1}
        title = f"<b>{plain(look.name(condition), 24, 1)}</b>"
        titles.append({"text": title, "showarrow": False, "yanchor": "bottom"} | above)
    return figure(
        traces,
        look,
        40 + PANEL_HEIGHT * down,
        grid={"rows": down, "columns": across, "pattern": "independent", "xgap": 0.2, "ygap": 0.32},
        top=40,
        annotations=titles,
        shapes=diagonals,
        showlegend=False,
        **axes,
    )

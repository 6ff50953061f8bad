"""How a whole divides into parts, in each condition."""

import pandas as pd

from .style import Figure, Look, figure, hover, leading_to, name_axis, number_axis, plain

# They differ in lightness too, and none is the colour of a condition.
_COLOURS = ("#01665e", "#80cdc1", "#8c510a", "#dfc27d", "#c9c7bf", "#54278f", "#bcbddc", "#525252")


def shares(parts: pd.DataFrame, title: str, look: Look, *, stacked: bool) -> Figure:
    """Rows with `condition, label, total, share`. Parts that overlap are not to be stacked."""
    rows = {name: row for row, name in enumerate(parts["condition"].unique())}
    traces = []
    for number, (label, own) in enumerate(parts.groupby("label", sort=False)):
        trace = {
            "type": "bar",
            "orientation": "h",
            "name": label,
            "x": (100 * own["share"]).tolist(),
            "y": own["condition"].map(rows).tolist(),
            "marker": {"color": _COLOURS[number % len(_COLOURS)]},
        }
        pairs = zip(own["total"], own["share"], strict=True)
        texts = [f"{label}: {total:,.0f} ({share:.1%})" for total, share in pairs]
        traces.append(trace | hover(texts) | leading_to(own, "condition"))
    drawn = figure(
        traces,
        look,
        130 + len(rows) * (44 if stacked else 24 * len(traces)),
        barmode="stack" if stacked else "group",
        bargap=0.35,
        xaxis=number_axis(title, ticksuffix="%"),
        yaxis=name_axis([plain(look.name(name), 18, 3) for name in rows], downwards=True),
        showlegend=True,
    )
    drawn["layout"]["legend"]["traceorder"] = "normal"
    return drawn

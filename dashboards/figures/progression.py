"""The translation progression graph: where in the text the work was, over time."""

import re
from typing import Any

import pandas as pd

from .style import ALERT, EDGE, FAINT, INK, Figure, Look, figure, hover, number_axis, plain

_MARKERS = {
    "insertion": {"symbol": "circle", "size": 5, "color": INK},
    "deletion": {"symbol": "x-thin", "size": 6, "line": {"color": ALERT, "width": 1.5}},
    "acceptance": {"symbol": "triangle-up", "size": 10, "color": "#1f6468"},
    "engine's edit": {"symbol": "circle-open", "size": 5, "color": EDGE},
    "fixation": {"symbol": "circle", "size": 7, "color": "rgba(106,61,154,0.4)"},
}
_MOST_LABELS = 14


def progression(events: pd.DataFrame, source: str, look: Look) -> Figure:
    """Rows with `kind, window, start_ms, end_ms, offset, label`, pauses among them.

    A point's custom data is its time, which the player goes to when it is clicked.
    """
    events = events.assign(x=events["start_ms"] / 1000)
    placed = events[events["kind"] != "pause"]
    gaze = bool((placed["window"] == "source").any())
    traces = [_pauses(events[events["kind"] == "pause"])]
    for (kind, window), rows in placed.groupby(["kind", "window"]):
        trace = {
            "type": "scatter",
            "mode": "markers",
            "name": str(kind).capitalize() + f" on the {window}" * (kind == "fixation"),
            "x": rows["x"].tolist(),
            "y": rows["offset"].tolist(),
            "yaxis": "y3" if window == "source" else "y2",
            "marker": _MARKERS[str(kind)] | ({"symbol": "square"} if window == "source" else {}),
            "customdata": rows["start_ms"].tolist(),
            "cliponaxis": False,
        }
        texts = zip(rows["x"], rows["label"], strict=True)
        traces.append(trace | hover([f"{x:.2f} s<br>{plain(label)}" for x, label in texts]))
    axes = {
        "xaxis": number_axis("Time in the segment (s)", showgrid=False),
        "yaxis": {"range": [0, 1], "visible": False, "fixedrange": True},
        "yaxis2": number_axis(
            "Place in the translation<br>(characters)", overlaying="y", tickmode="auto"
        ),
    }
    if gaze:
        traces.append(traces[0] | {"yaxis": "y4", "showlegend": False})
        axes["yaxis"] |= {"domain": [0, 0.55]}
        axes["yaxis4"] = axes["yaxis"] | {"domain": [0.62, 1]}
        axes["yaxis3"] = number_axis("Place in the source", overlaying="y4", **_words(source))
    return figure(traces, look, 480 if gaze else 300, showlegend=True, **axes)


def _pauses(pauses: pd.DataFrame) -> dict[str, Any]:
    corners = [
        x / 1000
        for start, end in zip(pauses["start_ms"], pauses["end_ms"], strict=True)
        for x in (start, start, end, end)
    ]
    return {
        "type": "scatter",
        "mode": "none",
        "name": "Pause",
        "x": corners,
        "y": [0, 1, 1, 0] * len(pauses),
        "fill": "toself",
        "fillcolor": "#f1f0eb",
        "hoverinfo": "skip",
    }


def _words(source: str) -> dict[str, Any]:
    """Ticks that name some of the source's words, where they start."""
    words = list(re.finditer(r"\S+", source))
    some = words[:: len(words) // _MOST_LABELS + 1]
    return {
        "tickmode": "array",
        "tickvals": [word.start() for word in some],
        "ticktext": [plain(word[0], 14, 1) for word in some],
        "tickfont": {"size": 10, "color": FAINT},
    }

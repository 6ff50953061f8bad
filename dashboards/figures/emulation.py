"""What emulated typists found: displays, the learning curve, and quality against effort."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from ..emulation_tables import MODES, with_interval
from .style import Figure, Look, figure, hover, marks_for, name_axis, number_axis, plain

_DASHES = {"words": "solid", "sentences": "dot", "learning": "dash"}
_SPREAD = 0.5
"""How much of a display's row the systems take up."""


def look_of(names: Iterable[str]) -> Look:
    return Look(marks_for(names), simulated=False)


def ksr_by_display(displays: pd.DataFrame) -> Figure:
    look, names = look_of(displays["system"]), list(displays["display"].unique())
    traces = []
    for number, system in enumerate(look.marks):
        rows = displays[displays["system"] == system]
        offset = _SPREAD * ((number + 0.5) / len(look.marks) - 0.5)
        each: Any = rows.itertuples()
        texts = [f"{plain(system)}<br>{row.display}: {with_interval(row.ksr, row)}" for row in each]
        places = [names.index(name) + offset for name in rows["display"]]
        traces.append(
            _trace(rows["ksr"], places, system, look, texts)
            | {"mode": "markers", "error_x": _bars(rows, "ksr", look.mark(system).colour)}
        )
    return figure(
        traces,
        look,
        130 + len(names) * (22 + 10 * len(look.marks)),
        xaxis=number_axis("KSR, with its 95% interval. Fewer keystrokes are to the left."),
        yaxis=name_axis(names, downwards=True),
        showlegend=True,
    )


def learning_curve(curve: pd.DataFrame, measure: str, label: str) -> Figure:
    """A measure in each block of segments, with and without learning."""
    curve = curve[curve["measure"] == measure]
    look, traces = look_of(curve["engine"]), []
    for engine in look.marks:
        rows = curve[curve["engine"] == engine]
        for column, name, dash in (
            ("fixed", engine, "dot"),
            ("learning", f"{engine}, learning", "solid"),
        ):
            texts = [
                f"{block}: {value:.3f}"
                for block, value in zip(_blocks(rows), rows[column], strict=True)
            ]
            trace = _trace(rows["last_segment"], rows[column], engine, look, texts, dash)
            if column == "fixed":
                trace["marker"] = {"color": look.mark(engine).colour, "symbol": "circle-open"}
            traces.append(trace | {"name": plain(name, 80, 1)})
    return _along_segments(traces, look, number_axis(label))


def learning_gain(curve: pd.DataFrame, measure: str, label: str) -> Figure:
    """The same minus what the engine does without learning, which takes out how hard a block is."""
    curve = curve[curve["measure"] == measure]
    look, traces = look_of(curve["engine"]), []
    for engine in look.marks:
        rows = curve[curve["engine"] == engine]
        each: Any = zip(_blocks(rows), rows.itertuples(), strict=True)
        texts = [f"{block}: {with_interval(row.difference, row, sign='+')}" for block, row in each]
        traces.append(
            _trace(rows["last_segment"], rows["difference"], engine, look, texts)
            | {"error_y": _bars(rows, "difference", look.mark(engine).colour)}
        )
    return _along_segments(traces, look, number_axis(f"{label} with learning, minus without"))


def quality_against_effort(active: pd.DataFrame, measure: str, label: str) -> Figure:
    """A line for each engine and mode, with a point for each threshold."""
    names = active["mode"].map(MODES)
    if active["engine"].nunique() > 1:
        names = active["engine"] + ": " + names
    look, traces = look_of(names), []
    for name in look.marks:
        rows = active[names == name]
        points = zip(rows["threshold"], rows["wsr"], rows[measure], strict=True)
        texts = [
            f"Threshold {threshold:g}<br>WSR: {wsr:.3f}<br>{label}: {value:.3g}"
            for threshold, wsr, value in points
        ]
        dash = _DASHES[rows["mode"].iloc[0]]
        traces.append(_trace(rows["wsr"], rows[measure], name, look, texts, dash))
    return figure(
        traces,
        look,
        400,
        xaxis=number_axis("Effort: words typed per word (WSR)"),
        yaxis=number_axis(f"{label} of the text that is left"),
        showlegend=True,
    )


def _along_segments(traces: list[dict[str, Any]], look: Look, axis: dict[str, Any]) -> Figure:
    segments = number_axis("Segment at the end of the block")
    return figure(traces, look, 360, xaxis=segments, yaxis=axis, showlegend=True)


def _blocks(rows: pd.DataFrame) -> list[str]:
    ends = zip(rows["first_segment"], rows["last_segment"], strict=True)
    return [f"Segments {first} to {last}" for first, last in ends]


def _trace(
    x: Iterable[float],
    y: Iterable[float],
    name: str,
    look: Look,
    texts: list[str],
    dash: str = "solid",
) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": plain(name, 80, 1),
        "x": list(x),
        "y": list(y),
        "marker": look.marker(name, 8),
        "line": {"color": look.mark(name).colour, "width": 2, "dash": dash},
        "cliponaxis": False,
    } | hover(texts)


def _bars(rows: pd.DataFrame, column: str, colour: str) -> dict[str, Any]:
    above, below = rows["high"] - rows[column], rows[column] - rows["low"]
    return {
        "visible": bool(above.notna().all()),
        "array": above.fillna(0).tolist(),
        "arrayminus": below.fillna(0).tolist(),
        "color": colour,
        "thickness": 1,
        "width": 0,
    }

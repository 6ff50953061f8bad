"""What all figures share: colours, type, safe labels and the mark of simulated data."""

import html
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import cycle
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np
import pandas as pd

Figure = dict[str, Any]
"""As Plotly's JSON has it. `plotly.graph_objects.Figure` takes one, at many times the cost."""

INK, FAINT, GRID, EDGE, ALERT = "#1f2a2e", "#5c686c", "#ecebe5", "#8a9496", "#9a3412"
FONT = 'system-ui, "Segoe UI", "Noto Sans", sans-serif'

# Okabe and Ito's colours for colour-blind readers. Their yellow, faint on white, comes last.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#f0e442")
SYMBOLS = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "x")

LETTER_PX, LINE_PX, LEGEND_PX = 7, 16, 30
SMALL = 5
_RATIO_TICKS = [
    (0.35, [0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2]),
    (0.9, [0.125, 0.25, 0.33, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6]),
    (2.5, [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100]),
    (np.inf, [100.0**power for power in range(-5, 6)]),
]
"""Each with the widest axis that it suits, in powers of ten."""


class Mark(NamedTuple):
    colour: str
    symbol: str


def marks_for(conditions: Iterable[str]) -> dict[str, Mark]:
    """Give all of a study's conditions, so that a filter changes no colour."""
    marks = map(Mark, cycle(COLOURS), cycle(SYMBOLS))
    return dict(zip(dict.fromkeys(conditions), marks, strict=False))


@dataclass(frozen=True)
class Look:
    marks: Mapping[str, Mark]
    simulated: bool
    names: Mapping[str, str] = field(default_factory=dict)
    """What to call a condition, where that is not just its name."""

    def mark(self, condition: str) -> Mark:
        return self.marks.get(condition, Mark(EDGE, "circle"))

    def name(self, condition: str) -> str:
        return self.names.get(condition, condition) or "Overall"

    def split(self, table: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
        """The rows of each condition that has any, in the study's order."""
        groups = {str(name): rows for name, rows in table.groupby("condition")}
        return [
            (name, groups[name]) for name in dict.fromkeys([*self.marks, *groups]) if name in groups
        ]

    def marker(self, condition: str, size: int) -> dict[str, Any]:
        """Small ones come in crowds, which an outline would bleach."""
        colour, symbol = self.mark(condition)
        line = {"color": "white", "width": 0.5 if size > SMALL else 0}
        return {"color": colour, "symbol": symbol, "size": size, "line": line}


@lru_cache(maxsize=4096)
def plain(text: str, width: int = 60, lines: int = 4) -> str:
    """Someone's text as a label. Plotly reads labels as HTML, and lays them out left to right."""
    wrapped = textwrap.wrap(text, width, max_lines=lines, placeholder="…")
    return "<br>".join(f"\u2068{html.escape(line, quote=False)}\u2069" for line in wrapped)


def hover(texts: Sequence[str]) -> dict[str, Any]:
    """Not a template, in which a text's own `%{...}` would be filled in."""
    return {"hovertext": list(texts), "hoverinfo": "text"}


def points(rows: pd.DataFrame, *columns: str) -> list[str]:
    """For each row, a query that finds the segments with the same values in these columns."""
    parts = [
        [_term(name, str(value)) for value in rows[name].tolist()]
        for name in dict.fromkeys(columns)
    ]
    return ["&".join(each) for each in zip(*parts, strict=True)]


@lru_cache(maxsize=4096)
def _term(column: str, value: str) -> str:
    return f"{column}={quote(value, safe='')}"


def leading_to(rows: pd.DataFrame, *columns: str) -> dict[str, Any]:
    """What makes a click on a trace's point lead to the replay of the segments behind it."""
    return {"customdata": points(rows, *columns)}


def thinned(rows: pd.DataFrame, x: str, y: str, *, most: int, spots: int) -> pd.DataFrame:
    """Of more than `most` points, one for each spot that has any, so that every outlier stays."""
    if len(rows) <= most:
        return rows
    across, up = (
        np.interp(values, (values.min(), values.max()), (0, spots)).round()
        for values in (rows[name].to_numpy(dtype=float) for name in (x, y))
    )
    return rows[~pd.Index(across * (spots + 1) + up).duplicated()]


def ratio_axis(title: str, ratios: pd.DataFrame | pd.Series) -> dict[str, Any]:
    """On a log scale, so that halving looks as large as doubling, and always with 1 in view."""
    values = ratios.to_numpy(dtype=float)
    logs = np.log10(np.append(values[np.isfinite(values) & (values > 0)], [0.9, 1.1]))
    low, high = float(logs.min()), float(logs.max())
    ticks = next(each for widest, each in _RATIO_TICKS if high - low < widest)
    margin = 0.06 * (high - low)
    scale = {"type": "log", "range": [low - margin, high + margin], "tickvals": ticks}
    return number_axis(title, ticktext=[f"{tick:g}" for tick in ticks], **scale)


def rule(**at: float) -> dict[str, Any]:
    """A dotted line right across the figure, at `x` or at `y`."""
    ((axis, value),) = at.items()
    other = "y" if axis == "x" else "x"
    ends = {f"{axis}0": value, f"{axis}1": value, f"{other}0": 0, f"{other}1": 1}
    line = {"color": FAINT, "width": 1.5, "dash": "dot"}
    return {"type": "line", "line": line, "layer": "above", f"{other}ref": "paper"} | ends


def number_axis(title: str, **settings: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "font": {"size": 12, "color": FAINT}, "standoff": 8},
        "type": "linear",
        "rangemode": "tozero",
        "gridcolor": GRID,
        "zerolinecolor": EDGE,
        "ticklabelstandoff": 4,
        "automargin": True,
    } | settings


def name_axis(labels: Sequence[str], *, downwards: bool) -> dict[str, Any]:
    """Names at 0, 1, 2 and so on, so that none is taken for a number or a date."""
    ends = [-0.5, len(labels) - 0.5]
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": list(labels),
        "range": ends[::-1] if downwards else ends,
        "ticklabelstandoff": 6,
        "showgrid": False,
        "zeroline": False,
        "automargin": True,
    }


def figure(
    traces: list[dict[str, Any]], look: Look, height: int, *, top: int = 24, **layout: Any
) -> Figure:
    legend = LEGEND_PX * layout.get("showlegend", len(traces) > 1)
    left, below = _room(layout["yaxis"], upright=True), _room(layout["xaxis"], upright=False)
    base = {
        "height": height,
        "font": {"family": FONT, "size": 12, "color": INK},
        "margin": {"l": left, "r": 24, "t": top, "b": below + legend},
        "legend": {"orientation": "h", "x": 0, "xref": "container", "y": 0, "yref": "container"},
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "white", "font": {"family": FONT, "color": INK}, "align": "left"},
    }
    if look.simulated:
        # Part of the figure, so that it is still there in a downloaded one.
        font = {"size": 11, "color": ALERT}
        place = {"x": 0, "xanchor": "left", "y": 1, "yanchor": "top", "pad": {"t": 4, "l": 2}}
        base["title"] = {"text": "Simulated data", "font": font} | place
    return {"data": traces, "layout": base | layout}


def _room(axis: dict[str, Any], *, upright: bool) -> int:
    """About the pixels that an axis's labels and title take.

    Plotly widens a margin that is too narrow, but then draws every point again.
    """
    title = axis.get("title", {}).get("text", "")
    shown = axis.get("ticktext", ["0.000"]) if axis.get("showticklabels", True) else []
    labels = [[line.strip("\u2068\u2069") for line in text.split("<br>")] for text in shown]
    if upright or axis.get("tickangle"):
        ticks = LETTER_PX * max((len(line) for lines in labels for line in lines), default=0)
    else:
        ticks = LINE_PX * max(map(len, labels), default=0)
    return LINE_PX + ticks + LINE_PX * (bool(title) + title.count("<br>"))

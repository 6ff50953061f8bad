"""What all figures share: colours, type, safe labels and the mark of simulated data."""

import html
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Figure = dict[str, Any]
"""As Plotly's JSON has it. `plotly.graph_objects.Figure` takes one, at many times the cost."""

INK, FAINT, GRID, EDGE, ALERT = "#1f2a2e", "#5c686c", "#ecebe5", "#8a9496", "#9a3412"
FONT = 'system-ui, "Segoe UI", "Noto Sans", sans-serif'

# Okabe and Ito's colours for colour-blind readers. Their yellow, faint on white, comes last.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#f0e442")
SYMBOLS = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "x")


class Mark(NamedTuple):
    colour: str
    symbol: str


def nth_mark(number: int) -> Mark:
    return Mark(COLOURS[number % len(COLOURS)], SYMBOLS[number % len(SYMBOLS)])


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

    def marker(self, condition: str, size: int) -> dict[str, Any]:
        colour, symbol = self.mark(condition)
        line = {"color": "white", "width": 0.5}
        return {"color": colour, "symbol": symbol, "size": size, "line": line}


def plain(text: str, width: int = 60, lines: int = 4) -> str:
    """Someone's text as a label. Plotly reads labels as HTML, and lays them out left to right."""
    wrapped = textwrap.wrap(text, width, max_lines=lines, placeholder="…")
    return "<br>".join(f"\u2068{html.escape(line, quote=False)}\u2069" for line in wrapped)


def hover(texts: Sequence[str]) -> dict[str, Any]:
    """Not a template, in which a text's own `%{...}` would be filled in."""
    return {"hovertext": list(texts), "hoverinfo": "text"}


def number_axis(title: str, **settings: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "font": {"size": 12, "color": FAINT}, "standoff": 8},
        "type": "linear",
        "rangemode": "tozero",
        "gridcolor": GRID,
        "zerolinecolor": EDGE,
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


def figure(traces: list[dict[str, Any]], look: Look, height: int, **layout: Any) -> Figure:
    base = {
        "height": height,
        "font": {"family": FONT, "size": 12, "color": INK},
        "margin": {"l": 8, "r": 16, "t": 24, "b": 8},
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

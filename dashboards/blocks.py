"""The pieces that pages are made of."""

from collections.abc import Iterable, Mapping
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from ..analysis import ENTRIES, Settings, describe
from .figures.style import Figure
from .view import View

Blocks = list[Component]


def data(**values: str) -> dict[str, Any]:
    """`data-` attributes, by which a script finds its way."""
    return {f"data-{name}": value for name, value in values.items()}


def graph(figure: Figure, name: str, simulated: bool) -> Component:
    config: Any = {
        "displaylogo": False,
        # Plotly's own set has a button that sends the figure's data to its cloud.
        "showSendToCloud": False,
        "modeBarButtons": [["toImage", "resetScale2d"]],
        "toImageButtonOptions": {
            "filename": f"simulated-{name}" if simulated else name,
            "scale": 3,
        },
    }
    height = {"height": figure["layout"]["height"]}
    drawn = dcc.Graph(figure=figure, config=config, responsive=True, style=height)
    return html.Div(drawn, className="figure", **data(figure=name))


def sheet(title: str, *content: Component | None, **attributes: Any) -> Component:
    return html.Section([html.H3(title, dir="auto"), *content], className="sheet", **attributes)


def beside(*content: Component) -> Component:
    return html.Div(list(content), className="beside")


def remark(text: str | list[Any]) -> Component:
    return html.P(text, className="remark")


def definitions(measures: Iterable[str], settings: Settings) -> Component:
    entries = [
        html.Div(
            [html.Dt(ENTRIES[name].label), html.Dd(describe(name, settings))],
            **data(definition=name),
        )
        for name in measures
    ]
    return html.Dl(entries)


def link(label: Any, href: str, *, current: bool) -> Component:
    return dcc.Link(label, href=href, className="current" if current else "")


def picker(view: View, labels: Mapping[str, str], chosen: str) -> Component:
    """The page's own choice."""
    links = [link(text, view.link(show=key), current=key == chosen) for key, text in labels.items()]
    return html.Nav(links, className="picker")


def nothing(title: str, text: str) -> Component:
    return html.Section([html.H3(title), html.P(text)], className="sheet nothing")


def waiting(text: str) -> Component:
    return html.P([html.Span(className="spinner"), text], className="waiting", role="status")

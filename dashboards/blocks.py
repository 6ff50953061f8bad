"""The pieces that pages are made of."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
from dash import dcc, html
from dash.development.base_component import Component

from ..analysis import ENTRIES, Settings, describe
from . import components
from .figures.style import Figure
from .view import View

Blocks = list[Component]


def data(**values: str) -> dict[str, Any]:
    """`data-` attributes, by which a script finds its way."""
    return {f"data-{name}": value for name, value in values.items()}


def graph(figure: Figure, name: str, table: pd.DataFrame, simulated: bool) -> Component:
    """`table` is the figure's data, for download."""
    return components.Figure(name, figure, table, simulated)


def sheet(title: str, *content: Component | None, **attributes: Any) -> Component:
    attributes = {"className": "sheet"} | attributes
    return html.Section([html.H3(title, dir="auto"), *content], **attributes)


def cards(*content: Component) -> Component:
    return html.Div(list(content), className="cards")


def tiles(counts: Mapping[str, int]) -> Component:
    items = [
        html.Li(
            [html.B(f"{count:,}", **data(count=label)), label], className="" if count else "none"
        )
        for label, count in counts.items()
    ]
    return html.Ul(items, className="tiles")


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


def link(label: Any, href: str, *, current: bool = False) -> Component:
    return dcc.Link(label, href=href, className="current" if current else "")


def picker(
    view: View, labels: Mapping[str, str], chosen: str, more: Component | None = None
) -> Component:
    """The page's own choice."""
    links = [link(text, view.link(show=key), current=key == chosen) for key, text in labels.items()]
    return html.Nav([*links, more], className="picker")


def stepper(label: str, links: list[str], texts: list[str], chosen: int) -> Component:
    """A menu, between links to the choices before and after."""

    def step(sign: str, word: str, place: int) -> Component:
        if not 0 <= place < len(links):
            return html.Span(sign)
        return dcc.Link(sign, href=links[place], title=f"{word} {label.lower()}")

    menu = components.Menu(label, links, texts, chosen)
    parts = [step("‹", "Previous", chosen - 1), menu, step("›", "Next", chosen + 1)]
    return html.Div(parts, className="stepper")


def nothing(title: str, *text: str | Component) -> Component:
    return html.Section([html.H3(title), html.P(list(text))], className="sheet nothing")


def waiting(text: str) -> Component:
    return html.P([html.Span(className="spinner"), text], className="waiting", role="status")

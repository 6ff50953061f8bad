"""What surrounds every page: the study's name, the switch of data, the tabs and the filters."""

from collections.abc import Sequence
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from .blocks import Blocks, data, link, waiting
from .datasets import Dataset
from .pages import PAGES, page_of
from .units import counted
from .view import FILTERS, View

POLL_MS = 1000


def layout() -> Component:
    filters = [
        dcc.Dropdown(id=name, multi=True, placeholder=f"All {name}s", options=[], value=[])
        for name in FILTERS
    ]
    controls = [html.Nav(id="tabs"), html.Div(filters, className="filters")]
    return html.Div(
        [
            dcc.Location(id="address", refresh=False),
            dcc.Interval(id="clock", interval=POLL_MS),
            dcc.Store(id="state"),
            dcc.Store(id="drawn"),
            html.Header(
                [
                    html.Div(id="masthead", className="bar"),
                    html.Div(controls, className="bar"),
                    html.Div(id="activity"),
                ]
            ),
            html.Main(waiting("Loading…"), id="page"),
        ]
    )


def masthead(datasets: Sequence[Dataset], shown: Dataset | None, view: View) -> Blocks:
    title = (shown and shown.title) or "tprlab"
    blocks: Blocks = [html.H1(title, dir="auto")]
    if shown and shown.store.simulated:
        blocks.append(html.Strong("Simulated data: no person took part", className="simulated"))
    if len(datasets) > 1:
        several = len({each.name for each in datasets}) > 1
        options = [_option(each, view, each is shown, several) for each in datasets]
        blocks.append(html.Nav(options, className="switch"))
    return blocks


def _option(dataset: Dataset, view: View, current: bool, named: bool) -> Component:
    kind = "simulated" if dataset.store.simulated else "real"
    label = f"{kind.capitalize()} data"
    if dataset.results:
        label = counted(len(dataset.results.participants), f"{kind} participant")
    content = html.Span([html.Bdi(f"{dataset.name}: " if named else ""), label], **data(kind=kind))
    # Filters are left behind: P01 of the rehearsal is not P01 of the study.
    target = View(page=view.page, show=view.show, data=dataset.key)
    return link(content, target.link(), current=current)


def tabs(view: View) -> Blocks:
    current = page_of(view)
    return [
        link(page.title, view.link_to_page(name), current=name == current)
        for name, page in PAGES.items()
    ]


def filter_options(dataset: Dataset | None, view: View) -> dict[str, Any]:
    """What is chosen stays on offer, so that a filter that matches nothing can be taken off."""
    offered: dict[str, list[str]] = {name: [] for name in FILTERS}
    if dataset and dataset.results:
        offered = {
            "condition": list(dataset.marks),
            "participant": dataset.results.participants["participant"].tolist(),
            "document": sorted(set(dataset.results.sessions["document"])),
        }
    return {name: list(dict.fromkeys([*offered[name], *getattr(view, name)])) for name in FILTERS}

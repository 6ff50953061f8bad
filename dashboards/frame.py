"""What surrounds every page: the study's name, the switch of data, the tabs and the filters."""

from contextlib import suppress
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from ..analysis.settings_file import USUAL_NAME
from ..texts.errors import InputError
from .blocks import Blocks, data, link, waiting
from .components import Region
from .datasets import Dataset
from .desk import Desk
from .pages import PAGES, page_of
from .pages.exclusions import THRESHOLD_LABELS
from .units import counted
from .view import FILTERS, View, read_rule

POLL_MS = 500


def layout() -> Component:
    filters = [
        dcc.Dropdown(id=name, multi=True, placeholder=f"All {name}s", options=[], value=[])
        for name in FILTERS
    ]
    return html.Div(
        [
            dcc.Location(id="address", refresh=False),
            dcc.Interval(id="clock", interval=POLL_MS),
            *(dcc.Store(id=name) for name in ("tick", "state", "outline", "dataset", "drawn")),
            html.Aside(
                [
                    Region("nav", "tabs"),
                    html.Div(filters, className="filters"),
                    Region("div", "choices"),
                ]
            ),
            html.Header([Region("div", "masthead"), html.Div(id="activity")]),
            Region("main", "page", waiting("Loading…")),
        ],
        className="frame",
    )


def outline(desk: Desk, view: View) -> list[Any]:
    """Equal for as long as the frame has nothing new to show."""
    shown = desk.dataset(view)
    labels = [[each.key, each.title, _label(each), each is shown] for each in desk.watcher.datasets]
    return [labels, filter_options(desk, view)]


def masthead(desk: Desk, view: View) -> Blocks:
    datasets, shown = desk.watcher.datasets, desk.dataset(view)
    blocks: Blocks = [html.H1((shown and shown.title) or "tprlab", dir="auto")]
    if shown and shown.simulated:
        blocks.append(html.Strong("Simulated data: no person took part", className="simulated"))
    if shown and len(datasets) > 1:
        several = len({each.name for each in datasets}) > 1
        options = [_option(each, view, each.key == shown.key, several) for each in datasets]
        blocks.append(html.Nav(options, className="switch"))
    return blocks


def _label(dataset: Dataset) -> str:
    kind = "simulated" if dataset.simulated else "real"
    return counted(len(dataset.stamps), f"{kind} participant") if dataset.roster else f"{kind} logs"


def _option(dataset: Dataset, view: View, current: bool, named: bool) -> Component:
    name = html.Bdi(f"{dataset.name}: " if named else "")
    kind = "simulated" if dataset.simulated else "real"
    # Filters are left behind: P01 of the rehearsal is not P01 of the study.
    target = View(page=view.page, show=view.show, data=dataset.key)
    return link(
        html.Span([name, _label(dataset)], **data(kind=kind)), target.link(), current=current
    )


def tabs(view: View) -> Blocks:
    current = page_of(view)
    return [
        link(page.title, view.link_to_page(name), current=name == current)
        for name, page in PAGES.items()
    ]


def choices(desk: Desk, view: View) -> Blocks:
    """The rules and thresholds in force, so that no page hides them."""

    def chip(text: str, without: str = "") -> Component:
        off = dcc.Link("×", href=without, title="Take it off") if without else None
        return html.Li([html.Span(text), off])

    chips = [chip(f"Left out: {rule}") for rule in desk.watcher.settings.exclude]
    for text in view.exclude:
        others = tuple(each for each in view.exclude if each != text)
        with suppress(InputError):
            text = str(read_rule(text))
        chips.append(chip(f"Left out: {text}", view.link(exclude=others)))
    chips += [
        chip(f"{label}: {getattr(view, name)} ms", view.link(**{name: ""}))
        for name, label in THRESHOLD_LABELS.items()
        if getattr(view, name)
    ]
    hint = f"For “tprlab analyze --settings {USUAL_NAME}”, and for “tprlab report”"
    saving = html.A(
        "Save these settings", href=USUAL_NAME + view.link(), download=USUAL_NAME, title=hint
    )
    return [html.Ul(chips), saving]


def filter_options(desk: Desk, view: View) -> dict[str, list[str]]:
    """What is chosen stays on offer, so that a filter that matches nothing can be taken off."""
    offered: dict[str, list[str]] = {name: [] for name in FILTERS}
    dataset = desk.dataset(view)
    # The menus stay filled while the logs are read again under other thresholds.
    if snapshot := desk.snapshot(view) or desk.snapshot(View(data=view.data)):
        sessions = snapshot.results.sessions
        offered = {name: sorted(set(sessions[name].tolist()) - {""}) for name in FILTERS}
    if dataset and dataset.roster:
        offered |= {"condition": dataset.roster.conditions, "participant": list(dataset.stamps)}
    return {name: list(dict.fromkeys([*offered[name], *getattr(view, name)])) for name in FILTERS}

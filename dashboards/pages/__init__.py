"""The pages, each a function of the rows that pass the filters."""

from collections.abc import Callable
from typing import NamedTuple

from dash import html
from dash.development.base_component import Component

from ..blocks import Blocks, data
from ..datasets import Dataset
from ..selection import Selection
from ..view import View
from . import (
    aids,
    answers,
    effort,
    exclusions,
    models,
    monitor,
    overview,
    quality,
    replay,
    review,
    segments,
    timing,
)


class Page(NamedTuple):
    title: str
    draw: Callable[[Selection], Blocks]
    early: Callable[[Dataset, View], Blocks] | None = None
    """What it can show before the logs are analysed."""


PAGES = {
    "overview": Page("Overview", overview.draw),
    "monitor": Page("Monitor", monitor.draw, monitor.draw_early),
    "time": Page("Time", timing.draw),
    "effort": Page("Effort", effort.draw),
    "quality": Page("Quality", quality.draw),
    "review": Page("Review", review.draw),
    "aids": Page("Aids", aids.draw),
    "questionnaires": Page("Questionnaires", answers.draw),
    "replay": Page("Replay", replay.draw),
    "models": Page("Models", models.draw),
    "segments": Page("Segments", segments.draw),
    "exclusions": Page("Exclusions", exclusions.draw),
}


def page_of(view: View) -> str:
    return view.page if view.page in PAGES else "overview"


def draw(dataset: Dataset, view: View, selection: Selection | None) -> Component | None:
    name, kind = page_of(view), "simulated" if dataset.simulated else "real"
    page = PAGES[name]
    blocks = page.draw(selection) if selection else page.early and page.early(dataset, view)
    marks = data(page=name, kind=kind, view=view.link())
    return html.Div(blocks, className="page", **marks) if blocks else None

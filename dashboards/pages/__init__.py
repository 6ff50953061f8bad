"""The pages, each a function of the rows that pass the filters."""

from collections.abc import Callable
from typing import NamedTuple

from dash import html
from dash.development.base_component import Component

from ..blocks import Blocks, data, nothing, waiting
from ..datasets import Dataset
from ..selection import Selection
from ..view import View
from . import answers, effort, measures, overview, segments


class Page(NamedTuple):
    title: str
    draw: Callable[[Selection], Blocks]


PAGES = {
    "overview": Page("Overview", overview.draw),
    "time": Page("Time", measures.draw_time),
    "effort": Page("Effort", effort.draw),
    "quality": Page("Quality", measures.draw_quality),
    "answers": Page("Answers", answers.draw),
    "segments": Page("Segments", segments.draw),
}


def page_of(view: View) -> str:
    return view.page if view.page in PAGES else "overview"


def draw(dataset: Dataset | None, view: View, problem: str = "") -> Component:
    if problem := problem or (dataset.problem if dataset else ""):
        return nothing("The data cannot be read", problem)
    if dataset is None:
        return nothing(
            "Nothing has been recorded yet",
            "Run the study with “tprlab serve”, or try it out with “tprlab rehearse”. "
            "This page will fill in by itself.",
        )
    if dataset.results is None:
        return waiting("Analysing the logs…")
    name, kind = page_of(view), "simulated" if dataset.store.simulated else "real"
    blocks = PAGES[name].draw(Selection(dataset.results, dataset.marks, view))
    return html.Div(blocks, className="page", **data(page=name, kind=kind))

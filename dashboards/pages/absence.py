"""Saying why a figure is missing or yet to come, in place of drawing it as zero."""

from collections.abc import Callable, Hashable

from dash import html
from dash.development.base_component import Component

from ...analysis.emulation.run import PENDING
from ...texts.errors import InputError
from ..blocks import Blocks, nothing, remark, waiting
from ..later import NotYetError
from ..selection import Selection
from ..units import counted


def no_segments(selection: Selection) -> Component:
    if len(selection.segments):
        return nothing(
            "No segment counts yet",
            "All are unconfirmed or left out. The page of exclusions says why.",
        )
    return no_rows(selection, "No segment has been translated yet")


def no_rows(selection: Selection, title: str) -> Component:
    if selection.view.filters and len(selection.snapshot.results.segments):
        return nothing(title, "Take off a filter to see more.")
    if selection.dataset.roster:
        return nothing(title, "This page fills in by itself as participants work.")
    return nothing(title, "These logs hold none.")


def when_fitted(selection: Selection, name: Hashable, draw: Callable[[], Blocks]) -> Blocks:
    """Blocks that need statistics. They are kept for other pages, so they must hold no link."""
    try:
        return selection.slowly(name, draw)
    except NotYetError:
        return [html.Section(waiting("Working out the statistics…"), className="sheet fitting")]
    except InputError as error:
        return [nothing("The statistics cannot be worked out", str(error))]


def esr_remarks(selection: Selection) -> Blocks:
    notes, total = selection.segments["esr_note"], counted(len(selection.segments), "segment")
    return [
        waiting(
            f"The emulated KSR of {count:,} of {total} is worked out while nobody is at work. "
            "It fills in by itself."
        )
        if reason == PENDING
        else remark(f"The emulated KSR is empty for {count:,} of {total}: {reason}.")
        for reason, count in notes[notes != ""].value_counts().items()
    ]

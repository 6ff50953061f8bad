"""Saying why a figure is missing, in place of drawing it as zero."""

from dash.development.base_component import Component

from ...analysis import ENTRIES
from ...analysis.emulation.run import PENDING
from ..blocks import Blocks, nothing, remark, waiting
from ..selection import Selection
from ..units import counted

_REASONS = {
    "ter": "These texts have no reference translations.",
    "hter": "No machine translation was offered for these segments.",
}


def no_segments(selection: Selection) -> Component:
    if len(selection.segments):
        return nothing(
            "No segment counts yet",
            "All are unconfirmed or left out for their flags. The overview lists the flags.",
        )
    return no_rows(selection, "No segment has been translated yet")


def no_rows(selection: Selection, title: str) -> Component:
    if selection.view.filters:
        return nothing("Nothing matches the filters", "Take one off at the top of the page.")
    return nothing(title, "This page fills in by itself as participants work.")


def no_values(measure: str) -> Component:
    reason = _REASONS.get(measure, "The logs of these segments cannot tell it.")
    return nothing(f"No figures for {ENTRIES[measure].label}", reason)


def esr_remarks(selection: Selection) -> Blocks:
    notes, total = selection.segments["esr_note"], counted(len(selection.segments), "segment")
    return [
        waiting(f"Working out the emulated KSR for {count:,} of {total}. It fills in by itself.")
        if reason == PENDING
        else remark(f"The emulated KSR is empty for {count:,} of {total}: {reason}.")
        for reason, count in notes[notes != ""].value_counts().items()
    ]

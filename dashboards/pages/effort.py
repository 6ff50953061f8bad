"""Effort: keys against those of the ideal typist, and the measures of typing."""

import pandas as pd
from dash import dcc
from dash.development.base_component import Component

from ...analysis import ENTRIES
from ..blocks import Blocks, beside, definitions, graph, picker, remark, sheet
from ..figures.ideal_typist import ksr_against_esr
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import Unit, unit_of
from .absence import esr_remarks, no_segments
from .measures import measure_sheets

# The emulated KSR is not among them, since these are compared between conditions.
MEASURES = (
    "ksr",
    "keystrokes",
    "insertions",
    "deletions",
    "insertions_accepted",
    "mouse_actions",
    "actions_per_character",
)
PAIR = ("ksr", "esr")


def draw(selection: Selection) -> Blocks:
    if selection.counted.empty:
        return [no_segments(selection)]
    labels = {"esr": "KSR against emulated KSR"} | {name: ENTRIES[name].label for name in MEASURES}
    chosen = selection.view.show if selection.view.show in MEASURES else "esr"
    blocks = _against_ideal(selection) if chosen == "esr" else measure_sheets(selection, chosen)
    return [picker(selection.view, labels, chosen), *blocks]


def _against_ideal(selection: Selection) -> Blocks:
    every_segment = dcc.Link("table of segments", href=selection.view.link_to_page("segments"))
    explanation = [
        "A point above the dotted line took more keys than the ideal typist. Each condition has a "
        "scale of its own. The ",
        every_segment,
        " has the numbers of each point.",
    ]
    segments = _beside(
        selection,
        selection.counted,
        ["participant", "document", "segment"],
        _table(selection, _paired(selection, "condition"), "condition"),
    )
    blocks = [
        definitions(PAIR, selection.results.settings),
        *esr_remarks(selection),
        sheet("Each segment, by condition", segments, remark(explanation)),
    ]
    for by in ("participant", "document"):
        paired = _paired(selection, by)
        table = _table(selection, paired, by)
        blocks.append(sheet(f"Each {by}", _beside(selection, paired, [by], table)))
    return blocks


def _beside(
    selection: Selection, points: pd.DataFrame, names: list[str], table: Component
) -> Component:
    if points.dropna(subset=list(PAIR)).empty:
        return beside(remark("There is nothing to draw without both figures."), table)
    look = selection.look()
    figure = ksr_against_esr(points, names, look)
    return beside(graph(figure, f"ksr-esr-by-{names[-1]}", look.simulated), table)


def _paired(selection: Selection, by: str) -> pd.DataFrame:
    """The two summaries side by side, with the pooled ratios as `ksr` and `esr`."""
    summary = selection.summary(by, *PAIR).set_index(list(dict.fromkeys([by, "condition"])))
    figures = ["pooled", "mean_of_participants", "segments"]
    sides = [
        summary.loc[summary["measure"] == name, figures]
        .add_prefix(f"{name}_")
        .rename(columns={f"{name}_pooled": name})
        for name in PAIR
    ]
    return pd.concat(sides, axis="columns").reset_index()


def _table(selection: Selection, paired: pd.DataFrame, by: str) -> Component:
    columns = text_columns(by, "condition")
    uneven = not paired["ksr_segments"].equals(paired["esr_segments"])
    for name in PAIR:
        label, digits = ENTRIES[name].label, unit_of(name).digits
        columns.append(Column(name, label, Unit("pooled ratio", digits)))
        if by != "participant":
            mean = Unit("mean of participants", digits)
            columns.append(Column(f"{name}_mean_of_participants", label, mean))
        if uneven:
            columns.append(Column(f"{name}_segments", label, Unit("segments")))
    return Table(f"ksr-esr-by-{by}", paired, columns, selection.look(), [by, "condition"])

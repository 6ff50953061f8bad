"""A choice of measures, and the chosen one by condition, participant and document."""

from collections.abc import Sequence

import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...analysis import ENTRIES
from ..blocks import Blocks, beside, definitions, graph, picker, remark, sheet
from ..figures import measures as figures
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import COUNT, Unit, pooled_label, summary_unit_of
from .absence import no_segments, no_values

TIME = (
    "fdur_per_source_word_ms",
    "fdur_ms",
    "tdur_ms",
    "kdur_ms",
    "pauses_with_ends",
    "pauses_between_edits",
    "pause_to_word_ratio_with_ends",
    "pause_ratio_with_ends",
    "waiting_ms",
)
QUALITY = ("ter", "hter")

_CAUTIONS = {
    "pauses_between_edits": (
        "Compare conditions on the pauses with opening and closing gaps: a post-editor does much "
        "of the work before the first edit and after the last."
    ),
}


def draw_time(selection: Selection) -> Blocks:
    return draw_measures(selection, TIME)


def draw_quality(selection: Selection) -> Blocks:
    return draw_measures(selection, QUALITY)


def draw_measures(selection: Selection, measures: Sequence[str]) -> Blocks:
    if selection.counted.empty:
        return [no_segments(selection)]
    measure = selection.view.show
    if measure not in measures:
        measure = next(filter(selection.has, measures), measures[0])
    labels = {name: ENTRIES[name].label for name in measures}
    return [picker(selection.view, labels, measure), *measure_sheets(selection, measure)]


def measure_sheets(selection: Selection, measure: str) -> Blocks:
    blocks = [definitions([measure], selection.results.settings)]
    if measure in _CAUTIONS:
        blocks.append(remark(_CAUTIONS[measure]))
    if not selection.has(measure):
        return [*blocks, no_values(measure)]
    blocks.append(sheet("By condition", beside(*condition_figure(selection, measure))))
    look = selection.look(measure)
    for by in ("participant", "document"):
        summary = selection.summary(by, measure)
        figure = figures.by_name(summary, by, measure, look)
        drawn = graph(figure, f"{measure}-by-{by}", look.simulated)
        blocks.append(sheet(f"By {by}", beside(drawn, _table(selection, summary, by, measure))))
    return blocks


def condition_figure(selection: Selection, measure: str, *, brief: bool = False) -> Blocks:
    """The figure by condition, and its numbers."""
    look = selection.look(measure)
    conditions, people = (selection.summary(by, measure) for by in ("condition", "participant"))
    figure = figures.by_condition(conditions, people, measure, look)
    return [
        graph(figure, f"{measure}-by-condition", look.simulated),
        _table(selection, conditions, "condition", measure, brief=brief),
    ]


def _table(
    selection: Selection, summary: pd.DataFrame, by: str, measure: str, *, brief: bool = False
) -> Component:
    unit = summary_unit_of(measure)
    bare = Unit("", unit.digits, unit.divisor)
    columns = [
        *text_columns(by, "condition"),
        summary_column("pooled", bare, pooled_label(measure)),
    ]
    if by != "participant":
        columns.append(summary_column("mean_of_participants", bare))
    if by != "participant" and not brief:
        columns += [
            summary_column("sd_of_participants", bare, "SD"),
            summary_column("participants"),
        ]
    if not brief:
        columns.append(summary_column("segments"))
    table = Table(
        f"{measure}-by-{by}", summary, columns, selection.look(measure), [by, "condition"]
    )
    return table if brief else html.Div([table, remark(f"In {unit.name}.")])


def summary_column(name: str, unit: Unit = COUNT, label: str = "") -> Column:
    return Column(name, label or ENTRIES[name].label, unit, ENTRIES[name].template)

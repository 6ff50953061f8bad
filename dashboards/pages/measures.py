"""A choice of measures, and the chosen one by condition, participant and document."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...analysis import ENTRIES
from ...analysis.measures import wording
from ..blocks import Blocks, beside, definitions, graph, nothing, picker, remark, sheet
from ..components import Menu
from ..figures import measures as figures
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import COUNT, Unit, pooled_label, summary_unit_of
from .absence import no_segments

_CAUTIONS = {
    "pauses_between_edits": (
        "Compare conditions on the pauses with opening and closing gaps: a post-editor does much "
        "of the work before the first edit and after the last."
    ),
}


class Topic(NamedTuple):
    """A part of a page that is more than one measure."""

    label: str
    draw: Callable[[Selection], Blocks]
    needs: tuple[str, ...]
    """The measures without which there is nothing to show."""


def draw_choice(
    selection: Selection, main: Sequence[str], topics: Mapping[str, Topic], more: Sequence[str]
) -> Blocks:
    """`main` names measures and topics in order. Only what the data can tell is offered."""
    if selection.counted.empty:
        return [no_segments(selection)]
    view = selection.view
    labels = {
        name: topics[name].label if name in topics else ENTRIES[name].label
        for name in main
        if all(map(selection.has, topics[name].needs if name in topics else [name]))
    }
    others = [name for name in more if selection.has(name)]
    if not labels and not others:
        return [nothing("There is nothing to show here", "These logs cannot tell such figures.")]
    chosen = view.show if view.show in (*labels, *others) else [*labels, *others][0]
    menu = Menu(
        "More measures",
        [view.link(), *(view.link(show=name) for name in others)],
        ["More measures…", *(ENTRIES[name].label for name in others)],
        others.index(chosen) + 1 if chosen in others else 0,
    )
    drawn = topics[chosen].draw(selection) if chosen in topics else _sheets(selection, chosen)
    if (selection.counted["word_unit"] == "character").any():
        drawn = [*drawn, remark("In a language written without spaces, a word is a character.")]
    return [picker(view, labels, chosen, menu if others else None), *drawn]


def _sheets(selection: Selection, measure: str) -> Blocks:
    entry = ENTRIES[measure]
    times = [
        name for name in (*entry.numerator, *entry.denominator) if name in ("fdur_ms", "tdur_ms")
    ]
    blocks = [definitions([measure, *times], selection.settings)]
    if measure in _CAUTIONS:
        blocks.append(remark(_CAUTIONS[measure]))
    if measure in wording.POOLED or measure in ("ter", "hter"):
        signed = wording.signatures(selection.counted, measure)
        blocks += map(remark, "Signature: " + signed["signature"])
    blocks.append(sheet("By condition", beside(*condition_figure(selection, measure))))
    look = selection.look(measure)
    for by in ("participant", "document"):
        if (selection.segments[by] == "").all():
            continue
        summary = selection.summary(by, measure)
        figure = figures.by_name(summary, by, measure, look)
        drawn = graph(figure, f"{measure}-by-{by}", summary, look.simulated)
        blocks.append(sheet(f"By {by}", beside(drawn, _table(selection, summary, by, measure))))
    return blocks


def condition_figure(selection: Selection, measure: str, among: Sequence[str] = ()) -> Blocks:
    """The figure by condition, and its numbers: briefly if `among` others, all summed at once."""
    look, brief = selection.look(measure), bool(among)
    summaries = (selection.summary(by, *among or [measure]) for by in ("condition", "participant"))
    conditions, people = (each[each["measure"] == measure] for each in summaries)
    figure = figures.by_condition(conditions, people, measure, look)
    drawn = pd.concat([conditions, people])[people.columns]
    return [
        graph(figure, f"{measure}-by-condition", drawn, look.simulated),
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
    if by == "condition" and not brief:
        columns += [
            summary_column("sd_of_participants", bare, "SD"),
            summary_column("participants"),
        ]
    if not brief:
        columns.append(summary_column("segments"))
    table = Table(
        f"{measure}-by-{by}", summary, columns, selection.look(measure), [by, "condition"]
    )
    return table if brief else html.Div([table, remark(f"Unit: {unit.name}.")])


def summary_column(name: str, unit: Unit = COUNT, label: str = "") -> Column:
    return Column(name, label or ENTRIES[name].label, unit, ENTRIES[name].template)

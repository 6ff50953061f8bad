"""Effort: keys against those of the ideal typist, against speed, and what suggestions gave."""

import pandas as pd
from dash import dcc
from dash.development.base_component import Component

from ...analysis import ENTRIES
from ...analysis.differences import differences
from ...analysis.emulation.run import PENDING
from ..blocks import Blocks, beside, definitions, graph, nothing, remark, sheet
from ..figures.clouds import SEGMENT, Axis, against
from ..figures.ideal_typist import ksr_against_esr
from ..figures.shares import shares
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import COUNT, PERCENT, Unit, unit_of
from .absence import esr_remarks
from .measures import Topic, draw_choice

PAIR = ("ksr", "esr")
TRADE = ("ksr", "characters_per_second")
FATES = {
    "suggestions_right": "Right",
    "suggestions_accepted": "Accepted",
    "suggestions_typed_anyway": "Right, but typed anyway",
    "suggestions_removed": "Accepted, later removed",
}
CYCLES = {
    "cycles_chosen": "With an option",
    "cycles_typed": "With typed words",
    "cycles_kept": "With a phrase kept",
    "cycles_suggested_pick": "At the suggested phrase",
    "cycles_suggested_option": "With the first option",
}
ORIGINS = {
    "final_from_mt": "MT",
    "final_from_accepted": "Accepted",
    "final_from_typed": "Typed",
    "final_from_pasted": "Pasted",
    "final_from_other": "Other",
}
FROM_AIDS = {"terms": "Terms", "look_up": "Looked up", "assistant": "Assistant"}
# The emulated KSR is not among them, since these are compared between conditions.
MORE = (
    *("keystrokes", "insertions", "deletions", "insertions_accepted", "mouse_actions"),
    *("actions_per_character", "acceptance_rate", "time_to_accept_ms"),
    *("picks", "cycles", "retranslated_per_cycle"),
)


def draw(selection: Selection) -> Blocks:
    topics = {
        "esr": Topic("KSR against emulated KSR", _against_ideal, ("ksr",)),
        "speed": Topic("Speed against KSR", _speed, TRADE),
        "suggestions": Topic("Suggestions", _suggestions, ("acceptance_rate",)),
        "revising": Topic("Pick and revise", _cycles, ("cycles",)),
        "origin": Topic("Origin of the text", _origin, ("final_from_typed",)),
    }
    if not selection.has("esr") and (selection.counted["esr_note"] != PENDING).all():
        return draw_choice(selection, ["ksr", *list(topics)[1:]], topics, MORE) + esr_remarks(
            selection
        )
    return draw_choice(selection, [*topics, "ksr"], topics, MORE)


def _speed(selection: Selection) -> Blocks:
    baseline, look = next(iter(selection.plan.conditions(selection.counted)), ""), selection.look()
    table = differences(selection.segments, TRADE, baseline)
    if table.empty:
        return [nothing("There is no change to show", "Nobody has figures in two conditions.")]
    table = selection.in_order(table, "participant")
    x, y = (Axis(name, f"Change in {ENTRIES[name].label}", Unit(digits=3)) for name in TRADE)
    y = y._replace(label="Change in characters a second")
    figure = against(table, x, y, ["participant"], look, zeros="xy")
    columns = [*text_columns("participant", "condition"), *(Column(*axis) for axis in (x, y))]
    numbers = Table("changes", table, columns, look, ["participant", "condition"])
    reading = (
        "Up and to the left is faster and with fewer keys. These are plain differences: they do "
        "not allow for which text each participant had in which condition."
    )
    drawn = beside(graph(figure, "speed-against-ksr", table, look.simulated), numbers)
    return [
        definitions(TRADE, selection.settings),
        sheet(f"Each participant's change from {baseline}", drawn, remark(reading)),
    ]


def _suggestions(selection: Selection) -> Blocks:
    drawn = parts_of(
        selection, "suggestions", FATES, "suggestions_shown", "Share of the suggestions shown"
    )
    explained = definitions(["suggestions_shown", *FATES], selection.settings)
    return [sheet("What became of the suggestions", drawn), explained]


def _cycles(selection: Selection) -> Blocks:
    drawn = parts_of(selection, "cycles", CYCLES, "cycles", "Share of the cycles")
    explained = definitions(["cycles", *CYCLES], selection.settings)
    return [sheet("How phrases were picked and revised", drawn), explained]


def _origin(selection: Selection) -> Blocks:
    labels = ORIGINS | {
        f"final_from_{aid}": label for aid, label in FROM_AIDS.items() if selection.has(f"{aid}_ms")
    }
    drawn = parts_of(selection, "origin", labels, "", "Share of the final text's characters")
    return [
        sheet("Where the final text came from", drawn),
        definitions(labels, selection.settings),
    ]


def parts_of(
    selection: Selection,
    name: str,
    labels: dict[str, str],
    whole: str,
    title: str,
    unit: Unit = COUNT,
) -> Component:
    """The totals of some measures, as shares of the `whole` or else of their sum."""
    summary = selection.summary("condition", *labels, *filter(None, [whole]))
    of_whole = summary["measure"] == whole if whole else summary["measure"].isin(labels)
    wholes = summary["total"].where(of_whole).groupby(summary["condition"]).transform("sum")
    parts = summary[["condition", "measure", "total"]].assign(
        label=summary["measure"].map(labels), of=wholes, share=summary["total"] / wholes
    )
    parts = parts[wholes > 0].dropna()
    if parts.empty:
        return remark("There is none in these segments.")
    look = selection.look()
    columns = [
        *text_columns("condition"),
        Column("label", ""),
        Column("total", "Count" if unit == COUNT else "Time", unit),
        Column("of", "Of", unit),
        Column("share", "Share", PERCENT),
    ]
    figure = shares(
        parts.assign(total=parts["total"] / unit.divisor), title, look, stacked=not whole
    )
    table = Table(
        name, parts if whole else parts[parts["total"] > 0], columns, look, ["condition", "measure"]
    )
    return beside(graph(figure, name, parts, look.simulated), table)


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
        list(SEGMENT),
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
    drawn = points[[*names, "condition", *PAIR]]
    if drawn.dropna(subset=list(PAIR)).empty:
        return beside(remark("There is nothing to draw without both figures."), table)
    look = selection.look()
    figure = ksr_against_esr(drawn, names, look)
    return beside(graph(figure, f"ksr-esr-by-{names[-1]}", drawn, look.simulated), table)


def _paired(selection: Selection, by: str) -> pd.DataFrame:
    """The two summaries side by side, with the pooled ratios as `ksr` and `esr`."""
    summary, columns = selection.summary(by, *PAIR), {}
    for name in PAIR:
        own = summary[summary["measure"] == name]
        columns |= {key: own[key].array for key in (by, "condition")} | {name: own["pooled"].array}
        columns |= {f"{name}_{key}": own[key].array for key in ("mean_of_participants", "segments")}
    return pd.DataFrame(columns)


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

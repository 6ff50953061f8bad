"""What is left out and why, and the controls for rules and thresholds."""

from collections import Counter

import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...analysis import ENTRIES, FLAGS, describe
from ...analysis.rules import Rule
from ..blocks import Blocks, remark, sheet
from ..components import Form, Menu
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import COUNT
from .absence import no_rows

THRESHOLD_LABELS = {
    "pause_ms": "Pauses above",
    "kdur_ms": "Kdur counts gaps up to",
    "fdur_ms": "Fdur drops gaps from",
}
BOUNDED = (
    *("fdur_ms", "fdur_per_source_word_ms", "tdur_ms", "kdur_ms", "keystrokes", "ksr"),
    *("ter", "hter", "source_words", "position"),
)
_REMOVED = [
    *text_columns("rule", "reason"),
    Column("matched", "Segments that meet it", COUNT),
    Column("removed", "Removed by it", COUNT),
    Column("remaining", "Remaining", COUNT),
    Column("participants_removed", "Participants removed", COUNT),
]


def draw(selection: Selection) -> Blocks:
    if selection.snapshot.results.segments.empty:
        return [no_rows(selection, "There is nothing to leave out yet")]
    removed = selection.results.exclusions
    removed = removed[(removed["matched"] > 0) | ~removed["rule"].isin(FLAGS)]
    table = Table("exclusions", removed, _REMOVED, selection.look(), ["rule"])
    return [
        sheet("What is left out", table if len(removed) else remark("Every segment counts.")),
        _rules(selection),
        flags_sheet(selection),
        thresholds_sheet(selection),
    ]


def _rules(selection: Selection) -> Component:
    view, menus = selection.view, []
    for column in ("participant", "document"):
        names = [name for name in selection.counted[column].unique() if name]
        links = [view.link_excluding(Rule(column=column, values=(name,))) for name in names]
        label = f"Leave out a {column}"
        menus += [Menu(label, [view.link(), *links], [f"{label}…", *names], 0)] * bool(names)
    measures = {
        name: f"{ENTRIES[name].label} ({ENTRIES[name].unit})"
        for name in BOUNDED
        if selection.has(name)
    }
    fields = [
        {"name": "column", "label": "Segments whose", "options": measures},
        {"name": "below", "label": "is below"},
        {"name": "above", "label": "or above"},
        {"name": "deviations", "label": "or this many SD from the mean"},
    ]
    return sheet(
        "Add a rule",
        html.Div(menus, className="chooser"),
        Form(fields, "Leave out", adds="exclude") if measures else None,
        remark("A single segment can be left out from its replay. Rules hold on every page."),
    )


def flags_sheet(selection: Selection) -> Component:
    raised = Counter(
        name for flags in selection.segments["flags"].tolist() for name in flags.split()
    )
    rows = []
    for name in (name for name in FLAGS if raised[name]):
        rule = Rule(column="flags", values=(name,))
        kept = not FLAGS[name].excludes and rule not in selection.settings.exclude
        rows.append(
            {
                "flag": name,
                "meaning": describe(name, selection.settings),
                "segments": raised[name],
                "effect": "kept" if kept else "left out",
                "rule": ("Leave out", selection.view.link_excluding(rule)) if kept else None,
            }
        )
    if not rows:
        return sheet("Flags", remark("No segment is flagged."))
    columns = [
        *text_columns("flag", "meaning"),
        Column("segments", "Segments", COUNT),
        *text_columns("effect"),
        Column("rule", "", kind="link"),
    ]
    return sheet("Flags", Table("flags", pd.DataFrame(rows), columns, selection.look(), ["flag"]))


def thresholds_sheet(selection: Selection) -> Component:
    fields = [
        {"name": name, "label": f"{label} (ms)", "value": getattr(selection.settings, name)}
        for name, label in THRESHOLD_LABELS.items()
    ]
    return sheet("Thresholds", Form(fields, "Use on every page"))

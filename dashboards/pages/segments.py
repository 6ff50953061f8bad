"""The table of segments, with every measure."""

import math

import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...analysis import ENTRIES, describe
from ...analysis.measures.table import MEASURES
from ..blocks import Blocks, definitions, link, remark
from ..selection import Selection
from ..tables import Column, Table
from ..units import COUNT, counted, unit_of
from .absence import esr_remarks, no_rows

ROWS = 50
KEYS = ("participant", "condition", "document", "segment")
FIRST = (
    *KEYS,
    *("tdur_ms", "fdur_ms", "kdur_ms", "pauses_with_ends", "insertions", "deletions"),
    *("keystrokes", "ksr", "esr", "ter", "hter", "hter_label", "flags", "excluded"),
    *("source", "mt", "final_text"),
)
_MEASURES = [entry.name for entry in MEASURES]
_LABELS = {"hter_label": "HTER is called", "esr_note": "Why no emulated KSR"}


def draw(selection: Selection) -> Blocks:
    segments, view = selection.segments, selection.view
    if segments.empty:
        return [no_rows(selection, "No segment has been translated yet")]
    if (by := view.show.removeprefix("-")) in segments:
        segments = segments.sort_values(by, ascending=by == view.show, kind="stable")
    sheets = math.ceil(len(segments) / ROWS)
    number = min(max(int(view.sheet), 1), sheets) if view.sheet.isdecimal() else 1
    rows = segments.iloc[(number - 1) * ROWS : number * ROWS]
    columns = [_column(selection, rows[name]) for name in dict.fromkeys([*FIRST, *segments])]
    table = Table("segments", rows, columns, selection.look(), [*KEYS, "session", "excluded"])
    explained = [html.Summary("Definitions"), definitions(_MEASURES, selection.results.settings)]
    return [
        *esr_remarks(selection),
        html.Section([_pager(selection, number, sheets), table], className="sheet segments"),
        html.Details(explained, className="sheet"),
    ]


def _column(selection: Selection, cells: pd.Series) -> Column:
    name, view = str(cells.name), selection.view
    unit = COUNT if cells.dtype.kind in "if" else None
    ours = name in ENTRIES
    return Column(
        name,
        _LABELS.get(name) or (ENTRIES[name].label if ours else name),
        unit_of(name) if name in _MEASURES else unit,
        help=describe(name, selection.results.settings) if ours else "",
        link=view.link(show=f"-{name}" if view.show == name else name, sheet=""),
        sorted={name: "ascending", f"-{name}": "descending"}.get(view.show, ""),
    )


def _pager(selection: Selection, number: int, sheets: int) -> Component:
    total = len(selection.segments)
    shown = f"{(number - 1) * ROWS + 1:,} to {min(number * ROWS, total):,} of " * (sheets > 1)
    links = [
        link(label, selection.view.link(sheet=str(target)), current=False)
        for label, target in (("Previous", number - 1), ("Next", number + 1))
        if 1 <= target <= sheets
    ]
    text = f"{shown}{counted(total, 'segment')}. Click a heading to sort. A dash means not known."
    return html.Nav([remark(text), *links], className="picker")

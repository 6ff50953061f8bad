"""The table of segments, with every measure."""

import math

import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...analysis import ENTRIES, describe
from ...analysis.measures.table import MEASURES
from ..blocks import Blocks, definitions, link, remark
from ..figures.style import points
from ..selection import Selection
from ..tables import REPLAY, Column, Table
from ..units import COUNT, counted, unit_of
from .absence import esr_remarks, no_rows

ROWS = 50
KEYS = ("participant", "condition", "document", "segment")
FIRST = (
    *KEYS,
    *("tdur_ms", "fdur_ms", "kdur_ms", "pauses_with_ends", "insertions", "deletions"),
    *("keystrokes", "ksr", "esr", "ter", "hter", "hter_label", "flags", "excluded_by"),
    *("source", "mt", "final_text"),
)
_ALWAYS = (*KEYS, "tdur_ms")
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
    # Only what these data can tell, so that sorting or turning the page moves no column.
    names = dict.fromkeys([*FIRST, *(segments.columns if view.columns else ())])
    known = [name for name in names if name in _ALWAYS or _tells(segments[name])]
    columns = [_column(selection, rows[name]) for name in known]
    columns.insert(len(KEYS), REPLAY)
    rows = rows.copy().assign(point=points(rows, "session", "segment"))
    table = Table("segments", rows, columns, selection.look(), [*KEYS, "session", "excluded"])
    measures = [name for name in known if name in _MEASURES]
    explained = [html.Summary("Definitions"), definitions(measures, selection.settings)]
    return [
        *esr_remarks(selection),
        html.Section([_pager(selection, number, sheets), table], className="sheet segments"),
        html.Details(explained, className="sheet"),
    ]


def _tells(cells: pd.Series) -> bool:
    return bool((cells.notna() if cells.dtype.kind in "ifb" else cells != "").any())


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
        link(label, selection.view.link(sheet=str(target)))
        for label, target in (("Previous", number - 1), ("Next", number + 1))
        if 1 <= target <= sheets
    ]
    wide = selection.view.columns
    links.insert(
        0,
        link("All columns", selection.view.link(columns="" if wide else "all"), current=bool(wide)),
    )
    text = f"{shown}{counted(total, 'segment')}. Click a heading to sort. A dash means not known."
    return html.Nav([remark(text), *links], className="picker")

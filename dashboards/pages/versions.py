"""Every participant's version of one source segment, with the edits marked."""

from typing import Any

import pandas as pd
from dash import html

from ...analysis.quality import edit_path
from ..blocks import Blocks, link, nothing, remark, sheet, stepper
from ..figures.style import points
from ..marking import Run, marked
from ..selection import Selection
from ..tables import REPLAY, Column, Table, measure_column, text_columns

BASES = {"mt": "MT", "reference": "reference"}
_MEASURES = {"mt": "hter", "reference": "ter"}


def draw(selection: Selection) -> Blocks:
    view = selection.view
    written = selection.segments[(selection.segments[["final_text", "item"]] != "").all(axis=1)]
    if written.empty:
        return [nothing("There are no versions to compare", "These logs have no final texts.")]
    items = written.sort_values(["document", "segment"]).drop_duplicates("item")
    names = items["item"].tolist()
    place = names.index(view.item) if view.item in names else 0
    rows = selection.in_order(written[written["item"] == names[place]], "condition")
    bases = [name for name in BASES if (rows[name] != "").any()]
    base = view.against if view.against in bases else next(iter(bases), "")

    labels = [
        f"{document} {number}{': ' * bool(source)}{source[:70]}{'…' * (len(source) > 70)}"
        for document, number, source in items[["document", "segment", "source"]].to_numpy()
    ]
    menu = stepper("Segment", [view.link(item=name) for name in names], labels, place)
    switch = [
        link(f"Against the {BASES[name]}", view.link(against=name), current=name == base)
        for name in bases
    ]
    given = [
        entry
        for name, label in {"source": "Source", "mt": "MT", "reference": "Reference"}.items()
        for entry in _given(rows[rows[name] != ""], name, label)
    ]
    rows = rows.assign(
        version=pd.Series([_version(row, base) for row in rows.to_dict("records")], rows.index),
        point=points(rows, "session", "segment"),
    )
    columns = [
        *text_columns("participant", "condition"),
        Column("version", "Version", kind="marked"),
        *(measure_column(_MEASURES[name], selection.results.settings) for name in bases),
        REPLAY,
    ]
    table = Table("versions", rows, columns, selection.look(), ["session", "excluded"])
    return [
        html.Nav(
            [menu, html.Nav(switch, className="switch") if len(switch) > 1 else None],
            className="chooser",
        ),
        sheet(
            "Versions", html.Dl(given, className="given"), table, _key(base), className="sheet tall"
        ),
    ]


def _given(rows: pd.DataFrame, column: str, label: str) -> Blocks:
    """Where conditions had different texts, such as two engines' MT, each names its own."""
    texts = rows.groupby(column, sort=False)["condition"].unique()
    return [
        html.Div(
            [html.Dt(label + f" in {', '.join(had)}" * (len(texts) > 1)), html.Dd(text, dir="auto")]
        )
        for text, had in zip(texts.index, texts, strict=True)
    ]


def _version(segment: dict[Any, Any], base: str) -> list[Run]:
    final, language = segment["final_text"], segment["target_language"] or None
    if not base or not segment[base].strip() or not final.strip():
        return [(final, "")]
    if base == "mt":
        return marked(edit_path(segment["mt"], final, language), final_is_hypothesis=False)
    return marked(edit_path(final, segment["reference"], language), final_is_hypothesis=True)


def _key(base: str) -> Any:
    return base and remark(
        [
            "The edits that TER counts, which ignores case: ",
            html.Span(f"not in the {BASES[base]}", className="added"),
            ", ",
            html.Span(f"only in the {BASES[base]}", className="removed"),
            ", ",
            html.Span("moved", className="moved"),
            ".",
        ]
    )

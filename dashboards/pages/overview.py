"""Who has taken part, the headline figures, and what the flags removed."""

import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...analysis import ENTRIES, FLAGS, describe
from ..blocks import Blocks, data, definitions, remark, sheet
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import COUNT, counted, unit_of
from .absence import no_rows, no_segments
from .measures import condition_figure

HEADLINES = ("fdur_per_source_word_ms", "ksr", "ter", "hter")


def draw(selection: Selection) -> Blocks:
    if selection.participants.empty:
        return [_tiles(selection), no_rows(selection, "Nobody has taken part yet")]
    measures = list(filter(selection.has, HEADLINES))[:3]
    cards = [_headline(selection, measure) for measure in measures]
    return [
        _tiles(selection),
        html.Div(cards, className="cards") if cards else no_segments(selection),
        html.Div([_participants(selection), _flags(selection)], className="cards"),
    ]


def _tiles(selection: Selection) -> Component:
    statuses = selection.participants["status"].value_counts()
    counts = {
        "finished": statuses.get("finished", 0),
        "under way": statuses.get("started", 0),
        "dropped out": statuses.get("dropped", 0),
    }
    if not selection.view.filters:
        everyone = selection.results.participant_counts.groupby("status")["participants"].sum()
        counts |= {"withdrew": everyone.get("withdrawn", 0), "invited": everyone.get("invited", 0)}
    counts |= {
        "segments counted": len(selection.counted),
        "segments left out": len(selection.segments) - len(selection.counted),
    }
    tiles = [
        html.Li(
            [html.B(f"{count:,}", **data(count=label)), label], className="" if count else "none"
        )
        for label, count in counts.items()
    ]
    return html.Ul(tiles, className="tiles")


def _headline(selection: Selection, measure: str) -> Component:
    return sheet(
        ENTRIES[measure].label,
        *condition_figure(selection, measure, brief=True),
        definitions([measure], selection.results.settings),
    )


def _participants(selection: Selection) -> Component:
    people = selection.participants
    sessions = selection.sessions.groupby("participant")
    done = sessions[["segments", "excluded_segments"]].sum()
    done = done.reindex(people["participant"], fill_value=0)
    order = {name: " → ".join(each["condition"]) for name, each in sessions}
    table = people.join(done, on="participant")
    table["conditions"] = [order.get(name, "") for name in people["participant"]]
    groups = ["group"] if (people["group"] != "").any() else []
    columns = [
        *text_columns("participant", *groups, "status", "conditions"),
        Column("segments", "Segments", COUNT),
        Column("excluded_segments", "Left out", COUNT),
    ]
    if people["missing_events"].any():
        columns.append(Column("missing_events", "Missing events", COUNT))
    drawn = Table("participants", table, columns, selection.look(), ["participant"])
    return sheet("Who has taken part", drawn)


def _flags(selection: Selection) -> Component:
    segments, settings = selection.segments, selection.results.settings
    raised = segments["flags"].str.split().explode().dropna()
    rows = [
        {
            "flag": name,
            "meaning": describe(name, settings),
            "segments": int((raised == name).sum()),
            "effect": "left out" if flag.excludes else "kept",
        }
        for name, flag in FLAGS.items()
        if (raised == name).any()
    ]
    if not rows:
        return sheet("Flags", remark("No segment is flagged, and none is left out."))
    columns = [*text_columns("flag", "meaning", "effect"), Column("segments", "Segments", COUNT)]
    table = Table("flags", pd.DataFrame(rows), columns, selection.look(), ["flag"])
    return sheet("Flags", table, *_removed(selection))


def _removed(selection: Selection) -> Blocks:
    left_out = selection.segments[selection.segments["excluded"]]
    if left_out.empty:
        return [remark("These flags leave no segment out.")]
    conditions = left_out.groupby("condition", as_index=False)
    removed = conditions.agg(segments=("segment", "size"))
    removed["tdur_ms"] = conditions["tdur_ms"].sum(min_count=1)["tdur_ms"]
    columns = [
        *text_columns("condition"),
        Column("segments", "Segments left out", COUNT),
        Column("tdur_ms", "Their Tdur", unit_of("tdur_ms")),
    ]
    total = counted(len(selection.segments), "segment")
    rows = selection.in_order(removed, "condition")
    return [
        remark(f"Left out of every figure: {len(left_out):,} of {total}."),
        Table("left-out", rows, columns, selection.look(), ["condition"]),
    ]

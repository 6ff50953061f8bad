"""The design, who has taken part, and the main effects."""

from collections.abc import Iterable
from itertools import groupby

import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...analysis import ENTRIES
from ..blocks import Blocks, cards, data, definitions, graph, remark, sheet, tiles
from ..figures.effects import forest
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import COUNT, counted
from . import review
from .absence import no_rows, no_segments, when_fitted
from .measures import condition_figure
from .monitor import STATUSES

HEADLINES = ("fdur_per_source_word_ms", "ksr", "ter", "hter", "tdur_ms", "kdur_ms", "insertions")
MAIN = ("kdur_ms", "ksr", "ter")
"""The exploratory outcomes that stand beside the primary one."""


def draw(selection: Selection) -> Blocks:
    if selection.plan.only_reviews:
        return [_tiles(selection), *review.draw(selection)]
    head = [_tiles(selection), *_design(selection), *map(remark, selection.results.notes)]
    if selection.participants.empty:
        return [*head, no_rows(selection, "Nobody has taken part")]
    if selection.counted.empty:
        return [*head, no_segments(selection), _participants(selection)]
    measures = list(filter(selection.has, HEADLINES))[:3]
    return [
        *head,
        *when_fitted(selection, "overview", lambda: _effects(selection)),
        cards(*(_headline(selection, measure, measures) for measure in measures)),
        _participants(selection),
    ]


def _tiles(selection: Selection) -> Component:
    counts = {"participants": len(selection.participants)}
    if roster := selection.dataset.roster:
        people, reviewers = selection.participants, list(roster.protocol.reviewer_groups)
        statuses = people.loc[~people["group"].isin(reviewers), "status"].tolist()
        if not selection.view.filters:
            statuses = [each.status for each in roster.people if each.group not in reviewers]
        counts = {label: statuses.count(status) for status, label in STATUSES.items()}
    if selection.plan.only_reviews:
        return tiles(counts)
    left_out = len(selection.segments) - len(selection.counted)
    return tiles(counts | {"segments counted": len(selection.counted), "left out": left_out})


def _design(selection: Selection) -> Blocks:
    sessions = selection.snapshot.results.sessions
    documents, text = set(sessions["document"]) - {""}, ""
    if roster := selection.dataset.roster:
        protocol = roster.protocol
        documents = documents or protocol.documents
        text = f"Languages: {protocol.source} → {', '.join(protocol.targets)}. "
        text += f"{protocol.design.capitalize()} participants, "
    text += f"on {counted(len(documents), 'document')}. " if documents else ""
    conditions = [
        html.Span(
            [html.I(style={"background": mark.colour}), html.Bdi(name)], className="condition"
        )
        for name, mark in selection.marks.items()
        if name
    ]
    about = f"{text[:1].upper()}{text[1:]}{'Conditions:' * bool(conditions)}"
    return [html.P([about, *conditions], className="design")] if about else []


def _effects(selection: Selection) -> Blocks:
    findings = selection.findings
    outcomes = dict.fromkeys(
        [findings.primary, *findings.plan.options.outcomes, *filter(selection.has, MAIN)]
    )
    primary = findings.compare(findings.primary)
    compared = [each for each in map(findings.compare, outcomes) if not each.reason]
    # Logs without times may still tell something else.
    compared = compared or [each for each in findings.comparisons if not each.reason]
    if not compared:
        return [sheet("Effects", remark(f"No conditions can be compared. {primary.reason}"))]
    effects = pd.concat([each.effects for each in compared])
    worded = {*primary.effects["sentence"], *findings.exploratory_sentences}
    sentences = [
        html.Li(row["sentence"], className=row["role"], **data(outcome=row["outcome"]))
        for row in effects.to_dict("records")
        if row["sentence"] in worded
    ]
    look = selection.look()
    drawn = graph(forest(effects, look), "effects", effects, look.simulated)
    shown = [drawn] * bool((effects["ratio"] > 0).any())
    hint = f"{primary.label} is the primary outcome; the rest are exploratory. See Models for more."
    if primary.reason:
        hint = f"{primary.effects['sentence'][0]} The other outcomes are exploratory."
    named = [each.outcome for each in compared if each.outcome in ENTRIES]
    explained = html.Details([html.Summary("Definitions"), definitions(named, selection.settings)])
    body = html.Div([*shown, html.Ul(sentences, className="sentences")], className="beside effects")
    caveats = compared[0].crossing.caveats() if effects["p"].notna().any() else []
    return [sheet("Effects", body, *map(remark, [*caveats, hint]), explained)]


def _headline(selection: Selection, measure: str, among: list[str]) -> Component:
    return sheet(
        ENTRIES[measure].label,
        *condition_figure(selection, measure, among),
        definitions([measure], selection.results.settings),
    )


def _participants(selection: Selection) -> Component:
    people = selection.participants
    sessions = selection.sessions.groupby("participant")
    done = sessions[["segments", "excluded_segments"]].sum()
    done = done.reindex(people["participant"], fill_value=0)
    conditions = selection.sessions["condition"].to_numpy()
    order = {name: _in_order(conditions[rows]) for name, rows in sessions.indices.items()}
    table = people.join(done, on="participant")
    table["conditions"] = [order.get(name, "") for name in people["participant"]]
    groups = ["group"] if (people["group"] != "").any() else []
    columns = [
        *text_columns(
            "participant", *groups, *["status"] * bool(selection.dataset.roster), "conditions"
        ),
        Column("segments", "Segments", COUNT),
        Column("excluded_segments", "Left out", COUNT),
    ]
    if people["missing_events"].any():
        columns.append(Column("missing_events", "Missing events", COUNT))
    drawn = Table("participants", table, columns, selection.look(), ["participant"])
    return sheet("Who has taken part", drawn)


def _in_order(conditions: Iterable[str]) -> str:
    return ", ".join(name for name, _ in groupby(conditions))

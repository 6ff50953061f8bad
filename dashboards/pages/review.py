"""What reviewers made of the texts: each criterion, their agreement, and how far they are."""

import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...analysis.review.columns import DEFINITIONS
from ...analysis.review.criteria import CRITERIA
from ..blocks import Blocks, beside, graph, nothing, remark, sheet
from ..figures import review as figures
from ..figures.style import Look, marks_for
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import COUNT, P_VALUE, PERCENT, RATIO, Unit
from .absence import when_fitted
lazy from ...analysis.review.findings import ReviewFindings, Topic

MOST_ROWS = 200
"""Of errors and comments. `analyze` writes them all."""


def _column(name: str, label: str, unit: Unit) -> Column:
    return Column(name, label, unit, DEFINITIONS[name][1])


_AGREEMENT = [
    Column("label", "Criterion"),
    Column("aspect", "On"),
    _column("units", "Units", COUNT),
    _column("same", "The same", PERCENT),
    _column("kappa", "Cohen's kappa", RATIO),
    _column("weighted_kappa", "Weighted kappa", RATIO),
    _column("alpha", "Krippendorff's alpha", RATIO),
    Column("level", "Level"),
]


def draw(selection: Selection) -> Blocks:
    return when_fitted(selection, "review", lambda: _sheets(selection))


def _sheets(selection: Selection) -> Blocks:
    found = next(iter(selection.results.reviews.values()), None)
    if found is None:
        remedy = "Start one with “tprlab review”, and this page fills in by itself."
        ours = selection.dataset.roster
        return [nothing("There is no review", remedy if ours else "These logs hold none.")]
    look = Look(marks_for([*selection.marks, *found.all_conditions]), selection.results.simulated)
    blocks = [_criterion(found, topic, look) for topic in found.topics]
    if blocks:
        blocks += [_agreement(found, look), *_remarks(found, look)]
    elif len(found.scores):
        blocks = [nothing("No judgement counts", "Take off a filter or a rule to see more.")]
    else:
        blocks = [nothing("Nothing is judged yet", "This page fills in by itself.")]
    return [*blocks, *_progress(found, look), *map(remark, found.notes)]


def _criterion(found: ReviewFindings, topic: Topic, look: Look) -> Component:
    name, criterion, about = "-".join(topic), topic[1], CRITERIA[topic[1]]
    means, effects, speed, slopes = (
        found.about(topic, table)
        for table in (found.means, found.effects, found.speed, found.slopes)
    )
    categories = found.about(topic, found.categories)

    def drawn(part: str, figure: dict, table: pd.DataFrame) -> Component:
        return graph(figure, f"review-{name}-{part}", table, look.simulated)

    if criterion == "preference":
        shown = [drawn("votes", figures.votes(effects, look), effects)]
    else:
        shown = [drawn("means", figures.means(means, criterion, look), means)]
    if len(effects):
        shown.append(drawn("effects", figures.differences(effects, criterion, look), effects))
    more = []
    if len(categories):
        more.append(drawn("categories", figures.categories(categories, look), categories))
    if len(speed):
        more.append(drawn("speed", figures.against_speed(speed, criterion, look), speed))

    unit = Unit(digits=about.digits)
    figures_of_means = [
        *text_columns("condition"),
        _column("mean", "Mean", unit),
        _column("sd", "SD", unit),
        *[_column("pooled", "Pooled", Unit(about.pooled, about.digits))] * bool(about.pooled),
        *(_column(each, each.capitalize(), COUNT) for each in ("texts", "judgements")),
    ]
    tests = [
        *text_columns("condition", "baseline"),
        _column("difference", "Difference", unit),
        _column("df", "df", Unit(digits=1)),
        _column("p_holm", "Holm's p", P_VALUE),
    ]
    tables = [
        Table(f"review-{part}", rows, columns, look, ["review", "criterion", *keys])
        for part, rows, columns, keys in (
            ("means", means, figures_of_means, ["condition"]),
            ("effects", effects, tests, ["condition", "baseline"]),
        )
        if len(rows)
    ]
    sentences = [html.Li(each) for each in (*effects["sentence"], *slopes["sentence"])]
    fits = effects.loc[effects["formula"] != "", ["formula", "notes"]].drop_duplicates()
    models = [html.P([html.Code(f), f" {notes}"]) for f, notes in fits.to_numpy().tolist()]
    return sheet(
        found.label(topic),
        remark(about.definition),
        html.Ul(sentences, className="sentences"),
        *(beside(*row) for row in (shown, tables, more) if row),
        html.Details([html.Summary("The model"), *models]) if models else None,
    )


def _agreement(found: ReviewFindings, look: Look) -> Component:
    rows = found.agreement[found.agreement["units"] > 0]
    if rows.empty:
        return sheet("Agreement", remark("No text has been judged by two reviewers."))
    rows = rows.assign(label=found.labels(rows))
    table = Table("review-agreement", rows, _AGREEMENT, look, ["review", "criterion", "aspect"])
    return sheet("Agreement", table, remark("1 is full agreement, and 0 what chance would give."))


def _remarks(found: ReviewFindings, look: Look) -> Blocks:
    errors = found.errors[~found.errors["excluded"]].sort_values("penalty", ascending=False)
    comments = found.scores[(found.scores["comment"] != "") & ~found.scores["excluded"]]
    comments = comments.drop_duplicates(["review", "reviewer", "card"])
    blocks = []
    for title, rows, names in (
        ("Marked errors, the gravest first", errors, ["span", "category", "severity"]),
        ("Comments", comments, ["comment"]),
    ):
        columns = text_columns("condition", "text", *names, "reviewer")
        if len(rows):
            table = Table(f"review-{names[0]}s", rows[:MOST_ROWS], columns, look)
            rest = f"The first {MOST_ROWS} of {len(rows):,}. “tprlab analyze” writes them all."
            cut = remark(rest) if len(rows) > MOST_ROWS else None
            blocks.append(sheet(title, table, cut, className="sheet tall"))
    return blocks


def _progress(found: ReviewFindings, look: Look) -> Blocks:
    rows = found.progress[found.progress["dealt"] > 0]
    done = [(int(row["judged"]), int(row["dealt"])) for row in rows.to_dict("records")]
    columns = [*text_columns("reviewer", "review"), Column("done", "Judged", kind="progress")]
    rows = rows.assign(done=pd.Series(done, rows.index, object))
    table = Table("review-progress", rows, columns, look, ["reviewer"])
    return [sheet("Reviewers", table, className="sheet tall")] if done else []

"""The questionnaires: scale scores, then each question as its type is best shown."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...analysis.questionnaires import summaries
from ..blocks import Blocks, beside, data, definitions, graph, picker, remark, sheet
from ..figures import answers as figures
from ..figures.style import Figure
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import COUNT, NUMBER, Unit
from .absence import no_rows, when_fitted
from .measures import summary_column
from .opinions import opinion_sheets

GROUPINGS = {name: f"By {name}" for name in ("condition", "participant", "document")}
SCALES = {"tlx": "Raw NASA-TLX", "sus": "System Usability Scale", "paas": "Paas's mental effort"}

_MEANS = [
    summary_column("pooled", NUMBER, "Pooled mean"),
    summary_column("mean_of_participants", NUMBER),
]
_MIDDLE = [summary_column("median", NUMBER), *_MEANS, summary_column("responses")]
_COUNTS = [
    *text_columns("answer"),
    summary_column("count"),
    summary_column("responses", label="Of"),
    summary_column("percent", Unit(digits=1)),
]


@dataclass(frozen=True)
class Question:
    """The responses to one question or scale, in groups by condition and perhaps more."""

    name: str
    rows: pd.DataFrame
    by: str
    selection: Selection

    def labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        look = self.selection.look()
        pairs = zip(table[self.by], table["condition"], strict=True)
        labels = [
            f"{name} · {look.name(condition)}"
            if name and self.by != "condition"
            else look.name(condition)
            for name, condition in pairs
        ]
        return self.selection.in_order(table.assign(label=labels), self.by)

    def summary(self, summarize: Callable[[pd.DataFrame], pd.DataFrame]) -> pd.DataFrame:
        """The analysis summarises by condition, so each group is handed to it as one."""
        keys = list(dict.fromkeys([self.by, "condition"]))
        groups = self.rows.groupby(keys, sort=False).ngroup()
        names = self.rows[keys].groupby(groups).first()
        table = summarize(self.rows.assign(condition=groups)).rename(columns={"condition": "cell"})
        return self.labelled(table.join(names, on="cell"))

    def graph(self, figure: Figure, table: pd.DataFrame) -> Component:
        return graph(figure, self.name, table, self.selection.results.simulated)

    def table(self, kind: str, rows: pd.DataFrame, columns: list[Column]) -> Component:
        keys = [self.by, "condition", *(["answer"] if "answer" in rows else [])]
        columns = [*text_columns(self.by, "condition"), *columns]
        return Table(f"{kind}-{self.name}", rows, columns, self.selection.look(), keys)

    def responses(self, *columns: Column) -> Component:
        rows = self.rows
        about = [name for name in ("condition", "document") if (rows[name] != "").any()]
        segment = [Column("segment", "Segment", COUNT)] if rows["segment"].notna().any() else []
        shown = [*text_columns("participant", *about), *segment, *columns]
        keys = ["participant", "condition", "document"]
        return Table(f"responses-{self.name}", rows, shown, self.selection.look(), keys)


def draw(selection: Selection) -> Blocks:
    if selection.results.answers.empty:
        return [no_rows(selection, "No questionnaire has been answered")]
    by = selection.view.show if selection.view.show in GROUPINGS else "condition"
    blocks = [picker(selection.view, GROUPINGS, by)]
    for form, answers in selection.results.answers.groupby("form", sort=False):
        blocks.append(html.H2(str(form), dir="auto"))
        scores = selection.results.scores[selection.results.scores["form"] == form]
        for scale, rows in scores.groupby("scale"):
            blocks.append(_scale(Question(f"{form}-{scale}-score", rows, by, selection)))
        for question, asked in answers.groupby("question", sort=False):
            wordings = asked.groupby(["question_text", "type"], sort=False)
            for number, (_, rows) in enumerate(wordings, 1):
                name = f"{form}-{question}" + f"-wording-{number}" * (number > 1)
                blocks.append(_question(Question(name, rows, by, selection)))
    return [*blocks, *when_fitted(selection, "opinions", lambda: opinion_sheets(selection))]


def _scale(question: Question) -> Component:
    scale = str(question.rows["scale"].iloc[0])
    title = SCALES.get(scale, scale)
    content = [definitions(["score"], question.selection.results.settings)]
    if len(scored := question.rows.dropna(subset="score")):
        points = question.labelled(scored.assign(value=scored["score"]))
        content.append(
            beside(
                question.graph(figures.numbers(points, title, question.selection.look()), points),
                question.table("summary", question.summary(summaries.summarize_scores), _MIDDLE),
            )
        )
    return sheet(title, *content, _folded(question.responses(Column("score", "Score", NUMBER))))


def _question(question: Question) -> Component:
    rows = question.rows
    first = rows.iloc[0]
    columns = [] if first["type"] in ("slider", "number") else text_columns("answer")
    if rows["value"].notna().any():
        columns.append(Column("value", "Rank" if first["type"] == "ranking" else "Value", NUMBER))
    statuses = rows["answer_status"]
    content: Blocks = []
    if (statuses == "answered").any():
        content.append(_SUMMARIES[first["type"]](question))
    if unusable := [
        f"{n} {name}" for name, n in statuses.value_counts().items() if name != "answered"
    ]:
        content.append(remark(f"Not counted: {', '.join(unusable)}."))
        columns.append(Column("answer_status", "Status"))
    if first["type"] != "text":
        content.append(_folded(question.responses(*columns)))
    marks = data(form=first["form"], question=first["question"])
    return sheet(first["question_text"], *content, **marks)


def _folded(responses: Component) -> Component:
    return html.Details([html.Summary("Each response"), responses])


def _counts(question: Question) -> pd.DataFrame:
    offered = question.selection.results.choices
    return question.summary(lambda rows: summaries.count_answers(rows, offered))


def _likert(question: Question) -> Component:
    counts = _counts(question)
    tables = [
        question.table("summary", question.summary(summaries.summarize_answers), _MIDDLE),
        html.Details([html.Summary("Counts"), question.table("counts", counts, _COUNTS)]),
    ]
    figure = figures.likert(counts, question.selection.look())
    return beside(question.graph(figure, counts), html.Div(tables))


def _choice(question: Question) -> Component:
    counts = _counts(question)
    figure = figures.choices(counts, question.selection.look())
    return beside(question.graph(figure, counts), question.table("counts", counts, _COUNTS))


def _ranking(question: Question) -> Component:
    ranks = question.summary(summaries.summarize_rankings)
    columns = [*text_columns("answer"), *_MEANS, summary_column("ranked_first")]
    figure = figures.ranking(ranks, question.selection.look())
    return beside(question.graph(figure, ranks), question.table("summary", ranks, columns))


def _number(question: Question) -> Component:
    points = question.labelled(question.rows.dropna(subset="value"))
    summary = question.summary(summaries.summarize_answers)
    figure = figures.numbers(points, "Answer", question.selection.look())
    return beside(question.graph(figure, points), question.table("summary", summary, _MIDDLE))


def _text(question: Question) -> Component:
    written = replace(question, rows=summaries.free_text(question.rows))
    return written.responses(*text_columns("answer"))


_SUMMARIES: dict[str, Callable[[Question], Component]] = {
    "likert": _likert,
    "single": _choice,
    "multiple": _choice,
    "ranking": _ranking,
    "slider": _number,
    "number": _number,
    "text": _text,
}

"""The questionnaires: each scale and question, the tests, and felt against measured speed."""

from collections.abc import Iterator

import pandas as pd

from ...analysis import Results
from ...analysis.questionnaires import summaries
from ...analysis.questionnaires.scales import NAMES
from ...analysis.statistics.findings import Findings
from ..figures import answers as figures
from ..figures.style import Look
from .blocks import Block, Cell, Chart, Heading, Points, Table, decimals, filled, p_value, ratio

_MIDDLE: dict[str, Cell] = {
    "Responses": "responses",
    "Median": "median",
    "Lower quartile": "lower_quartile",
    "Upper quartile": "upper_quartile",
    "Mean": decimals("pooled", 2),
}


def questionnaires(results: Results, study: Findings, look: Look) -> Iterator[Block]:
    def own(table: pd.DataFrame) -> pd.DataFrame:
        table = table[table["study"] == study.study]
        if "condition" not in table:
            return table
        order = {name: place for place, name in enumerate(look.marks)}
        return table.sort_values("condition", key=lambda names: names.map(order), kind="stable")

    answers = results.answers[results.answers["study"] == study.study]
    if answers.empty:
        return
    yield Heading("Questionnaires")
    yield from _scales(
        own(summaries.summarize_scores(own(results.scores))), own(results.opinions.reliability)
    )
    yield from _tests(own(results.opinions.tests))
    yield from _perceived_speed(own(results.opinions.perceived_speed))
    for form, questions in answers.groupby("form", sort=False):
        yield Heading(f"Answers to “{form}”", 3)
        for _, rows in questions.groupby(["question", "question_text", "type"], sort=False):
            yield from _question(own(rows), results.choices, look)


def _scales(scores: pd.DataFrame, reliability: pd.DataFrame) -> Iterator[Block]:
    if len(scores):
        keys = ["form", "scale", "condition"]
        scores = scores.merge(reliability[[*keys, "alpha"]], how="left", on=keys)
        scores["name"] = scores["scale"].replace(NAMES)
        columns = filled(scores, form="Form", name="Scale", condition="Condition") | _MIDDLE
        caption = "Scores of the scales, with Cronbach's alpha."
        yield Table("scales", caption, scores, columns | {"Alpha": decimals("alpha", 2)})


def _tests(tests: pd.DataFrame) -> Iterator[Block]:
    if len(tests):
        wording = tests["question_text"].where(tests["question_text"] != "")
        tests = tests.assign(name=wording.fillna(tests["question"].replace(NAMES)))
        columns = filled(tests, name="Question", compared="Compared", test="Test", participants="n")
        columns |= {"p": p_value("p_holm"), "Effect size": decimals("effect_size", 2)}
        caption = (
            "Exploratory tests on each participant's mean rating or rank. For two, the effect size "
            "is the rank-biserial correlation, above 0 if the first has the higher numbers; for "
            "Friedman's test it is Kendall's W. The p-values of a question's pairs are corrected "
            "by Holm's method."
        )
        yield Table("answer-tests", caption, tests, columns)


def _perceived_speed(table: pd.DataFrame) -> Iterator[Block]:
    if table.empty:
        return
    right, named = (table["agrees"] == "yes").sum(), (table["agrees"] != "").sum()
    yield Heading("Perceived and measured speed", 3)
    yield f"Of the {named} who said which condition felt fastest, {right} had it right."
    columns = filled(
        table,
        participant="Participant",
        felt_fastest="Felt fastest",
        measured_fastest="Was fastest",
    )
    caption = (
        "The ratio is their time in the condition that felt fastest over that in their fastest "
        "other one. Where there is a model, what it puts down to texts and order is taken out."
    )
    yield Table("perceived-speed", caption, table, columns | {"Ratio": ratio("felt_ratio")})


def _question(rows: pd.DataFrame, choices: pd.DataFrame, look: Look) -> Iterator[Block]:
    text, kind = rows["question_text"].iloc[0], rows["type"].iloc[0]
    yield Heading(text, 4)
    statuses = rows["answer_status"].value_counts()
    if uncounted := [f"{count} {name}" for name, count in statuses.items() if name != "answered"]:
        yield f"Not counted: {', '.join(uncounted)}."
    if "answered" not in statuses:
        return
    if kind == "text":
        said = summaries.free_text(rows)[["participant", "condition", "answer"]].to_numpy()
        yield Points([f"{who}{f' ({where})' * bool(where)}: {what}" for who, where, what in said])
    elif kind == "ranking":
        ranks = summaries.summarize_rankings(rows)
        columns = filled(ranks, condition="Condition", answer="Option", ranked_first="Ranked first")
        yield Table("ranking", f"{text} (1 is best)", ranks, columns | _MIDDLE)
    elif kind != "likert" and kind not in ("slider", "number"):
        counts = summaries.count_answers(rows, choices)
        columns = filled(
            counts, condition="Condition", answer="Answer", count="Count", responses="Of"
        )
        yield Table("choices", text, counts, columns | {"Percent": decimals("percent", 0)})
    else:
        middle = summaries.summarize_answers(rows)
        columns = filled(middle, condition="Condition")
        if kind == "likert":
            counts = summaries.count_answers(rows, choices)
            yield Chart(
                text,
                [figures.likert(counts.assign(label=counts["condition"].map(look.name)), look)],
            )
            by_point = counts.groupby("condition")["count"].agg(
                lambda each: ", ".join(map(str, each))
            )
            middle["counts"] = middle["condition"].map(by_point)
            columns[f"Counts, from 1 to {counts['value'].max():.0f}"] = "counts"
        yield Table("ratings", text, middle, columns | _MIDDLE)

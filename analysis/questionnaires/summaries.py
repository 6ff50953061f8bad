"""Summaries by condition of any rows of `Results.answers` or `Results.scores`."""

import pandas as pd

_FORM = ["study", "simulated", "form"]
_QUESTION = [*_FORM, "question", "question_text", "type", "condition"]


def count_answers(answers: pd.DataFrame, choices: pd.DataFrame) -> pd.DataFrame:
    """How often each choice was made, and in what percentage of the responses that answered."""
    given = _answered(answers, "likert", "single", "multiple")
    responses = given.drop_duplicates([*_QUESTION, "participant", "step", "segment"])
    asked = responses.groupby(_QUESTION, dropna=False, sort=False).size().rename("responses")
    chosen = given.groupby([*_QUESTION, "answer", "value"], dropna=False).size().rename("count")
    table = asked.reset_index().merge(choices).merge(chosen.reset_index(), how="left")
    table["count"] = table["count"].fillna(0).astype(int)
    table["percent"] = 100 * table["count"] / table["responses"]
    return table[[*_QUESTION, "answer", "value", "count", "responses", "percent"]]


def summarize_answers(answers: pd.DataFrame) -> pd.DataFrame:
    """The middle and the spread of Likert points, sliders and numbers."""
    return _describe(_answered(answers, "likert", "slider", "number"), _QUESTION, "value")


def summarize_rankings(answers: pd.DataFrame) -> pd.DataFrame:
    """The ranks of each option, 1 being the best."""
    ranks, keys = _answered(answers, "ranking"), [*_QUESTION, "answer"]
    firsts = ranks.assign(first=ranks["value"] == 1).groupby(keys, dropna=False, sort=False)
    return _describe(ranks, keys, "value").assign(ranked_first=firsts["first"].sum().to_numpy())


def summarize_scores(scores: pd.DataFrame) -> pd.DataFrame:
    return _describe(scores.dropna(subset="score"), [*_FORM, "scale", "condition"], "score")


def free_text(answers: pd.DataFrame) -> pd.DataFrame:
    """Every answer in the participant's own words, whole."""
    texts = _answered(answers, "text")
    return texts.drop(columns=["type", "value", "answer_status"]).reset_index(drop=True)


def _answered(answers: pd.DataFrame, *types: str) -> pd.DataFrame:
    return answers[(answers["answer_status"] == "answered") & answers["type"].isin(types)]


def _describe(table: pd.DataFrame, keys: list[str], column: str) -> pd.DataFrame:
    groups = table.groupby(keys, dropna=False, sort=False)
    numbers = table[column].groupby(groups.ngroup())
    each = table[column].groupby([groups.ngroup(), table["participant"]]).mean().groupby(level=0)
    figures = {
        "participants": each.size(),
        "median": numbers.median(),
        "lower_quartile": numbers.quantile(0.25),
        "upper_quartile": numbers.quantile(0.75),
        "pooled": numbers.mean(),
        "mean_of_participants": each.mean(),
        "sd_of_participants": each.std(),
    }
    return groups.size().rename("responses").reset_index().assign(**figures)

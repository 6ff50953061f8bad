"""The condition that felt fastest to each participant, against the one that was."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from ...study.protocol.analysis import Analysis
from ...study.protocol.settings import nearest
from ...texts.errors import quote_all
from .scales import named


def felt_fastest(answers: pd.DataFrame, options: Analysis, conditions: list[str]) -> pd.Series:
    """By participant: the option chosen or ranked first, or the condition rated highest."""
    own = answers[named(answers, "question", options.speed_question)]
    own = own[own["answer_status"] == "answered"]
    if own["type"].isin(["likert", "slider", "number"]).all():
        ratings = own.groupby(["participant", "condition"])["value"].mean().unstack()
        if ratings.shape[1] < 2:
            return pd.Series(dtype="str")
        best = ratings.eq(ratings.max(axis=1), axis=0)
        return best.idxmax(axis=1).where(best.sum(axis=1) == 1, "")
    chosen = own[own["value"].isna() | (own["value"] == 1)].groupby("participant")["answer"].last()
    return chosen.map({name: name for name in conditions} | options.speed_answers).fillna("")


def faults_of_question(
    answers: pd.DataFrame, options: Analysis, conditions: list[str]
) -> Iterator[str]:
    """A slip would otherwise pass for participants who had no opinion."""
    name = options.speed_question
    if not name or answers.empty:
        return
    own = answers[named(answers, "question", name)]
    if own.empty:
        hint = nearest(name, answers["question"].unique())
        yield f'Nobody was asked the speed_question "{name}". {hint}'
    own = own[
        (own["answer_status"] == "answered") & own["type"].isin(["single", "ranking", "text"])
    ]
    meant = own["answer"].replace(options.speed_answers)
    odd = own.loc[~meant.isin(conditions), "answer"].unique()
    # Where every condition is named by some answer, the rest are such as "No difference".
    if len(odd) and not {*conditions} <= {*meant}:
        yield (
            f'Answers to "{name}" that stand for no condition count as no opinion: '
            f"{quote_all(odd[:5])}. Any that does belongs under speed_answers."
        )


def against_measured(felt: pd.Series, times: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """`times` is participants by conditions."""
    for participant, condition in felt.items():
        own = times.reindex([participant]).iloc[0].dropna()
        if len(own) > 1:
            row = {"participant": participant, "felt_fastest": condition}
            row["measured_fastest"] = own.idxmin()
            if condition in own:
                ratio = own[condition] / (own.drop(condition).min() or float("nan"))
                row |= {
                    "agrees": "yes" if own[condition] == own.min() else "no",
                    "felt_ratio": ratio,
                }
            yield row

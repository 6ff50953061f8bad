"""Whether ratings differ between conditions, by tests on ranks. A participant counts once."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
lazy from scipy import stats

from ..statistics.holm import holm

Row = dict[str, Any]

_BISERIAL = "rank-biserial correlation"
EXACT_UP_TO = 200


def compare_ratings(
    answers: pd.DataFrame, scores: pd.DataFrame, conditions: Sequence[str]
) -> Iterator[Row]:
    """Rows of `answer_tests` for one study: its ratings, scales and rankings."""
    answered = answers[answers["answer_status"] == "answered"]
    as_ratings = scores.assign(question=scores["scale"], question_text="", value=scores["score"])
    ratings = pd.concat(
        [answered[answered["type"].isin(["likert", "slider", "number"])], as_ratings]
    )
    keys = ["form", "question", "question_text"]
    for key, own in ratings[ratings["condition"] != ""].groupby(keys, sort=False):
        each = _by_participant(own, "condition")
        order = sorted(each, key=lambda name: [*conditions, name].index(name))
        yield from (dict(zip(keys, key, strict=True)) | row for row in _tests(each[order]))
    for key, own in answered[answered["type"] == "ranking"].groupby(keys, sort=False):
        each = _by_participant(own, "answer")
        yield from (dict(zip(keys, key, strict=True)) | row for row in _tests(each))


def _by_participant(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    return rows.groupby(["participant", column])["value"].mean().dropna().unstack()


def _tests(each: pd.DataFrame) -> list[Row]:
    """From participants by conditions."""
    pairs = []
    for second, first in combinations(each, 2):
        # Rounded, so that differences of means that are equal also tie.
        differences = np.array(
            [round(d, 9) for d in (each[first] - each[second]).dropna().tolist()]
        )
        apart = [
            each[one][each[other].isna()].dropna()
            for one, other in ((first, second), (second, first))
        ]
        head = {"compared": f"{first} against {second}"}
        if len(differences) > 1:
            pairs.append(head | wilcoxon(differences))
        elif min(map(len, apart)) > 1:
            pairs.append(head | mann_whitney(*(side.round(9).to_numpy() for side in apart)))
    corrected = holm(pd.Series([row["p"] for row in pairs], dtype=float))
    rows = [row | {"p_holm": p} for row, p in zip(pairs, corrected, strict=True)]
    if each.shape[1] > 2 and len(complete := each.dropna()) > 1:
        overall = friedman(complete.round(9).to_numpy())
        rows.insert(0, overall | {"compared": ", ".join(each.columns), "p_holm": overall["p"]})
    return rows


def wilcoxon(differences: np.ndarray) -> Row:
    """Zero differences are left out. Unlike scipy's, the p-value is quick and exact with ties."""
    signs = np.sign(differences[differences != 0])
    ranks = pd.Series(np.abs(differences[differences != 0])).rank().to_numpy()
    smaller = min(ranks[signs > 0].sum(), ranks[signs < 0].sum())
    if len(ranks) <= EXACT_UP_TO:
        # The chance of each doubled rank sum, as one rank after another gets either sign.
        chances = np.ones(1)
        for rank in (2 * ranks).astype(int):
            chances = (np.pad(chances, (0, rank)) + np.pad(chances, (rank, 0))) / 2
        p = min(1.0, 2 * chances[: int(2 * smaller) + 1].sum())
    else:
        found: Any = stats.wilcoxon(differences)
        p = found.pvalue
    size = ranks @ signs / ranks.sum() if len(ranks) else 0.0
    return _row("Wilcoxon", len(differences), smaller, p, size, _BISERIAL)


def mann_whitney(first: np.ndarray, second: np.ndarray) -> Row:
    found: Any = stats.mannwhitneyu(first, second)
    size = 2 * found.statistic / (len(first) * len(second)) - 1
    p = 1.0 if np.isnan(found.pvalue) else found.pvalue
    return _row("Mann-Whitney", len(first) + len(second), found.statistic, p, size, _BISERIAL)


def friedman(ratings: np.ndarray) -> Row:
    people, conditions = ratings.shape
    varies = np.ptp(ratings, axis=1).any()
    statistic, p = stats.friedmanchisquare(*ratings.T) if varies else (0.0, 1.0)
    return _row(
        "Friedman", people, statistic, p, statistic / people / (conditions - 1), "Kendall's W"
    )


def _row(*values: Any) -> Row:
    names = ("test", "participants", "statistic", "p", "effect_size", "effect_size_name")
    return dict(zip(names, values, strict=True))

"""The tests on the judgements of one review by one criterion, as rows with their sentences.

A row that has a test keeps it under `tested`, which is no column of the tables.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ..statistics.holm import holm
from . import sentences
from .models import PreferenceModel, ScoreModel, Tested

Row = dict[str, Any]


def effects(rows: pd.DataFrame, conditions: Sequence[str], label: str) -> Iterator[Row]:
    """For each pair of conditions, with the earlier as its baseline."""
    topic = _topic(rows)
    compare = _preferences if topic["criterion"] == "preference" else _differences
    found = [topic | row for row in compare(rows, conditions)]
    p_holm = holm(pd.Series([row["p"] for row in found]))
    for row, p in zip(found, p_holm, strict=True):
        row["p_holm"] = p
        words = sentences.of_effect(row, label, corrected=bool(p_holm.count() > 1))
        yield row | {"sentence": words}


def slopes(rows: pd.DataFrame, conditions: Sequence[str], label: str) -> Iterator[Row]:
    """One for the authors' time, unless that is unknown or a score belongs to two texts."""
    topic, timed = _topic(rows), rows[rows["pace_ms"] > 0]
    if len(timed) and topic["criterion"] != "preference":
        tested = ScoreModel(timed, conditions, pace=True).slope()
        row = topic | _columns("slope", tested, np.nan) | extent(timed)
        yield row | {"sentence": sentences.of_slope(row, label)}


def extent(rows: pd.DataFrame) -> Row:
    return {"judgements": len(rows), "reviewers": rows["reviewer"].nunique()}


def _topic(rows: pd.DataFrame) -> Row:
    return {name: rows[name].iloc[0] for name in ("review", "criterion")}


def _differences(rows: pd.DataFrame, conditions: Sequence[str]) -> Iterator[Row]:
    model = ScoreModel(rows, conditions)
    means = rows.groupby(["condition", "unit"])["score"].mean().groupby("condition").mean()
    for pair in model.crossing.pairs:
        condition, baseline = (model.crossing.conditions[place] for place in pair)
        row = _columns("difference", model.difference(pair), means[condition] - means[baseline])
        yield row | extent(rows) | {"condition": condition, "baseline": baseline}


def _preferences(rows: pd.DataFrame, conditions: Sequence[str]) -> Iterator[Row]:
    for baseline, condition in combinations(conditions, 2):
        own = rows[(rows["condition"] == condition) & (rows["baseline"] == baseline)]
        if len(scores := own["score"]):
            votes = {"wins": scores > 0, "ties": scores == 0, "losses": scores < 0}
            row: Row = {name: vote.sum() for name, vote in votes.items()} | extent(own)
            row |= _columns("difference", PreferenceModel(own).mean(), scores.mean())
            yield row | {"condition": condition, "baseline": baseline}


def _columns(name: str, tested: Tested, observed: float) -> Row:
    found = tested.found
    figures = np.concatenate([found.estimate, *found.interval(), found.se, found.df, found.p])
    row: Row = dict(zip((name, "lower", "upper", "se", "df", "p"), figures.tolist(), strict=True))
    row |= {"reason": tested.reason, "formula": tested.formula, "notes": " ".join(tested.notes)}
    return row | ({name: observed} if tested.reason else {"tested": tested})

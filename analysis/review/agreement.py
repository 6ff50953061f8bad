"""How far the reviewers of the same texts agree."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...texts.words import token_spans
from .coefficients import cohen_kappa, krippendorff_alpha
from .criteria import CRITERIA, Level

Row = dict[str, Any]

_JUDGEMENT = ["reviewer", "card"]


class Aspect(NamedTuple):
    """Something that reviewers can agree on."""

    name: str
    level: Level
    values: pd.DataFrame
    """`unit, reviewer, value`."""
    for_kappa: bool = True


def aspects(scores: pd.DataFrame, errors: pd.DataFrame, criterion: str) -> Iterator[Aspect]:
    """`scores` are one review's for one criterion, and `errors` that review's."""
    about = CRITERIA[criterion]
    values = scores[["unit", "reviewer"]].assign(value=scores["score"])
    yield Aspect("score", about.level, values, for_kappa=not about.category)
    if about.category:
        yield Aspect(about.category, "nominal", values.assign(value=1 * (values["value"] > 0)))
    if criterion == "penalty":
        words = _marked_words(scores, errors)
        yield Aspect("words marked", "nominal", words.assign(value=1 * (words["value"] != "")))
        yield Aspect("category of marked words", "nominal", words[words["value"] != ""])


def agreement(aspect: Aspect) -> tuple[Row, list[Row]]:
    """Over all reviewers, and for each two of them."""
    values = aspect.values[aspect.values["unit"].duplicated(keep=False)]
    pairs = list(_pairs(values, aspect.level)) if aspect.for_kappa else []
    found = {
        "aspect": aspect.name,
        "level": aspect.level,
        "units": values["unit"].nunique(),
        "reviewers": values["reviewer"].nunique(),
        "alpha": krippendorff_alpha(values["unit"], values["value"], aspect.level),
    }
    for name in ("same", "kappa", "weighted_kappa"):
        if known := [(row[name], row["units"]) for row in pairs if not np.isnan(row[name])]:
            figures, weights = zip(*known, strict=True)
            found[name] = np.average(figures, weights=weights)
    return found, [row | {"aspect": aspect.name} for row in pairs]


def _pairs(values: pd.DataFrame, level: Level) -> Iterator[Row]:
    shared: dict[tuple[str, str], list[tuple[Any, Any]]] = {}
    by_unit: dict[Any, list[tuple[str, Any]]] = {}
    for unit, reviewer, value in values[["unit", "reviewer", "value"]].to_numpy().tolist():
        by_unit.setdefault(unit, []).append((reviewer, value))
    for given in by_unit.values():
        for (one, first), (other, second) in combinations(sorted(given), 2):
            shared.setdefault((one, other), []).append((first, second))
    for (one, other), both in sorted(shared.items()):
        first, second = np.array(both).T
        weighted = cohen_kappa(first, second, quadratic=True) if level == "ordinal" else np.nan
        yield {
            "reviewer": one,
            "other_reviewer": other,
            "units": len(both),
            "same": (first == second).mean(),
            "kappa": cohen_kappa(first, second),
            "weighted_kappa": weighted,
        }


def _marked_words(scores: pd.DataFrame, errors: pd.DataFrame) -> pd.DataFrame:
    """For each word of each judged text, the category of its gravest error, or ""."""
    marks: dict[tuple[Any, ...], list[dict[Any, Any]]] = {}
    gravest_first = errors.sort_values(["penalty", "category"], ascending=False)
    for error in gravest_first[gravest_first["side"] == "target"].to_dict("records"):
        marks.setdefault(tuple(error[name] for name in _JUDGEMENT), []).append(error)
    rows = []
    for unit, reviewer, card, text in scores[["unit", *_JUDGEMENT, "text"]].to_numpy().tolist():
        own = marks.get((reviewer, card), [])
        for start, end in token_spans(text):
            over = (each["category"] for each in own if each["start"] < end and start < each["end"])
            rows.append((f"{unit} {start}", reviewer, next(over, "")))
    return pd.DataFrame(rows, columns=["unit", "reviewer", "value"])

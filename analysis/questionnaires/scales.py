"""Scores and reliability of scales. The items of a standard one stand in their published order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean

import numpy as np
import pandas as pd

from ...study.protocol.analysis import Scale
from ...study.protocol.forms import SCALES

NAMES = {"tlx": "Raw NASA-TLX", "sus": "System Usability Scale", "paas": "Paas's mental effort"}

_RESPONSE = ["participant", "form", "step", "segment", "condition"]


def sus(points: Sequence[float]) -> float:
    """The System Usability Scale, from 0 to 100. Its even items are worded against the system."""
    for_it, against = points[0::2], points[1::2]
    return 2.5 * (sum(point - 1 for point in for_it) + sum(5 - point for point in against))


SCORING: dict[str, Callable[[Sequence[float]], float]] = {"tlx": fmean, "sus": sus, "paas": fmean}


def named(table: pd.DataFrame, column: str, name: str) -> pd.Series:
    """Which rows have a question or scale, by its own name or as `form.name`."""
    return (table[column] == name) | (table["form"] + "." + table[column] == name)


def limits(scale: Scale) -> tuple[float, float]:
    if scale.standard:
        response = SCALES[scale.standard][1]
        return response.get("min", 1), response.get("max") or response["points"]
    return scale.range or (-np.inf, np.inf)


def _points(answers: pd.DataFrame, scale: Scale) -> tuple[pd.DataFrame, np.ndarray]:
    """A row of each response, and its points by item: NaN if missing or out of range."""
    item = np.select(
        [named(answers, "question", name) for name in scale.items], range(len(scale.items)), -1
    )
    own, item = answers[item >= 0], item[item >= 0]
    responses = own.groupby(_RESPONSE, dropna=False, sort=False).ngroup().to_numpy()
    firsts = np.unique(responses, return_index=True)[1]
    points = np.full((len(firsts), len(scale.items)), np.nan)
    points[responses, item] = own["value"].where(own["value"].between(*limits(scale)))
    return own.iloc[firsts], points


def _turned(points: np.ndarray, scale: Scale) -> np.ndarray:
    """With the items that are worded the other way reversed."""
    against = scale.items[1::2] if scale.standard == "sus" else scale.reversed
    return np.where(np.isin(scale.items, against), sum(limits(scale)) - points, points)


def score(answers: pd.DataFrame, name: str, scale: Scale) -> pd.DataFrame:
    """Rows for `Results.scores`, of a scale that the analysis defines."""
    responses, points = _points(answers, scale)
    if scale.standard:
        scores = [SCORING[scale.standard](row.tolist()) for row in points]
    else:
        scores = _turned(points, scale).mean(axis=1)
    return responses.assign(scale=name, score=np.array(scores, dtype=float))


def cronbach_alpha(points: np.ndarray) -> float:
    """Of responses by items."""
    responses, items = points.shape
    if responses < 2 or items < 2 or (total := points.sum(axis=1).var()) < 1e-12:
        return np.nan
    return items / (items - 1) * (1 - points.var(axis=0).sum() / total)


def reliability(
    answers: pd.DataFrame, scores: pd.DataFrame, defined: Mapping[str, Scale]
) -> Iterator[dict[str, object]]:
    """Alpha for each scale of one study in each condition."""
    for form, name, condition in (
        scores[["form", "scale", "condition"]].drop_duplicates().to_numpy()
    ):
        own = answers[(answers["form"] == form) & (answers["condition"] == condition)]
        items = own["question"].unique().tolist()
        scale = defined.get(name) or Scale.model_construct(items=items, standard=name)
        if len(scale.items) > 1:
            points = _turned(_points(own, scale)[1], scale)
            points = points[~np.isnan(points).any(axis=1)]
            about = {"form": form, "scale": name, "condition": condition, "items": len(scale.items)}
            yield about | {"responses": len(points), "alpha": cronbach_alpha(points)}

"""One figure for many segments, from the counts that each segment's row keeps."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pandas as pd

from ...texts.errors import InputError


@dataclass(frozen=True)
class CorpusScore:
    """`score` is NaN if no row has figures. `segments` counts those that do, `skipped` the rest."""

    score: float
    signature: str
    segments: int
    skipped: int
    counts: dict[str, float]


def pool(
    table: pd.DataFrame,
    metric: str,
    columns: Sequence[str],
    formula: Callable[[dict[str, float]], float],
) -> CorpusScore:
    """Apply a metric's formula to the sums of its counts."""
    if not isinstance(table, pd.DataFrame) or not {metric, *columns} <= set(table.columns):
        raise InputError(
            f"corpus_{metric} takes the table that {metric}(hypotheses, references) returns, "
            "or some of its rows."
        )
    scored = table.dropna(subset=list(columns))
    counts = {column: scored[column].to_numpy().sum().item() for column in columns}
    return CorpusScore(
        score=formula(counts) if len(scored) else math.nan,
        signature=table.attrs.get("signature", ""),
        segments=len(scored),
        skipped=len(table) - len(scored),
        counts=counts,
    )

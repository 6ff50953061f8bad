"""Figures over several segments: sums, and ratios of sums."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from .measures.entry import Entry
from .measures.table import AMOUNTS, MEASURES, RATIOS, divide, quotient

Sums = dict[str, np.ndarray]
"""A measure's columns summed by group, with `segments`, the number of their terms."""


def summarize(
    segments: pd.DataFrame,
    by: str | Sequence[str] = "condition",
    measures: Iterable[str] | None = None,
) -> pd.DataFrame:
    """A row for each study, value of `by` and measure, from any rows of `Results.segments`.

    `pooled` is a ratio of the sums over all segments, or another measure's mean per segment.
    `mean_of_participants` is the mean of that figure taken for each participant. Excluded segments
    count in neither, nor does a segment in a measure that it has no value for.
    """
    keys = list(dict.fromkeys(["study", "simulated", *([by] if isinstance(by, str) else by)]))
    grouped = segments.groupby(keys, dropna=False)
    left_out = grouped["excluded"].sum().rename("excluded_segments").reset_index()
    groups = grouped.ngroup().to_numpy()
    cells = segments.groupby([groups, "participant"]).ngroup().to_numpy()
    cell_groups = groups[np.unique(cells, return_index=True)[1]]

    entries = {entry.name: entry for entry in MEASURES}
    tables = []
    for entry in (entries[name] for name in measures or entries):
        figures = _across_participants(_sum_known(segments, cells, entry), cell_groups, entry)
        tables.append(pd.DataFrame({"measure": entry.name, "unit": entry.unit} | figures))
    summary = left_out[keys].join(pd.concat(tables)).join(left_out["excluded_segments"])
    return summary.reset_index(drop=True)


def sum_sessions(segments: pd.DataFrame) -> pd.DataFrame:
    """Every measure by session. A sum is empty if one of its terms is."""
    kept = segments[~segments["excluded"]]
    grouped = kept.groupby("session")
    sessions = grouped.ngroup().to_numpy()
    ratios = {entry.name: divide(_sum_known(kept, sessions, entry), entry) for entry in RATIOS}
    return grouped[AMOUNTS].sum(skipna=False).round(6).assign(**ratios)


def _sum_known(segments: pd.DataFrame, groups: np.ndarray, entry: Entry) -> Sums:
    """The sums over those segments that are not excluded and have all the measure's parts."""
    names = [*entry.numerator, *entry.denominator] or [entry.name]
    parts = np.array([segments[name] for name in names], dtype=float)
    known = ~np.isnan(parts).any(axis=0) & ~segments["excluded"].to_numpy(dtype=bool)
    terms = dict(zip(names, np.where(known, parts, 0), strict=True)) | {"segments": known}
    return {name: np.bincount(groups, values) for name, values in terms.items()}


def _figure(sums: Sums, entry: Entry) -> np.ndarray:
    return divide(sums, entry) if entry.is_ratio else quotient(sums[entry.name], sums["segments"])


def _across_participants(each: Sums, groups: np.ndarray, entry: Entry) -> dict[str, np.ndarray]:
    together = {name: np.bincount(groups, sums).round(6) for name, sums in each.items()}
    figures = pd.Series(_figure(each, entry)).groupby(groups)
    total = np.nan if entry.is_ratio else together[entry.name]
    return {
        "pooled": _figure(together, entry),
        "mean_of_participants": figures.mean().to_numpy(),
        "sd_of_participants": figures.std().to_numpy(),
        "total": np.where(together["segments"] > 0, total, np.nan),
        "participants": figures.count().to_numpy(),
        "segments": together["segments"].astype(int),
    }

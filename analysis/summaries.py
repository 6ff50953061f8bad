"""Figures over several segments: sums, and ratios of sums."""

from collections.abc import Iterable, Sequence

import pandas as pd

from .measures.entry import Entry
from .measures.table import AMOUNTS, MEASURES, RATIOS, divide

_FIGURES = ["pooled", "mean_of_participants", "sd_of_participants", "total"]
_COUNTS = ["participants", "segments", "excluded_segments"]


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
    entries = {entry.name: entry for entry in MEASURES}
    groups = segments.groupby(keys, dropna=False)
    left_out = groups["excluded"].sum().rename("excluded_segments").reset_index()
    usable = ~segments["excluded"]
    cells = [groups.ngroup()[usable], pd.factorize(segments["participant"][usable])[0]]
    kept = segments[usable]
    tables = [
        left_out.join(_summarize(kept, cells, entries[name])).assign(
            measure=name, unit=entries[name].unit
        )
        for name in measures or entries
    ]
    summary = pd.concat(tables).sort_index(kind="stable").reset_index(drop=True)
    summary[_COUNTS] = summary[_COUNTS].fillna(0).astype(int)
    return summary[[*keys, "measure", "unit", *_FIGURES, *_COUNTS]]


def sum_sessions(segments: pd.DataFrame) -> pd.DataFrame:
    """Every measure by session. A sum is empty if one of its terms is."""
    kept = segments[~segments["excluded"]]
    sums = kept.groupby("session")[AMOUNTS].sum(skipna=False).round(6)
    ratios = {
        entry.name: divide(_parts(kept, entry).groupby(kept["session"]).sum(), entry)
        for entry in RATIOS
    }
    return sums.assign(**ratios)


def _parts(segments: pd.DataFrame, entry: Entry) -> pd.DataFrame:
    """The columns to sum, emptied in the segments where one of them is not known."""
    parts = segments[[*entry.numerator, *entry.denominator] or [entry.name]]
    return parts.where(parts.notna().all(axis=1), axis=0)


def _summarize(segments: pd.DataFrame, cells: list, entry: Entry) -> pd.DataFrame:
    def figure(sums: pd.DataFrame) -> pd.Series:
        return divide(sums, entry) if entry.is_ratio else sums[entry.name] / sums["segments"]

    parts = _parts(segments, entry)
    each = parts.assign(segments=parts.iloc[:, 0].notna()).groupby(cells).sum(min_count=1)
    together = each.groupby(level=0).sum(min_count=1)
    participants = figure(each).groupby(level=0)
    return pd.DataFrame(
        {
            "pooled": figure(together),
            "mean_of_participants": participants.mean(),
            "sd_of_participants": participants.std(),
            "total": float("nan") if entry.is_ratio else together[entry.name].round(6),
            "participants": participants.count(),
            "segments": together["segments"],
        }
    )

"""Figures over several segments: sums, and ratios of sums."""

from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches

import numpy as np
import pandas as pd

from ..texts.errors import InputError
from .measures.entry import Entry
from .measures.table import MEASURES, divide, quotient
from .measures.wording import POOLED

Sums = dict[str, np.ndarray]
"""A measure's parts summed by group, with `segments`, the number of their terms.

A ratio can be stated without its parts. `alone` is the sum of those, and `lone` their number.
"""


def summarize(
    segments: pd.DataFrame,
    by: str | Sequence[str] = "condition",
    measures: str | Iterable[str] | None = None,
) -> pd.DataFrame:
    """A row for each study, value of `by` and measure, from any rows of `Results.segments`.

    `pooled` is a ratio of the sums over all segments, or another measure's mean per segment.
    `mean_of_participants` is the mean of that figure taken for each participant. Excluded segments
    count in neither, nor does a segment in a measure that it has no value for.
    """
    keys = list(dict.fromkeys(["study", "simulated", *([by] if isinstance(by, str) else by)]))
    known = {entry.name: entry for entry in MEASURES}
    wanted = [measures] if isinstance(measures, str) else list(measures or known)
    _require("column", keys, segments.columns)
    _require("measure", wanted, known)
    groups = np.zeros(len(segments), dtype=np.intp)
    for key in keys:
        groups = _split(groups, segments[key])
    cells = _split(groups, segments["participant"])
    cell_groups = groups[_firsts(cells)]

    entries = [known[name] for name in wanted]
    columns = _Columns(segments)
    figures = [
        _across_participants(columns.sums(cells, entry), cell_groups, entry) for entry in entries
    ]
    firsts = _firsts(groups)
    left_out = np.bincount(groups, segments["excluded"].to_numpy(dtype=bool)).astype(int)
    names = {"measure": [each.name for each in entries], "unit": [each.unit for each in entries]}
    return pd.DataFrame(
        {key: segments[key].array.take(firsts.repeat(len(entries))) for key in keys}
        | {name: pd.array(texts * len(firsts), "str") for name, texts in names.items()}
        | {name: np.column_stack([each[name] for each in figures]).ravel() for name in figures[0]}
        | {"excluded_segments": left_out.repeat(len(entries))}
    )


def _split(groups: np.ndarray, column: pd.Series) -> np.ndarray:
    """The groups divided by the column's values, and numbered in order."""
    codes, values = pd.factorize(column, sort=True, use_na_sentinel=False)
    return pd.factorize(groups * len(values) + codes, sort=True)[0]


def _firsts(groups: np.ndarray) -> np.ndarray:
    return np.unique(groups, return_index=True)[1]


def _require(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            close = get_close_matches(name.lower(), list(known), n=1)
            remedy = f'Did you mean "{close[0]}"?' if close else "codebook.csv lists them."
            raise InputError(f'There is no {kind} "{name}". {remedy}')


def sum_sessions(segments: pd.DataFrame) -> pd.DataFrame:
    """Every measure by session. A sum is empty if one of its terms is."""
    kept = segments[~segments["excluded"]]
    sessions, names = pd.factorize(kept["session"], sort=True)
    columns = _Columns(kept)
    figures = {
        entry.name: np.bincount(sessions, columns[entry.name]).round(6)
        if _is_amount(entry)
        else _figure(columns.sums(sessions, entry), entry)
        for entry in MEASURES
    }
    return pd.DataFrame(figures, pd.Index(names, name="session"), dtype=float)


class _Columns(dict[str, np.ndarray]):
    """The segments' figures as arrays, each taken from the table once."""

    def __init__(self, segments: pd.DataFrame) -> None:
        self._segments = segments
        self._kept = ~segments["excluded"].to_numpy(dtype=bool)

    def __missing__(self, name: str) -> np.ndarray:
        return self.setdefault(name, self._segments[name].to_numpy(dtype=float))

    def sums(self, groups: np.ndarray, entry: Entry) -> Sums:
        """Over those segments that are not excluded and have all the measure's parts."""
        pooled = POOLED.get(entry.name)
        names = pooled.parts if pooled else (*entry.numerator, *entry.denominator) or [entry.name]
        known = self._kept & ~np.isnan([self[name] for name in names]).any(axis=0)
        terms = {name: np.where(known, self[name], 0) for name in names} | {"segments": known}
        if not _is_amount(entry):
            lone = self._kept & ~known & ~np.isnan(self[entry.name])
            terms |= {"alone": np.where(lone, self[entry.name], 0), "lone": lone}
        return {name: np.bincount(groups, values) for name, values in terms.items()}


def _is_amount(entry: Entry) -> bool:
    return not entry.is_ratio and entry.name not in POOLED


def _figure(sums: Sums, entry: Entry) -> np.ndarray:
    if _is_amount(entry):
        return quotient(sums[entry.name], sums["segments"])
    figures = divide(sums, entry) if entry.is_ratio else POOLED[entry.name].score(sums)
    return np.where(sums["segments"] > 0, figures, quotient(sums["alone"], sums["lone"]))


def _across_participants(each: Sums, groups: np.ndarray, entry: Entry) -> dict[str, np.ndarray]:
    together = {name: np.bincount(groups, sums) for name, sums in each.items()}
    together |= {name: sums.round(6) for name, sums in together.items() if name != "alone"}
    figures = _figure(each, entry)
    known = ~np.isnan(figures)
    count = np.bincount(groups, known)
    mean = quotient(np.bincount(groups, np.where(known, figures, 0)), count)
    squares = np.bincount(groups, np.where(known, (figures - mean[groups]) ** 2, 0))
    segments = together["segments"]
    return {
        "pooled": _figure(together, entry),
        "mean_of_participants": mean,
        "sd_of_participants": np.sqrt(quotient(squares, count - 1)),
        "total": np.where(
            segments > 0, together[entry.name] if _is_amount(entry) else np.nan, np.nan
        ),
        "participants": count.astype(int),
        "segments": np.where(segments > 0, segments, together.get("lone", 0)).astype(int),
    }

"""How much of the time lies in gaps of each length (Sanchis-Trilles et al. 2014, figure 5)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..model import Log, to_microsecond
from ..settings import Settings
from .entry import Entry

ENTRIES = [
    Entry("from_ms", "From", "ms", "The shortest gap in this class, which is {pareto_ms} ms wide."),
    Entry("below_ms", "Below", "ms", "The length at which the next class starts."),
    Entry("between_edits", "Between edits", "yes/no", "No for a visit's opening and closing gaps."),
    Entry("gap_form", "Form", "text", "with_ends for all gaps; between_edits for only those."),
    Entry("gaps", "Gaps", "gaps", "The gaps in this class."),
    Entry("gaps_ms", "Time in gaps", "ms", "Their length."),
    Entry("share_of_time", "Share of time", "fraction", "Their share of the time in all gaps."),
    Entry(
        "cumulative_share",
        "Cumulative share",
        "fraction",
        "The share of the time that lies in this class and all shorter ones.",
    ),
]
_SEGMENT = ["participant", "session", "segment"]
_CLASS = ["from_ms", "below_ms"]


def gap_lengths(log: Log, gaps: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """A row for each segment and class of length that has gaps, by `segment_row`."""
    ms = gaps["ms"].to_numpy()
    cells = log.segment_rows(gaps) * 2 + gaps["between_edits"].to_numpy()
    # Nearly all gaps are in the first class, which is added up without sorting.
    short, long = (ms > 0) & (ms < settings.pareto_ms), ms >= settings.pareto_ms
    counts, sums = (np.bincount(cells, amounts) for amounts in (short, short * ms))
    filled = np.flatnonzero(counts)
    terms = pd.DataFrame(
        {
            "cell": np.r_[filled, cells[long]],
            "number": np.r_[np.zeros(len(filled)), ms[long] // settings.pareto_ms],
            "gaps": np.r_[counts[filled], np.ones(long.sum())].astype(int),
            "gaps_ms": np.r_[sums[filled], ms[long]],
        }
    )
    table = terms.groupby(["cell", "number"], as_index=False).sum()
    return pd.DataFrame(
        {
            "segment_row": table["cell"] // 2,
            "between_edits": table["cell"] % 2 == 1,
            "from_ms": table["number"] * settings.pareto_ms,
            "below_ms": (table["number"] + 1) * settings.pareto_ms,
            "gaps": table["gaps"],
            "gaps_ms": to_microsecond(table["gaps_ms"]),
        }
    )


def named(lengths: pd.DataFrame, segments: pd.DataFrame) -> pd.DataFrame:
    """The gap lengths of these segments, each named in place of its row."""
    names = segments[["study", "simulated", *_SEGMENT]]
    return names.join(lengths.set_index("segment_row"), how="inner").reset_index(drop=True)


def pareto(
    lengths: pd.DataFrame, segments: pd.DataFrame, by: str | Sequence[str] = "condition"
) -> pd.DataFrame:
    """The Pareto table of those segments that are not excluded, shortest gaps first."""
    keys = list(dict.fromkeys(["study", "simulated", *([by] if isinstance(by, str) else by)]))
    kept = segments.loc[~segments["excluded"], list(dict.fromkeys([*_SEGMENT, *keys]))]
    rows = lengths.drop(columns=["study", "simulated"]).merge(kept.drop_duplicates(_SEGMENT))
    forms = {"with_ends": rows, "between_edits": rows[rows["between_edits"]]}
    rows = pd.concat([table.assign(gap_form=form) for form, table in forms.items()])
    keys.append("gap_form")
    table = rows.groupby([*keys, *_CLASS], as_index=False, dropna=False)[["gaps", "gaps_ms"]].sum()
    table["gaps_ms"] = to_microsecond(table["gaps_ms"])
    times = table.groupby(keys, dropna=False)["gaps_ms"]
    total = times.transform("sum")
    return table.assign(
        share_of_time=table["gaps_ms"] / total, cumulative_share=times.cumsum() / total
    )

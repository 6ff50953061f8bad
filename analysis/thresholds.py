"""The measures that depend on a threshold, at other values of it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from .measures import pauses, timing
from .measures.gaps import find_gaps
from .model import Log
from .settings import Settings


class Sweep(NamedTuple):
    measure: str
    values: tuple[int, ...]


SWEEPS = {
    "fdur_ms": Sweep("fdur_ms", (5_000, 10_000, 20_000, 60_000, 200_000, 600_000)),
    "kdur_ms": Sweep("kdur_ms", (500, 1_000, 2_000, 5_000, 10_000, 20_000)),
    "pause_ms": Sweep("pauses_with_ends", (300, 500, 1_000, 2_000, 3_000, 5_000)),
}
"""By the name of the setting."""


def sweep(log: Log, settings: Settings) -> pd.DataFrame:
    """A row for each segment, with a column such as `kdur_ms 500` for each value of a setting."""
    gaps = find_gaps(log)
    columns = {name: log.of_session(name) for name in ("participant", "session")}
    for place in range(len(SWEEPS["fdur_ms"].values)):
        # No measure depends on two of the thresholds, so all can move at once.
        values = {name: each.values[place] for name, each in SWEEPS.items()}
        moved = replace(settings, **values)
        found = dict(timing.measure(log, gaps, moved)) | dict(pauses.measure(log, gaps, moved))
        columns |= {f"{name} {ms}": found[SWEEPS[name].measure] for name, ms in values.items()}
    return pd.DataFrame(columns).assign(segment=log.segments["segment"])


def at_each_value(
    segments: pd.DataFrame, swept: pd.DataFrame, setting: str
) -> Iterator[tuple[int, pd.DataFrame]]:
    """The segments as they would be with the setting at each of its values."""
    measure, values = SWEEPS[setting]
    found = segments[["session", "segment"]].merge(swept, how="left").set_axis(segments.index)
    for ms in values:
        yield (
            ms,
            segments.assign(**{measure: found[f"{setting} {ms}"].where(segments[measure].notna())}),
        )

"""Measuring logs one at a time, so that their events can go, and putting the figures together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..model import Log
from ..settings import Settings
from . import copy_typing, pareto, phases, rhythm
from .gaps import find_gaps
from .table import measure_segments, with_ratios
from .trace import find_trace


@dataclass(frozen=True)
class Measured:
    """What is kept of one log. Copy-typing is in `typing` alone."""

    segments: pd.DataFrame
    """Under their rows in the log, and with the researcher's `columns`."""
    sessions: pd.DataFrame
    typing: pd.DataFrame
    gaps: pd.DataFrame
    gap_lengths: pd.DataFrame


@dataclass(frozen=True)
class Figures:
    segments: pd.DataFrame
    """Those of all logs in their order, numbered from 0. The ratios are yet to be divided."""
    sessions: pd.DataFrame
    """The model's columns, and the phases."""
    participants: pd.DataFrame
    """By participant, their copy-typing and their own thresholds."""
    gap_lengths: pd.DataFrame


def measure_log(log: Log, settings: Settings) -> Measured:
    gaps, trace = find_gaps(log), find_trace(log)
    segments = measure_segments(log, gaps, settings, trace)
    sessions = log.sessions.join(phases.measure(log, gaps, segments, settings))
    kept = ~log.of_session("copy_typing").to_numpy()

    def of_kept(table: pd.DataFrame) -> pd.DataFrame:
        table = table[kept[table["segment_row"]]]
        rows = np.cumsum(kept, dtype=np.int32) - 1
        return table.assign(segment_row=rows[table["segment_row"]])

    return Measured(
        segments=segments.assign(columns=log.segments["columns"])[kept],
        sessions=sessions[~sessions["copy_typing"]],
        typing=copy_typing.measure(log, gaps, segments, settings),
        gaps=of_kept(rhythm.keep_gaps(log, gaps, trace, settings)),
        gap_lengths=of_kept(pareto.gap_lengths(log, gaps, settings)),
    )


def combine(parts: Sequence[Measured], settings: Settings) -> Figures:
    """The figures of at least one log. A participant's sessions may lie in several."""
    segments = pd.concat([part.segments for part in parts], ignore_index=True)
    firsts = np.cumsum([0, *(len(part.segments) for part in parts)]).tolist()

    def renumbered(name: str) -> pd.DataFrame:
        tables = [getattr(part, name) for part in parts]
        rows = [table["segment_row"] + first for table, first in zip(tables, firsts, strict=False)]
        return pd.concat(tables, ignore_index=True).assign(segment_row=np.concatenate(rows))

    gaps = renumbered("gaps")
    own = rhythm.thresholds(segments, gaps, settings)
    segments.update(pd.DataFrame(rhythm.measure(segments, gaps, own)), overwrite=False)
    typing = with_ratios(pd.concat([part.typing for part in parts]), [copy_typing.SPEED])
    return Figures(
        segments=segments,
        sessions=pd.concat([part.sessions for part in parts], ignore_index=True),
        participants=typing.join(own, how="outer"),
        gap_lengths=pareto.named(renumbered("gap_lengths"), segments),
    )

"""All the TPR-DB tables of a log, from the measures that every other table uses."""

import numpy as np
import pandas as pd

from ..changes import find_writings
from ..measures import timing
from ..measures.gaps import find_gaps
from ..measures.pauses import unit_starts
from ..measures.phases import find_phases
from ..model import Log
from ..settings import Settings
from ..tokens import TEXT_OF, find_tokens
from .alignment import find_groups, link_tokens
from .cells import id_lists, joined
from .gaze import activity_table, fixation_table, place_fixations, reading
from .keystrokes import all_changes, find_strokes, keystroke_table, unit_table
from .production import token_tables

THRESHOLDS = (300, 500, 1_000, 2_000, 5_000)
_CRITT = Settings(pause_ms=1_000, fdur_ms=200_000, drafting_share=0.62)
"""The tables have their thresholds in their names, so the analyst's own do not apply."""


def tprdb_tables(log: Log, alignments: pd.DataFrame | None = None) -> dict[str, pd.DataFrame]:
    """By the ending of their files. Each has `session_row`. The log's own alignments come first."""
    gaps = find_gaps(log)
    writings = [writing for writing in find_writings(log, gaps) if writing.visit_rows]
    zeros = pd.Series({writing.row: writing.zero for writing in writings}, dtype=float)
    changes = all_changes(log, writings)
    alignments = alignments if log.alignments is None else log.alignments
    tokens = _tokens(log, alignments)
    gaze = place_fixations(log, zeros, changes, tokens)
    tokens = {side: each.join(reading(gaze, side, "row", each)) for side, each in tokens.items()}

    source, target = tokens["source"], tokens["target"]
    strokes, pieces = find_strokes(log, changes, target)
    pieces["session_row"] = strokes["session_row"].reindex(pieces["key"]).to_numpy()
    of_token = target.reindex(strokes["token"]).set_axis(strokes.index)
    strokes["TTseg"] = log.segments["segment"].to_numpy()[strokes["segment_row"]]
    strokes["TTid"] = of_token["Id"].fillna(strokes["told"].where(strokes["told"] > 0))
    sources = id_lists(source["Id"], source["group"]).drop(-1, errors="ignore")
    strokes["STid"] = of_token["group"].map(sources)

    zeros = zeros.reindex(log.sessions.index)
    phases = find_phases(log, gaps, _CRITT).sub(zeros, axis=0).round(6)
    units = _units(log, gaps, zeros)
    segments = _segment_table(log, gaps, strokes, tokens, gaze)
    tables = {
        "kd": keystroke_table(strokes, phases["revision"]),
        "pu": unit_table(strokes, units),
        "au": activity_table(units, gaze, strokes, _CRITT.pause_ms),
        "fd": fixation_table(log, gaze, tokens),
        **token_tables(source, target, pieces, alignments is not None),
        "sg": segments,
        "ss": _session_table(segments, units, phases),
    }
    written = zeros.dropna().index
    return {name: table[table["session_row"].isin(written)] for name, table in tables.items()}


def _tokens(log: Log, alignments: pd.DataFrame | None) -> dict[str, pd.DataFrame]:
    source, target = (
        find_tokens(log, side).join(log.segments[["session_row", "segment"]], on="segment_row")
        for side in ("source", "target")
    )
    for tokens in (source, target):
        tokens["Id"], tokens["group"] = tokens.groupby("session_row").cumcount() + 1, -1
    if alignments is not None:
        links = link_tokens(alignments, source, target)
        source["group"], target["group"] = find_groups(links, len(source), len(target))
    return {"source": source, "target": target}


def _units(log: Log, gaps: pd.DataFrame, zeros: pd.Series) -> pd.DataFrame:
    edited = gaps["before_edit"].to_numpy()
    edits = gaps[edited].assign(session_row=log.session_rows(gaps)[edited])
    edits["end"] = (edits["end"] - zeros.to_numpy()[edits["session_row"]]).round(6)
    grouped = edits.groupby(np.cumsum(unit_starts(log, gaps, _CRITT))[edited])
    units = grouped[["session_row", "edit_row"]].first()
    units = units.assign(start=grouped["end"].first(), end=grouped["end"].last())
    return units.dropna().reset_index(drop=True)


def _segment_table(
    log: Log,
    gaps: pd.DataFrame,
    strokes: pd.DataFrame,
    tokens: dict[str, pd.DataFrame],
    gaze: pd.DataFrame,
) -> pd.DataFrame:
    times, ms, inner = dict(timing.measure(log, gaps, _CRITT)), gaps["ms"], gaps["between_edits"]
    table = {
        "session_row": log.segments["session_row"],
        "STseg": log.segments["segment"],
        "TTseg": log.segments["segment"],
        "Nedit": times["visits"],
        "Dur": times["tdur_ms"],
        "FDur": times["fdur_ms"],
        "PreGap": log.total(gaps, ms * (gaps["before_edit"] & ~inner)),
        "EndGap": log.total(gaps, ms * ~gaps["before_edit"]),
    }
    for limit in THRESHOLDS:
        table[f"TG{limit}"] = log.total(gaps, ms * (inner & (ms > limit)))
        table[f"TD{limit}"] = log.total(gaps, ms * (inner & (ms <= limit)))
        table[f"TB{limit}"] = log.total(gaps, inner & (ms > limit))
    for maker, chosen in (("", strokes["own"]), ("A", ~strokes["own"])):
        table |= {
            maker + name: log.total(strokes, strokes[name] * chosen) for name in ("Ins", "Del")
        }
    for letter, side in (("S", "source"), ("T", "target")):
        table[f"Tok{letter}"] = tokens[side].groupby("segment_row").size().astype(float)
        table[f"Len{letter}"] = log.segments[TEXT_OF[side]].str.len()
        looks = reading(gaze, side, "segment_row", log.segments)
        table |= {f"{name}{letter}": column for name, column in looks.items()}
    table["String"] = joined(tokens["target"]["text"], tokens["target"]["segment_row"])
    return pd.DataFrame(table, log.segments.index)


def _session_table(
    segments: pd.DataFrame, units: pd.DataFrame, phases: pd.DataFrame
) -> pd.DataFrame:
    grouped = segments.groupby("session_row")
    sums = grouped.sum(numeric_only=True, min_count=1)
    typing = (units["end"] - units["start"]).groupby(units["session_row"])
    table = {
        "session_row": phases.index.to_series(),
        "STseg": grouped.size(),
        "TTseg": grouped.size(),
        "Dur": phases["end"],
        "TimeD": phases["drafting"],
        "TimeR": phases["revision"],
        "FDur": sums["FDur"],
        "D5000": sums["TD5000"],
        "D1000": typing.sum().reindex(phases.index, fill_value=0),
        "N1000": typing.size().reindex(phases.index, fill_value=0),
    }
    # Unlike a segment's, a session's insertions and deletions include the automatic ones.
    table |= {name: sums[name] + sums[f"A{name}"] for name in ("Ins", "Del")}
    others = ["AIns", "ADel", "FixS", "TrtS", "FixT", "TrtT", "TokS", "LenS", "TokT", "LenT"]
    return pd.DataFrame(table, phases.index).join(sums[others])

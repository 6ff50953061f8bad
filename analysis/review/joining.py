"""Judgements beside what the study knows of their texts: session, time, and exclusion."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..exclusions import matches
from ..rules import Rule

_SEGMENT = ["participant", "document", "segment"]
_SIDES = [
    ("condition", "baseline"),
    ("participant", "baseline_participant"),
    ("text", "baseline_text"),
]


def turned(rows: pd.DataFrame, turning: pd.Series | bool = True) -> pd.DataFrame:
    """Preferences as they are for the other text of the pair."""
    which = pd.Series(turning, rows.index)
    swaps = {a: rows[a].mask(which, rows[b]) for pair in _SIDES for a, b in (pair, pair[::-1])}
    score, shown = rows["score"], rows["shown"]
    return rows.assign(
        **swaps, score=score.mask(which, 0 - score), shown=shown.mask(which, 3 - shown)
    )


def with_segments(rows: pd.DataFrame, segments: pd.DataFrame, time: str) -> pd.DataFrame:
    """`time` names the measure to take. Outputs from a table have no segment to join."""
    wanted = ["session", "task", "position", "time_ms", "excluded"]
    known = segments[[*_SEGMENT, "session", "task", "position", "excluded"]]
    known = known.astype({"segment": float}).assign(time_ms=segments[time], own_texts=True)
    keys = [*_SEGMENT, "own_texts"]
    found = rows[keys].merge(known, how="left", on=keys).set_axis(rows.index)
    found["excluded"] = found["excluded"].fillna(False).astype(bool)
    found["session"] = found["session"].fillna("")
    pace_ms = found["time_ms"] / rows["source_words"].clip(1)
    return rows.assign(**{name: found[name] for name in wanted}, pace_ms=pace_ms)


def ruled_out(rows: pd.DataFrame, rules: Sequence[Rule]) -> np.ndarray:
    """Beyond excluded segments: the reviewers whom a rule names, and tables' outputs."""
    out, everything = np.zeros(len(rows), bool), np.ones(len(rows), bool)
    # Where the texts are from a table, the study's only participants are its reviewers.
    table = rows[["condition", "document"]].assign(participant=rows["reviewer"])
    for rule in (rule for rule in rules if rule.column in table and not rule.session):
        out |= matches(rule, table, everything) & ~rows["own_texts"].to_numpy()
        if rule.column == "participant":
            out |= rows["reviewer"].isin(rule.values).to_numpy()
    return out

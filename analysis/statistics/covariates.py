"""The covariates and moderators that an analyst can name, as a value for each segment."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..measures import copy_typing
from ..questionnaires.scales import named
from .matrices import Factor, factor
from .numbers import as_numbers

ALIASES = {"language": "target_language", "typing": copy_typing.SPEED.name}

_NAMES = ("group", "document", "participant", "condition", "flags")
_TAKEN = re.compile(
    r"(condition|document|moderator|log_|slope_|covariate_).*|time|participant|item"
    r"|if|else|repeat|while|function|for|next|break|in"
)
"""The names of the default model, and those that R keeps for itself."""


def gather(
    names: Sequence[str],
    segments: pd.DataFrame,
    participants: pd.DataFrame,
    answers: pd.DataFrame,
    scores: pd.DataFrame,
) -> pd.DataFrame:
    """The segments, with a column for each name that a table has."""
    answered = answers[answers["answer_status"] == "answered"]
    found = {}
    for name in (name for name in names if name not in segments):
        column = ALIASES.get(name, name)
        if column in segments:
            found[name] = segments[column]
        elif column in participants:
            found[name] = _spread(segments, participants, participants[column])
        elif len(own := answered[named(answered, "question", name)]):
            numeric = own["value"].notna().all()
            if set(own["type"]).isdisjoint({"multiple", "ranking"}):
                found[name] = _spread(segments, own, own["value" if numeric else "answer"])
        elif len(own := scores[named(scores, "scale", name)]):
            found[name] = _spread(segments, own, own["score"])
    return segments.join(pd.DataFrame(found, index=segments.index))


def _spread(segments: pd.DataFrame, table: pd.DataFrame, values: pd.Series) -> pd.Series:
    """Each value on the segments that it is about: a participant's, a task's, or a single one."""
    keys = [
        name
        for name in ("participant", "condition", "session", "segment")
        if name in table and table[name].replace("", np.nan).notna().all()
    ]
    grouped = values.groupby([table[name] for name in keys])
    each = grouped.mean() if values.dtype.kind == "f" else grouped.last()
    return segments[keys].join(each.rename("found"), on=keys)["found"]


def _numbers(column: pd.Series) -> pd.Series | None:
    """Unless they are only the names of groups or the like."""
    names_things = column.name in _NAMES or column.dtype == bool
    return None if names_things else as_numbers(column)


def is_filled(column: pd.Series) -> np.ndarray:
    if (numbers := _numbers(column)) is not None:
        return numbers.notna().to_numpy()
    return (column.notna() & (column != "")).to_numpy(dtype=bool)


def as_variable(column: pd.Series) -> np.ndarray | Factor:
    numbers = _numbers(column)
    return factor(column) if numbers is None else numbers.to_numpy()


def is_partly_numeric(column: pd.Series) -> bool:
    """Whether it is taken as categories though most of them are numbers, as after a slip."""
    if column.name in _NAMES or _numbers(column) is not None:
        return False
    return bool(column.astype("str").str.fullmatch(r"[-−]?[0-9.,]+").mean() > 0.5)


def safe_name(name: str, number: int) -> str:
    """What a covariate is called in a formula."""
    plain = re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) and not _TAKEN.fullmatch(name)
    return name if plain else f"covariate_{number}_"

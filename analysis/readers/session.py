"""One imported session in plain columns, and the joining of many into the session model.

A log often holds only a few thousand events, and making data frames of so few would take longer
than reading them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..model import POINTERS, Log

Columns = dict[str, Any]
"""A table of the model as lists, NumPy arrays or Arrow arrays. `*_row` counts in the session."""

ORIGINS = ["type", "delete", "paste", "cut", "undo", "redo", "compose", "unkeyed", "system"]
TYPE, DELETE, PASTE, CUT, UNDO, REDO, COMPOSE, UNKEYED, SYSTEM = range(len(ORIGINS))
ORIGINS += ["accept", "drag", "drop", "replace", "click"]
ROLES = ["text", "erase", "navigation", "command", "composition", "modifier", "confirm", "unknown"]
TEXT, ERASE, NAVIGATION, COMMAND, COMPOSITION, MODIFIER, CONFIRM, UNKNOWN = range(len(ROLES))
CLICK = ORIGINS.index("click")

ROWS_AT_ONCE = 500_000

_CODED = {"origin": ORIGINS, "role": ROLES}
_TEXTS = {"source", "mt", "final_text", "start_text", "end_text", "removed", "inserted", "item"}
_TEXTS |= {"condition", "document", "flag", "window", "side", "item_key", "raw_mt"}
_TYPES = {
    **dict.fromkeys(["references", "columns"], object),
    **dict.fromkeys(["confirmed", "outside"], bool),
    **dict.fromkeys(["session_row", "segment_row", "visit_row", "segment", "token"], np.int64),
    "time": float,
    **dict.fromkeys(["offset", "insertions", "deletions"], np.int64),
}


@dataclass(slots=True)
class Session:
    about: dict[str, Any]
    """Its row of `Log.sessions`."""
    tables: dict[str, Columns]
    """By their names in `Log`. `origin` and `role` are places in `ORIGINS` and `ROLES`, and
    `stated` has a row for each segment."""

    def rows(self, table: str) -> int:
        return len(next(iter(self.tables.get(table, {}).values()), ()))


def no_rows() -> Columns:
    """A table to append to."""
    return defaultdict(list)


def session_label(labels: Iterable[str]) -> str:
    """A session's condition, document or the like, from those of its segments."""
    return "+".join(sorted({*labels} - {""}))


def flag_table(**flagged: Iterable[int]) -> Columns:
    pairs = [(row, flag) for flag, rows in flagged.items() for row in sorted(set(rows))]
    return {"segment_row": [row for row, _ in pairs], "flag": [flag for _, flag in pairs]}


def join_sessions(sessions: Iterable[Session]) -> Iterator[Log]:
    """Logs of a bounded size, each of sessions that tell the same things."""
    waiting: dict[tuple, list[Session]] = {}
    size = 0
    for session in sessions:
        told = [(name, *columns) for name, columns in session.tables.items()]
        waiting.setdefault((*session.about, *told), []).append(session)
        size += sum(map(session.rows, session.tables))
        if size >= ROWS_AT_ONCE:
            yield from map(_log, waiting.values())
            waiting, size = {}, 0
    yield from map(_log, waiting.values())


def keep_sessions(log: Log, kept: np.ndarray) -> Log:
    """The log with only some of its sessions."""
    if kept.all():
        return log
    masks = {"sessions": kept}
    tables: dict[str, Any] = {"sessions": log.sessions[kept].reset_index(drop=True)}
    for name, table in vars(log).items():
        if not isinstance(table, pd.DataFrame) or name == "sessions":
            continue
        table = table.reset_index(names="segment_row") if name == "stated" else table
        pointers = [column for column in POINTERS if column in table]
        masks[name] = masks[POINTERS[pointers[0]]][table[pointers[0]].to_numpy(dtype=int)]
        table = table[masks[name]].reset_index(drop=True)
        for column in pointers:
            # The last entry is for -1, which points nowhere.
            new_rows = np.append(np.cumsum(masks[POINTERS[column]]) - 1, -1)
            table[column] = new_rows[table[column].to_numpy(dtype=int)]
        tables[name] = table.set_index("segment_row") if name == "stated" else table
    return replace(log, **tables)


def _log(sessions: list[Session]) -> Log:
    tables: dict[str, Any] = {}
    for name, columns in sessions[0].tables.items():
        parts = {column: [each.tables[name][column] for each in sessions] for column in columns}
        # Any stated figure may be NaN, even one that is a whole number in the table of edits.
        table = {
            column: np.concatenate(each, dtype=float) if name == "stated" else _joined(column, each)
            for column, each in parts.items()
        }
        owners = np.repeat(np.arange(len(sessions)), [each.rows(name) for each in sessions])
        for column in table.keys() & POINTERS:
            firsts = np.cumsum([0, *(each.rows(POINTERS[column]) for each in sessions)])
            table[column] = np.where(table[column] < 0, -1, table[column] + firsts[owners])
        if name in ("segments", "fixations"):
            table["session_row"] = owners
        tables[name] = pd.DataFrame(table, copy=False)
    return Log(sessions=pd.DataFrame([each.about for each in sessions]), **tables)


def _joined(column: str, parts: Sequence[Any]) -> Any:
    if column in _TEXTS:
        arrays = [pa.array(part, pa.large_string()) for part in parts]
        return pd.array(pa.concat_arrays(arrays), dtype="str")
    if column in _CODED:
        codes = np.concatenate([np.asarray(part, np.int8) for part in parts])
        return pd.Categorical.from_codes(codes, pd.Index(_CODED[column]))
    if _TYPES.get(column) is object:
        return np.fromiter(chain.from_iterable(parts), object)
    arrays = [np.asarray(part, _TYPES.get(column)) for part in parts]
    return np.concatenate([each for each in arrays if len(each)] or arrays)

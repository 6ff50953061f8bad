"""What the other tables of a TPR-DB session add to its keystrokes."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .session import Columns
from .tprdb_files import Table, first_id, ids, read_tprdb

RowOf = Callable[[np.ndarray], np.ndarray]
"""The row among the segments for each target segment's number, or -1."""

_SLACK = 3
"""How far ahead a token is sought: past white space, and a mark that the tables have lost."""


class _Token(NamedTuple):
    row: int
    start: int
    end: int


def segment_numbers(path: Path, edited: np.ndarray) -> tuple[np.ndarray, RowOf, dict[str, Columns]]:
    """The segments, from .sg if it is there: it joins aligned ones, and has those left unedited."""
    leaders = {number: number for number in np.unique(edited).tolist()}
    told: dict[int, tuple] = {}
    if table := _beside(path, ".sg", "STseg TTseg", "TokS TokT"):
        columns = (table.coded("STseg").tolist(), table.numbers("TokS"), table.numbers("TokT"))
        for cell, *row in zip(table.coded("TTseg").tolist(), *columns, strict=True):
            if targets := ids(cell):
                leaders |= dict.fromkeys(targets, targets[0])
                told[targets[0]] = tuple(row)
    numbers = np.unique(np.array(list(leaders.values()), dtype=np.int64))
    members = np.array(sorted(leaders), dtype=np.int64)
    rows = np.searchsorted(numbers, [leaders[each] for each in members.tolist()])

    def row_of(targets: np.ndarray) -> np.ndarray:
        places = np.searchsorted(members, targets).clip(max=len(members) - 1)
        return np.where(members[places] == targets, rows[places], -1)

    known = [told.get(number, (str(number), np.nan, np.nan)) for number in numbers.tolist()]
    segments = {"segment": numbers, "item_key": [each[0] for each in known]}
    stated = {"source_words": [each[1] for each in known], "words": [each[2] for each in known]}
    return numbers, row_of, {"segments": segments, "stated": stated}


def add_companions(path: Path, tables: dict[str, Columns], row_of: RowOf) -> None:
    keys = tables["segments"]["item_key"]
    of_source = {number: row for row, key in enumerate(keys) for number in ids(key)}
    sources = tables["segments"]["source"] = [None] * len(keys)
    if table := _beside(path, ".st", "STseg SToken TTid"):
        source = _source_tokens(table, sources, of_source)
        finals = tables["segments"].get("final_text")
        if finals and (words := _beside(path, ".tt", "TTseg TToken")):
            target = _target_tokens(words, finals, row_of)
            tables |= _aligned(source, target, table.coded("TTid").tolist())
    if gaze := _beside(path, ".fd", "Seg STid TTid", "Time Dur Win X Y"):
        tables["fixations"] = _fixations(gaze, of_source, row_of)


def session_length(path: Path) -> float:
    """From the session's own .ss table, or from one for the whole study."""
    own = path.with_suffix(".ss")
    for file in (
        [own] if own.is_file() else _study_tables(path.parent, path.parent.stat().st_mtime_ns)
    ):
        if (ms := _lengths(file, file.stat().st_mtime_ns).get(path.stem)) is not None:
            return ms
    return np.nan


@lru_cache(maxsize=1)
def _study_tables(folder: Path, stamp: int) -> list[Path]:
    return [file for file in sorted(folder.glob("*.ss")) if not file.with_suffix(".kd").exists()]


@lru_cache(maxsize=8)
def _lengths(path: Path, stamp: int) -> dict[str, float]:
    table = read_tprdb(path, numbers="Dur")
    return dict(zip(table.coded("Session").tolist(), table.numbers("Dur").tolist(), strict=True))


def _beside(path: Path, suffix: str, texts: str, numbers: str = "") -> Table | None:
    file = path.with_suffix(suffix)
    return read_tprdb(file, texts=texts, numbers=numbers) if file.is_file() else None


def _source_tokens(table: Table, sources: list, of_source: dict[int, int]) -> list[_Token]:
    """Fill in the sources as tokens between spaces, which is all that the tables keep of them."""
    tokens = []
    rows = table.coded("STseg").map(lambda cell: of_source.get(first_id(cell), -1)).tolist()
    for row, word in zip(rows, table.coded("SToken").tolist(), strict=True):
        if row >= 0:
            sources[row] = word if sources[row] is None else f"{sources[row]} {word}"
        end = len(sources[row]) if row >= 0 else 0
        tokens.append(_Token(row, end - len(word), end))
    return tokens


def _target_tokens(table: Table, finals: list[str], row_of: RowOf) -> list[_Token]:
    """Where each token stands in the text that the keystrokes give."""
    tokens, reached = [], [0] * (len(finals) + 1)
    rows = row_of(table.coded("TTseg").map(first_id)).tolist()
    for row, word in zip(rows, table.coded("TToken").tolist(), strict=True):
        text = finals[row] if row >= 0 else ""
        start = text.find(word, reached[row], reached[row] + len(word) + _SLACK)
        if start < 0:
            start = len(text) - len(text[reached[row] :].lstrip())
        reached[row] = min(start + len(word), len(text))
        tokens.append(_Token(row, start, reached[row]))
    return tokens


def _aligned(source: list[_Token], target: list[_Token], links: list[str]) -> dict[str, Columns]:
    pairs = [
        (token, target[number - 1])
        for token, cell in zip(source, links, strict=True)
        for number in ids(cell)
        if number <= len(target) and target[number - 1].row == token.row >= 0
    ]
    spans = np.array([(*one, *other[1:]) for one, other in pairs], dtype=int).reshape(-1, 5)
    names = ["segment_row", "source_start", "source_end", "target_start", "target_end"]
    rows, starts, ends = np.array([*source, *target], dtype=int).reshape(-1, 3).T
    sides = np.repeat(["source", "target"], [len(source), len(target)])
    tokens = {"segment_row": rows, "side": sides, "start": starts, "end": ends}
    return {
        "tokens": {name: column[rows >= 0] for name, column in tokens.items()},
        "alignments": dict(zip(names, spans.T, strict=True)),
    }


def _fixations(table: Table, of_source: dict[int, int], row_of: RowOf) -> Columns:
    start, ms, window = (table.numbers(name) for name in ("Time", "Dur", "Win"))
    on_source, segments = window == 1, table.coded("Seg")
    in_source = segments.map(lambda cell: of_source.get(first_id(cell), -1))
    tokens = [table.coded(name).map(first_id) for name in ("STid", "TTid")]
    columns = {
        "start": start,
        "end": start + ms,
        "window": np.where(on_source, "source", "target"),
        "segment_row": np.where(on_source, in_source, row_of(segments.map(first_id))),
        "offset": np.full(len(table), -1),
        "token": np.where(on_source, *tokens),
        "x": table.numbers("X"),
        "y": table.numbers("Y"),
    }
    kept = (start >= 0) & (ms > 0) & (on_source | (window == 2))
    return {name: column[kept] for name, column in columns.items()}

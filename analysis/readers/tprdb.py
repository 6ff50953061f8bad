"""Sessions from the tables of CRITT's Translation Process Research Database.

Every figure is worked out from the keystrokes in .kd. The other tables of a session add what the
keystrokes cannot tell. Only a .sg table that has no .kd is taken at its word.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ...texts.errors import located
from ..model import run_starts
from ..settings import Settings
from . import session as codes
from .changes import text_array
from .naming import field_name
from .session import Columns, Session
from .tprdb_companions import add_companions, segment_numbers, session_length
from .tprdb_files import Table, first_id, read_tprdb
from .whole_text.playback import infer_visits, play

_ABOUT = {
    "Part": "participant",
    "Task": "condition",
    "Condition": "condition",
    "Text": "document",
    "Group": "group",
    "SL": "source_language",
    "TL": "target_language",
}
_LABELS = " ".join(_ABOUT)
_STATED = {
    "Nedit": "visits",
    "Dur": "tdur_ms",
    "Ins": "insertions",
    "Del": "deletions",
    "TokS": "source_words",
    "TokT": "words",
}
_FDUR_MS = 200_000
_LOST_MARK = "'"
"""For an empty `Char`, which takes up a place in the text and is some kind of quotation mark."""


def read_keystrokes(path: Path) -> Iterator[Session]:
    table = read_tprdb(
        path, texts=f"{_LABELS} Type Char TTseg Seg TTid", numbers="Time Cursor Strokes"
    )
    sessions = table.sessions()
    for name, rows in sessions.items():
        named = path if len(sessions) == 1 else path.with_stem(Path(name).name or path.stem)
        yield _session(rows, named)


def read_segments(path: Path, settings: Settings) -> Iterator[Session]:
    columns = _STATED | {f"TD{settings.kdur_ms:g}": "kdur_ms"}
    if settings.fdur_ms == _FDUR_MS:
        columns["FDur"] = "fdur_ms"
    numbers = f"{' '.join(columns)} PreGap PostGap"
    sessions = read_tprdb(path, texts=f"{_LABELS} STseg TTseg", numbers=numbers).sessions()
    for name, rows in sessions.items():
        if not len(rows):
            raise located(path, None, "the table has no row below its header.")
        stated = {measure: rows.numbers(column) for column, measure in columns.items()}
        if "PostGap" in rows:
            # From version 3.0, Dur leaves out the gap before each visit.
            stated["tdur_ms"] = stated["tdur_ms"] + rows.numbers("PreGap")
        about = _about(rows, path) | {"session": name if len(sessions) > 1 else path.stem}
        targets = rows.coded("TTseg").map(first_id)
        sources = rows.coded("STseg").tolist()
        segments = {
            "segment": np.where(targets > 0, targets, rows.coded("STseg").map(first_id)),
            "item_key": sources,
        }
        yield Session(about, {"segments": segments, "stated": stated})


def _about(table: Table, path: Path) -> dict[str, Any]:
    told = {name: cell for column, name in _ABOUT.items() if (cell := table.first(column))}
    return dict.fromkeys(_ABOUT.values(), "") | field_name(path) | told


def _session(table: Table, path: Path) -> Session:
    place_column = "Seg" if "Seg" in table and "TTseg" not in table else "TTseg"
    table.require("Time", "Type", "Char", place_column)
    times = table.numbers("Time")
    if not np.isfinite(times).all():
        raise table.refuse(~np.isfinite(times), "this keystroke has no time. Mend or remove it.")
    places = _filled(table.coded(place_column).map(first_id))
    numbers, row_of, tables = segment_numbers(path, places)
    if not len(numbers):
        raise located(table.path, None, "there is no keystroke in this table.")

    edits = _edits(table) | {"time": times, "token": table.coded("TTid").map(first_id)}
    visits, edits["visit_row"] = infer_visits(places, times, edits["origin"])
    visits["segment_row"] = row_of(visits["segment_row"])
    tables |= {"visits": visits, "edits": edits}
    about = _about(table, path)
    # A post-editor starts from a text that the table does not hold.
    if not about["condition"].upper().startswith(("P", "E", "R")):
        _add_texts(table, tables, row_of(places))
    edits.pop("written")
    add_companions(path, tables, row_of)
    ms = session_length(path)
    about |= {"session": path.stem, "inferred_visits": True, "start": 0.0, "end": ms, "task_ms": ms}
    return Session(about, tables)


def _filled(places: np.ndarray) -> np.ndarray:
    """A keystroke without a segment goes with the one before it, or else with the first."""
    known = np.flatnonzero(places > 0)
    if not len(known):
        return np.ones_like(places)
    return places[np.maximum.accumulate(np.where(places > 0, np.arange(len(places)), known[0]))]


def _edits(table: Table) -> Columns:
    kinds, characters = table.coded("Type"), table.coded("Char")
    puts = kinds.map(lambda kind: kind.lower().endswith("ins"), bool)
    cuts = kinds.map(lambda kind: kind.lower().endswith("del"), bool)
    if not (puts | cuts).all():
        row = int(np.argmin(puts | cuts))
        problem = f'the type "{kinds.tolist()[row][:20]}" is no insertion or deletion. Mend it.'
        raise table.refuse(~(puts | cuts), problem)

    texts = [value.replace("_", " ") or _LOST_MARK for value in characters.values]
    lengths = np.array([len(text) for text in texts])[characters.codes]
    strokes = table.numbers("Strokes")
    counts = np.where(np.isfinite(strokes), strokes, lengths).astype(np.int64)
    by_hand = np.where(cuts, codes.DELETE, np.where(lengths > 1, codes.PASTE, codes.TYPE))
    makers = kinds.map(lambda kind: {"A": codes.SYSTEM, "S": codes.UNKEYED}.get(kind[:1], -1))
    choices = text_array([*texts, ""])
    return {
        "origin": np.where(makers < 0, by_hand, makers),
        "insertions": counts * puts,
        "deletions": counts * cuts,
        "inserted": choices.take(np.where(puts, characters.codes, len(texts))),
        "removed": choices.take(np.where(cuts, characters.codes, len(texts))),
        "written": (lengths * cuts, lengths * puts),
    }


def _add_texts(table: Table, tables: dict[str, Columns], homes: np.ndarray) -> None:
    """The texts, if the keystrokes replay from an empty page."""
    edits, visits = tables["edits"], tables["visits"]
    cuts, puts = edits["written"]
    # The cursor of a block is at its last character.
    cursors = np.nan_to_num(table.numbers("Cursor"), nan=-1).astype(np.int64) - (cuts + puts - 1)
    played = play(table.path, _joined(edits["inserted"]), cursors, cuts, puts)
    if not played.fits.all() or edits["token"].max(initial=0) > len(played.final) + 1:
        return
    count, segments = len(tables["segments"]["segment"]), np.repeat(homes, puts)
    division = played.divide(segments, count, homes)
    edits |= {name: division.edits[name] for name in ("offset", "removed")}
    if run_starts(homes).sum() == len(visits["start"]):
        visits |= division.visits
    order = np.argsort(segments[played.final], kind="stable")
    finals = played.texts(played.final[order], np.bincount(segments[played.final], minlength=count))
    tables["segments"]["final_text"] = [text.strip() for text in finals.to_pylist()]


def _joined(texts: Any) -> str:
    return texts.buffers()[2].to_pybytes().decode() if len(texts) else ""

"""A plain table with a row for each segment that someone translated."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from ...texts.cells import is_yes, unguarded
from ...texts.errors import located
from ...texts.segments import clean_text
from ...texts.spelling import check_spelling
from ...texts.tables import WORKBOOK_SUFFIXES, read_rows
from ..codebook import ENTRIES
from ..flags import FLAGS
from ..measures.table import MEASURES
from ..measures.wording import DETAILS
from .cells import read_numbers
from .naming import GROUPINGS, LABEL_NAMES, LABELS, TASK, our_names
from .session import Columns, Session, flag_table, session_label

_OTHER_NAMES = {
    **LABEL_NAMES,
    "segment": "segment_id seg sentence sentence_id",
    "source": "src source_text",
    "mt": "mt_text machine_translation",
    "final_text": "post_edit pe target translation",
    "reference": "ref",
    "tdur_ms": "tdur milliseconds ms time_ms duration_ms time_(ms) time_[ms]",
    "fdur_ms": "fdur",
    "kdur_ms": "kdur",
    "seconds": "time_s duration_s time_seconds time_(s) time_[s] edit_time",
    "minutes": "time_min time_minutes time_(min) time_[min]",
    "characters": "chars",
    "keystrokes": "keys k_total",
    "ter_length": "reference_words",
}
_MS = {"seconds": 1_000, "minutes": 60_000}
_FIGURES = [entry.name for entry in (*MEASURES, *DETAILS) if entry.unit != "text"]
_COUNTS = {"characters", "keystrokes", "words", "source_words", "insertions", "deletions"}
_FRACTIONS = ("ter", "hter", "ksr", "esr")
_TEXTS = ("source", "raw_mt", "mt", "final_text")
_DERIVED = ("word_unit", "hter_label", "esr_note", "excluded_by")
_NOBODY = {"", "total", "totals", "grand total", "sum", "mean", "average"}


def read(path: Path) -> Iterator[Session]:
    lines, cells = _read_columns(path)
    figures = _figures(path, lines, cells)
    _check_labels(path, lines, cells)
    _keep_studies_apart(cells)
    tasks = figures.pop("task", np.full(len(lines), np.nan))
    told = {"study", "session", "segment", "item", "reference", "flags", "excluded", "simulated"}
    own = [name for name in cells if name not in {*told, *LABELS, *_TEXTS, *_DERIVED}]

    for name, rows in _sessions(cells).items():
        part = {column: [values[row] for row in rows] for column, values in cells.items()}
        own_lines = [lines[row] for row in rows]
        segments = _segments(path, part, own_lines)
        segments["columns"] = [{each: cells[each][row] for each in own} for row in rows]
        about: Columns = {
            each: session_label(part[each]) for each in ("study", *LABELS) if each in part
        }
        about |= {"session": name, "task": tasks[rows[0]]}
        about["simulated"] = is_yes(path, own_lines[0], "simulated", part.get("simulated", [""])[0])
        stated = {each: values[rows] for each, values in figures.items()}
        tables = {"segments": segments, "flags": _flags(path, part, own_lines)}
        yield Session(about, tables | ({"stated": stated} if stated else {}))


def _is_header(names: Sequence[str]) -> bool:
    return "participant" in our_names(names, _OTHER_NAMES).values()


def _read_columns(path: Path) -> tuple[list[int], dict[str, list[str]]]:
    rows = read_rows(path, is_header=_is_header, wanted='the column "participant"')
    if not rows:
        raise located(path, None, "the table has no row below its header.")
    names = our_names(list(rows[0].cells), _OTHER_NAMES).values()
    columns = zip(*(row.cells.values() for row in rows), strict=True)
    cells = {name: list(column) for name, column in zip(names, columns, strict=True)}
    if "excluded_by" not in cells:
        cells = {name: list(map(clean_text, column)) for name, column in cells.items()}
    elif path.suffix.lower() not in WORKBOOK_SUFFIXES:
        # Our own segments.csv, in which an apostrophe keeps text from being run as a formula.
        for name, column in cells.items():
            if name not in ENTRIES or ENTRIES[name].unit == "text":
                cells[name] = [unguarded(cell) for cell in column]
    return [row.line for row in rows], cells


def _figures(path: Path, lines: list[int], cells: dict[str, list[str]]) -> dict[str, np.ndarray]:
    """Take the columns that hold our measures out of `cells`."""
    time = next((name for name in ("tdur_ms", *_MS) if name in cells), None)
    if time is None and (vague := next((n for n in ("time", "duration") if n in cells), None)):
        problem = f'the unit of "{vague}" is unknown. Call it "seconds", "minutes" or "tdur_ms".'
        raise located(path, None, problem)
    ordered = all(TASK.fullmatch(cell) for cell in cells.get("task", ["none"]))
    names = [name for name in cells if name in (time, "position", *_FIGURES, *["task"] * ordered)]
    figures = read_numbers(path, {name: cells.pop(name) for name in names}, lines, _COUNTS)
    if time in _MS:
        figures["tdur_ms"] = (figures.pop(time) * _MS[time]).round(3)
    for name in figures.keys() & _FRACTIONS:
        if (figures[name] > 5).sum() > (figures[name] <= 5).sum():
            problem = f'"{name}" seems to be in percent. Give it as a fraction (0.42) or as 42%.'
            raise located(path, None, problem)
    return figures


def _check_labels(path: Path, lines: list[int], cells: dict[str, list[str]]) -> None:
    for line, name in zip(lines, cells["participant"], strict=True):
        if name.casefold().rstrip(":") in _NOBODY:
            problem = "this row has no participant. Fill it in or, if it is a total, remove it."
            raise located(path, line, problem)
    if "excluded_by" not in cells:
        for label in GROUPINGS:
            check_spelling(path, label, cells.get(label, []), lines)


def _keep_studies_apart(cells: dict[str, list[str]]) -> None:
    if len(set(cells.get("study", ()))) > 1:
        for name in cells.keys() & {"participant", "session"}:
            pairs = zip(cells["study"], cells[name], strict=True)
            cells[name] = [f"{study}/{cell.removeprefix(f'{study}/')}" for study, cell in pairs]


def _sessions(cells: dict[str, list[str]]) -> dict[str, list[int]]:
    """The rows of each. A name that participants share, such as 1, is a part of the session's."""
    people, named = cells["participant"], cells.get("session", [""])
    if all(named) and len(set(named)) == len(set(zip(people, named, strict=True))):
        names = named
    else:
        parts = [
            cells[n] for n in ("participant", "session", "document", "condition") if n in cells
        ]
        names = ["_".join(filter(None, row)) for row in zip(*parts, strict=True)]
    sessions = defaultdict(list)
    for row, name in enumerate(names):
        sessions[name].append(row)
    return sessions


def _segments(path: Path, part: dict[str, list[str]], lines: list[int]) -> Columns:
    blank = [""] * len(lines)
    names, documents = part.get("segment", blank), part.get("document", blank)
    first: dict[tuple[str, str], int] = {}
    for document, name, line in zip(documents, names, lines, strict=True):
        if name and first.setdefault((document, name), line) != line:
            problem = (
                f"this participant's segment is on line {first[document, name]} too. Add the two "
                'rows up, or tell them apart in a column "document" or "session".'
            )
            raise located(path, line, problem)
    numbered = all(re.fullmatch(r"[0-9]{1,15}(\.0+)?", name) for name in names)
    numbers = [int(float(name)) for name in names] if numbered else list(range(1, len(lines) + 1))
    names = list(map(str, numbers)) if numbered else names

    # Without a name or a number, the order of rows says nothing of which text a row is.
    known_by = [
        "/".join(filter(None, pair)) if pair[1] or len(lines) == 1 else ""
        for pair in zip(documents, names, strict=True)
    ]
    given = zip(part.get("item", blank), part.get("source", blank), known_by, strict=True)
    ours = "excluded_by" in part
    return {
        "segment": numbers,
        "item": [item if ours else None if source else item or key for item, source, key in given],
        "references": [(cell,) if cell else () for cell in part.get("reference", blank)],
        **{name: [cell or None for cell in part.get(name, blank)] for name in _TEXTS},
        **{name: part[name] for name in ("condition", "document") if name in part},
    }


def _flags(path: Path, part: dict[str, list[str]], lines: list[int]) -> Columns:
    flagged = defaultdict(list)
    for row, cell in enumerate(part.get("flags", ())):
        for name in FLAGS.keys() & cell.split():
            flagged[name].append(row)
    explained = {row for name, rows in flagged.items() if FLAGS[name].excludes for row in rows}
    for row, cell in enumerate(part.get("excluded", ())):
        if is_yes(path, lines[row], "excluded", cell) and row not in explained:
            flagged["excluded_in_table"].append(row)
    return flag_table(**flagged)

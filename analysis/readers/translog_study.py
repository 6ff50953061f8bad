"""A Translog-II log that tprlab exported, which names its segments and visits."""

from pathlib import Path
from typing import Any

import numpy as np

from ...study.replay import apply_edit
from ...texts.errors import located
from ...texts.safe_xml import Element
from ..flags import FLAGS
from ..model import run_starts
from . import session as codes
from .changes import with_counts
from .session import Columns, Session, flag_table
from .translog_keys import read_keys
from .whole_text.playback import infer_visits
from .xml_logs import numbers, whole_numbers

_LABELS = ("participant", "group", "condition", "document")
_SWITCHES = ("simulated", "suggests", "outside_resources")


def exported_session(path: Path, root: Element, about: dict[str, Any]) -> Session:
    study = root.find("Study")
    about = about | {name: study.get(name, about.get(name, "")) for name in _LABELS}
    about |= {name: study.get(name) == "true" for name in _SWITCHES}
    about["task"] = numbers(path, [study.get("task")], "task")[0] if study.get("task") else np.nan
    about["finished"] = study.get("finished") != "false"
    parts = study.findall("Segment")
    segments = {
        "segment": whole_numbers(path, [each.get("segId") for each in parts], "segId"),
        "source": [each.get("source") for each in parts],
        "mt": [each.get("mt") for each in parts],
        "final_text": [each.get("final") for each in parts],
        "confirmed": [each.get("confirmed") != "false" for each in parts],
        "references": [tuple(r.text or "" for r in each.iterfind("Reference")) for each in parts],
    }
    for name in ("condition", "document"):
        segments[name] = [each.get(name, about[name]) for each in parts]
    told = [each.get("flags", "").split() for each in parts]
    flags = {name: [row for row, names in enumerate(told) if name in names] for name in FLAGS}

    elements = root.findall("Events/Key")
    keys = read_keys(path, elements, time="ExactTime")
    elements = [elements[row] for row in keys.rows]
    origins = [
        codes.ORIGINS.index(name) if (name := each.get("Origin")) in codes.ORIGINS else origin
        for each, origin in zip(elements, keys.origins.tolist(), strict=True)
    ]
    edits: Columns = {"time": keys.times[keys.rows], "origin": np.array(origins, dtype=int)}
    edits |= {"removed": keys.removed, "inserted": keys.inserted}
    about["inferred_visits"] = root.find("Segments") is None
    if about["inferred_visits"]:
        places = _rows(path, elements, segments)
        visits, edits["visit_row"] = infer_visits(places, edits["time"], edits["origin"])
    else:
        visits, edits["visit_row"] = _visits(path, root.findall("Segments/Seg"), elements, segments)
    _replay([each.get("initial", "") for each in parts], visits, edits, keys.cursors.tolist())
    tables = {"segments": segments, "visits": visits, "edits": with_counts(edits)}
    return Session(about, tables | {"flags": flag_table(**flags)})


def _rows(path: Path, elements: list[Element], segments: Columns) -> np.ndarray:
    rows = {str(number): row for row, number in enumerate(segments["segment"])}
    for each in elements:
        if each.get("segId") not in rows:
            raise located(path, each.sourceline, "this names a segment that <Study> does not list.")
    return np.array([rows[each.get("segId")] for each in elements], dtype=int)


def _visits(
    path: Path, spans: list[Element], keys: list[Element], segments: Columns
) -> tuple[Columns, np.ndarray]:
    visits: Columns = {"segment_row": _rows(path, spans, segments)}
    visits["confirmed"] = [each.get("confirmed") != "false" for each in spans]
    for column, name in (("start", "open"), ("end", "close")):
        times = [each.get(f"Exact{name.capitalize()}", each.get(name)) for each in spans]
        visits[column] = numbers(path, times, name)
    rows = whole_numbers(path, [each.get("Visit") for each in keys], "Visit")
    if (np.diff([0, *rows[run_starts(rows)], len(spans) - 1]) < 0).any() and len(rows):
        raise located(path, None, "its keys do not follow the visits that <Segments> lists.")
    return visits, rows


def _replay(texts: list[str], visits: Columns, edits: Columns, cursors: list[int]) -> None:
    """Add each visit's texts and each edit's offset. The segments stand one to a line."""
    bounds = np.searchsorted(edits["visit_row"], np.arange(len(visits["start"]) + 1)).tolist()
    visits["start_text"], visits["end_text"], edits["offset"] = [], [], []
    for row, first, stop in zip(visits["segment_row"].tolist(), bounds, bounds[1:], strict=False):
        start, text = sum(map(len, texts[:row])) + row, texts[row]
        visits["start_text"].append(text)
        for each in range(first, stop):
            removed, inserted = edits["removed"][each], edits["inserted"][each]
            offset = cursors[each] - start if removed or inserted else 0
            edits["offset"].append(max(offset, -1))
            changed = apply_edit(text, offset, removed, inserted)
            text = text if changed is None else changed
        texts[row] = text
        visits["end_text"].append(text)

"""The XML logs of the CASMACAT workbench."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from ...study.replay import apply_edit
from ...texts.errors import located
from ...texts.files import read_bytes
from ...texts.safe_xml import Element
from ..changes import difference
from . import session as codes
from .changes import code_point_offset, from_outside, with_counts
from .naming import field_name
from .session import Columns, Session, no_rows
from .xml_logs import numbers, parse_log

_SEGMENT = re.compile(r"segment-(\d{1,15})\b(.*)")
_SPELLED = {"elementid": "elementId", "cursorposition": "cursorPosition"}
_BY_HAND = {"manual", "sourcecopied", "searchreplace"}
_SAVES = ("translated", "drafted", "approved")
_MARKS = ("segmentopened", "segmentclosed", "startsession", "stopsession", "mousedown", *_SAVES)
_FIELDS = {
    "text": "cursorposition deleted inserted previous text edition",
    "keydown": "which ctrl alt",
    "fixation": "duration offset x y",
    **dict.fromkeys(_MARKS, ""),
}
_ROLES = {
    **dict.fromkeys(map(str, (8, 46)), codes.ERASE),
    **dict.fromkeys(map(str, (9, *range(33, 41))), codes.NAVIGATION),
    **dict.fromkeys(map(str, (16, 17, 18, 20, 91, 92, 93, 224, 225)), codes.MODIFIER),
    **dict.fromkeys(map(str, (27, 45, *range(112, 124))), codes.COMMAND),
    "229": codes.UNKNOWN,
}
_TRUE = ("1", "true")

Event = tuple[Any, ...]
"""Its kind, `time` and `elementId`, and then its `_FIELDS`, which are None where it lacks them."""


def read(path: Path) -> Iterator[Session]:
    root = parse_log(path, read_bytes(path))
    parts = {each.tag.lower(): each for each in root}
    sources, drafts, finals = (
        _texts(parts.get(name)) for name in ("sourcetext", "initialtargettext", "finaltargettext")
    )
    if not sources or "events" not in parts:
        raise located(path, None, "this CASMACAT log lacks its source segments or its events.")
    work = _Work({name: row for row, name in enumerate(sources)})
    events, times = _events(path, parts["events"])
    for event, time in zip(events, (times - times[:1]).tolist(), strict=True):
        work.add(event, time)
    work.close(work.latest)

    mts = [drafts.get(name) or None for name in sources]
    visited = set(work.visits["segment_row"])
    segments = {
        "segment": [int(name) for name in sources],
        "source": list(sources.values()),
        "mt": mts,
        "final_text": [finals.get(name) or work.saved.get(row) for name, row in work.rows.items()],
    }
    segments["confirmed"] = [
        text is not None and row in visited for row, text in enumerate(segments["final_text"])
    ]
    languages = _attributes(parts["languages"]) if "languages" in parts else {}
    named = {name: (each.text or "").strip() for name, each in parts.items()}
    about = {
        # The workbench's own export calls everybody "test".
        "participant": "" if named.get("username") == "test" else named.get("username", ""),
        "document": PurePath(named.get("documentname", "")).stem,
        "condition": languages.get("gui") or languages.get("task", ""),
        "source_language": languages.get("source", ""),
        "target_language": languages.get("target", ""),
        "suggests": "ITP" in languages.get("gui", "").upper() or work.predicts,
        "trims": True,
        "start": 0.0,
        "end": work.latest,
        "task_ms": work.latest - work.breaks,
        "began": times[0] / 1000 if len(times) else np.nan,
    }
    yield Session(about | field_name(path), {"segments": segments} | work.tables(segments))


def _texts(holder: Element | None) -> dict[str, str]:
    """By id. An engine may have been asked several times, and its first answer was the draft."""
    texts: dict[str, str] = {}
    for each in () if holder is None else holder:
        if re.fullmatch("[0-9]{1,15}", name := _attributes(each).get("id", "")):
            texts.setdefault(name, each.text or "")
    return texts


def _attributes(element: Element) -> dict[str, str]:
    return {name.lower(): value for name, value in element.items()}


def _events(path: Path, holder: Element) -> tuple[list[Event], np.ndarray]:
    """In the order of time, and each once: the workbench sometimes sent them twice."""
    distinct: dict[Event, None] = {}
    forms: dict[str, tuple[str, list[bytes]]] = {}
    for each in holder:
        tag = each.tag
        kind, names = forms.get(tag) or forms.setdefault(tag, _form(each))
        if names:
            distinct[kind, *map(each.get, names)] = None
    events = list(distinct)
    times = numbers(path, [event[1] for event in events], "time")
    order = np.argsort(times, kind="stable")
    return [events[row] for row in order.tolist()], times[order]


def _form(element: Element) -> tuple[str, list[bytes]]:
    """An event's kind, and the attributes to read as this log spells them."""
    kind = element.tag.lower()
    spelled = _SPELLED | {name.lower(): name for name in element.attrib}
    wanted = f"time elementid {_FIELDS[kind]}".split() if kind in _FIELDS else []
    return kind, [spelled.get(name, name).encode() for name in wanted]


@lru_cache(maxsize=4096)
def _place(element_id: str | None) -> tuple[str, str]:
    """The segment, and the part of it."""
    match = _SEGMENT.match(element_id or "")
    return (match[1], match[2]) if match else ("", "")


@dataclass
class _Work:
    rows: dict[str, int]
    visits: Columns = field(default_factory=no_rows)
    edits: list[tuple[int, float, int, int, str, str]] = field(default_factory=list)
    keys: list[tuple[int, float, int]] = field(default_factory=list)
    clicks: list[tuple[int, float]] = field(default_factory=list)
    looks: list[tuple[float, float, str, int, float, float, float]] = field(default_factory=list)
    texts: dict[int, str] = field(default_factory=dict)
    saved: dict[int, str] = field(default_factory=dict)
    row: int | None = None
    """The segment that is open."""
    visit_row: int = -1
    latest: float = 0.0
    breaks: float = 0.0
    predicts: bool = False

    def add(self, event: Event, time: float) -> None:
        kind, (segment, part) = event[0], _place(event[2])
        row = self.rows.get(segment)
        in_box = row is not None and row == self.row and "editarea" in part
        if kind == "keydown":
            if in_box:
                self.keys.append((self.visit_row, time, _role(event[3], event[4], event[5])))
        elif kind == "text":
            if row is not None:
                self._change(event, row, time)
        elif kind == "startsession":
            # A session that was never stopped ended with its last event.
            self.close(self.latest)
            self.breaks += time - self.latest
        elif kind == "stopsession" or (kind == "segmentclosed" and row in (self.row, None)):
            self.close(time)
        elif kind == "mousedown" and in_box:
            self.clicks.append((self.visit_row, time))
        elif kind == "fixation" and row is not None:
            self._look(event, time, row, "source" if "source" in part else "target")
        elif kind == "segmentopened" and row is not None:
            self._open(row, time)
        elif kind in _SAVES and row in self.texts:
            self.saved[row] = self.texts[row]
        self.latest = time

    def _open(self, row: int, time: float) -> None:
        if row != self.row:
            self.close(time)
            self.row, self.visit_row = row, self.visit_row + 1
            self.visits["segment_row"].append(row)
            self.visits["start"].append(time)
            self.visits["start_text"].append(self.texts.get(row))

    def close(self, time: float) -> None:
        if self.row is not None:
            self.visits["end"].append(time)
            self.visits["end_text"].append(self.texts.get(self.row))
            self.row = None

    def _change(self, event: Event, row: int, time: float) -> None:
        cursor, removed, inserted, before, text, edition = event[3:]
        removed, inserted, edition = removed or "", inserted or "", (edition or "manual").lower()
        known = self.texts.get(row)
        before = (known or "") if before is None else before
        offset = int(cursor) if cursor and cursor.isdecimal() and len(cursor) < 10 else 0
        offset = offset if before.isascii() else code_point_offset(before, offset)
        after = apply_edit(before, offset, removed, inserted)
        if text is not None and text != after:
            after, (offset, removed, inserted) = text, difference(before, text)
        if edition in _BY_HAND:
            origin = codes.PASTE if len(inserted) > 1 else codes.TYPE if inserted else codes.DELETE
            self._open(row, time)
        else:
            origin = codes.SYSTEM
            self.predicts |= edition == "itp"

        if row == self.row:
            if known is None:
                self.visits["start_text"][-1] = before
            elif known != before:
                self.edits.append((self.visit_row, time, codes.SYSTEM, *difference(known, before)))
            if removed or inserted:
                self.edits.append((self.visit_row, time, origin, offset, removed, inserted))
        # A change between visits shows at the next change in one, as the system's.
        if row == self.row or known is None:
            self.texts[row] = before if after is None else after

    def _look(self, event: Event, time: float, row: int, window: str) -> None:
        ms, offset, x, y = map(_number, event[3:])
        if ms > 0:
            self.looks.append((time, time + ms, window, row, offset if offset >= 0 else -1, x, y))

    def tables(self, segments: Columns) -> dict[str, Columns]:
        names = ("segment_row", "start", "end", "start_text", "end_text")
        visits = {name: self.visits[name] for name in names}
        for visit_row, row in enumerate(visits["segment_row"]):
            if row not in self.texts:
                text = segments["mt"][row] or ""
                visits["start_text"][visit_row] = visits["end_text"][visit_row] = text
        edits = _named(self.edits, "visit_row time origin offset removed inserted")
        seen = [*segments["source"], *filter(None, segments["mt"]), *edits["removed"]]
        edits["outside"] = from_outside(edits["origin"], edits["inserted"], seen)
        tables = {"visits": visits, "edits": with_counts(edits)}
        if self.keys:
            tables["keys"] = _named(self.keys, "visit_row time role")
            clicks = _named(self.clicks, "visit_row time")
            tables["clicks"] = clicks | {"origin": [codes.CLICK] * len(self.clicks)}
        if self.looks:
            looks = _named(self.looks, "start end window segment_row offset x y")
            tables["fixations"] = looks | {"token": [-1] * len(self.looks)}
        return tables


def _named(rows: list, names: str) -> Columns:
    return dict.fromkeys(names.split(), ()) | dict(
        zip(names.split(), zip(*rows, strict=True), strict=False)
    )


def _role(key: str, ctrl: str | None, alt: str | None) -> int:
    # AltGr, with which characters are typed, shows as Ctrl and Alt together.
    if ctrl in _TRUE and alt not in _TRUE and key not in _ROLES:
        return codes.CONFIRM if key == "13" else codes.COMMAND
    return _ROLES.get(key, codes.TEXT)


def _number(text: str | None) -> float:
    return float(text) if text and re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?", text) else np.nan

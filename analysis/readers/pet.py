"""The .per files of PET, the post-editing tool of Aziz, de Sousa and Specia."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from ...texts.errors import located
from ...texts.files import read_bytes
from ...texts.headers import column_name
from ...texts.safe_xml import Element
from . import session as codes
from .changes import code_point_offset, from_outside, has_wide_characters, text_array, with_counts
from .naming import field_name
from .session import Columns, Session, flag_table, no_rows, session_label
from .xml_logs import numbers, parse_log, whole_numbers

_TIME = re.compile(r"(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?(?:,(\d+))?")
_KEYS = {
    "keystrokes_text": ["letter-keys", "digit-keys", "white-keys", "symbol-keys"],
    "keystrokes_erase": ["erase-keys"],
    "keystrokes_navigation": ["navigation-keys"],
    "keystrokes_command": ["copy-keys", "cut-keys", "paste-keys", "do-keys"],
}
_COMMANDS = {"PASTE": codes.PASTE, "CUT": codes.CUT, "UNDO": codes.UNDO, "REDO": codes.REDO}
_SAME_MOMENT_MS = 50


def read(path: Path) -> Iterator[Session]:
    units = parse_log(path, read_bytes(path)).findall("unit")
    job = _Job(path)
    for unit in units:
        job.add_unit(unit)
    if not job.visits:
        raise located(path, None, "no unit of this PET job was worked on. Give its .per file.")
    yield job.session()


def milliseconds(time: str) -> int | None:
    """3,015 for `3s,15`: what follows the comma is a count of milliseconds, not a fraction."""
    match = _TIME.fullmatch(time.strip())
    if match is None or not match[0] or len(match[0]) > 20:
        return None
    hours, minutes, seconds, rest = (int(part or 0) for part in match.groups())
    return ((hours * 60 + minutes) * 60 + seconds) * 1000 + rest


@dataclass
class _Job:
    path: Path
    segments: Columns = field(default_factory=no_rows)
    stated: Columns = field(default_factory=no_rows)
    visits: Columns = field(default_factory=no_rows)
    edits: Columns = field(default_factory=no_rows)
    commands: list[tuple[int, str | None, int]] = field(default_factory=list)
    corrupt: list[int] = field(default_factory=list)
    translators: Counter[str] = field(default_factory=Counter)
    has_events: bool = False

    def add_unit(self, unit: Element) -> None:
        row = len(self.segments["segment"])
        source, mt = unit.find("S"), unit.find("MT") if unit.get("type") != "ht" else None
        text = None if mt is None else mt.text or ""
        own = {} if mt is None else {"mt_system": mt.get("producer", "")}
        annotations = unit.findall("annotations/annotation")
        counts: Counter[str] = Counter()
        final = None
        for annotation in annotations:
            final = self._add_visit(annotation, row, (text or "") if final is None else final)
            for each in annotation.iterfind("indicator[@type='count']"):
                counts[each.get("id")] += self._count(each, each.text)
            for each in annotation.iterfind("assessment"):
                scores = "; ".join(score.text or "" for score in each.iter("score"))
                own[column_name(each.get("id", "assessment"))] = scores

        values = {
            "segment": self._count(unit, unit.get("id")),
            "source": None if source is None else source.text,
            "document": "" if source is None else source.get("producer", ""),
            "condition": unit.get("type", ""),
            "mt": text,
            "references": tuple(each.text for each in unit.iterfind("R") if each.text),
            "final_text": final,
            "confirmed": bool(annotations) and unit.get("status", "FINISHED") == "FINISHED",
            "columns": own,
        }
        _append(self.segments, values)
        _append(self.stated, _keystrokes(counts))

    def _add_visit(self, annotation: Element, row: int, before: str) -> str:
        target = next(annotation.iterchildren("PE", "HT"), None)
        ms = milliseconds(annotation.findtext("indicator[@id='editing']", ""))
        if target is None or ms is None:
            problem = (
                "a visit lacks its text or its editing time. Mend it, or export the job again."
            )
            raise located(self.path, annotation.sourceline, problem)
        self.translators[target.get("producer", "").partition(".")[0]] += 1
        events, first = annotation.find("events"), len(self.edits["time"])
        if events is not None:
            self.has_events = True
            before = self._add_changes(events, before)
            if sum(each.text == "EDITING_START" for each in events.iterchildren("flow")) > 1:
                self.corrupt.append(row)
        after = target.text or ""
        visit = {"segment_row": row, "ms": ms, "start_text": before, "end_text": after}
        _append(self.visits, visit | {"edits": len(self.edits["time"]) - first})
        return after

    def _add_changes(self, events: Element, before: str) -> str:
        """Give the text that the visit starts with, which is the first change but not typing."""
        changes = list(events.iterchildren("change"))
        parts = list(events.iter("in", "out"))
        if len(parts) != len(changes):
            changes = [part.getparent() for part in parts]
        texts = [part.text or "" for part in parts]
        if before and parts and parts[0].tag == "in" and texts[0].strip() == before.strip():
            before = texts[0]
            del changes[0], parts[0], texts[0]
        puts = [part.tag == "in" for part in parts]
        offsets: list[Any] = [change.get(b"offset") for change in changes]
        if has_wide_characters(before + "".join(texts)):
            offsets = _in_code_points(
                before, whole_numbers(self.path, offsets, "offset"), texts, puts
            )
        self.edits["time"] += [change.get(b"t") for change in changes]
        self.edits["offset"] += offsets
        self.edits["text"] += texts
        self.edits["puts"] += puts
        visit_row = len(self.visits["ms"])
        self.commands += [
            (visit_row, each.get("t"), _COMMANDS[each.text])
            for each in events.iterchildren("command")
            if each.text in _COMMANDS
        ]
        return before

    def _count(self, element: Element, text: str | None) -> int:
        text = (text or "").strip()
        if not re.fullmatch("[0-9]{1,15}", text):
            problem = f'<{element.tag}> has "{text[:30]}" where a whole number belongs. Mend it.'
            raise located(self.path, element.sourceline, problem)
        return int(text)

    def session(self) -> Session:
        named = field_name(self.path)
        about = {
            "participant": self.translators.most_common(1)[0][0] or named.get("participant", ""),
            "trims": True,
            "finished": all(self.segments["confirmed"]),
            **{name: session_label(self.segments[name]) for name in ("condition", "document")},
        }
        tables = {"segments": self.segments, "stated": self.stated}
        rows, ms = self.visits["segment_row"], np.array(self.visits["ms"], dtype=float)
        if self.has_events:
            # PET has no clock across visits, so they are put end to end, unit by unit.
            ends = np.cumsum(ms)
            visits = {name: self.visits[name] for name in ("segment_row", "start_text", "end_text")}
            tables["visits"] = visits | {"start": ends - ms, "end": ends}
            tables["edits"] = self._edits(ends - ms)
            tables["flags"] = flag_table(corrupt_visit=self.corrupt)
        else:
            for name, amounts in (("visits", None), ("tdur_ms", ms)):
                sums = np.bincount(rows, amounts, len(self.segments["segment"]))
                self.stated[name] = np.where(np.isin(np.arange(len(sums)), rows), sums, np.nan)
        return Session(about, tables)

    def _edits(self, starts: np.ndarray) -> Columns:
        visit_rows = np.repeat(np.arange(len(starts)), self.visits["edits"])
        times = numbers(self.path, self.edits["time"], "time")
        texts, puts = self.edits["text"], np.array(self.edits["puts"], dtype=bool)
        choices, rows = text_array([*texts, ""]), np.arange(len(texts))
        edits = with_counts(
            {
                "visit_row": visit_rows,
                "time": times + starts[visit_rows],
                "offset": whole_numbers(self.path, self.edits["offset"], "offset"),
                "inserted": choices.take(np.where(puts, rows, len(texts))),
                "removed": choices.take(np.where(puts, len(texts), rows)),
            }
        )
        # A paste by mouse leaves no command, but no key puts in several characters.
        origins = np.array([codes.DELETE, codes.TYPE, codes.PASTE])[edits["insertions"].clip(max=2)]
        for visit_row, time, origin in self.commands:
            visit = slice(*np.searchsorted(visit_rows, [visit_row, visit_row + 1]))
            near = np.abs(times[visit] - numbers(self.path, [time], "time")) <= _SAME_MOMENT_MS
            origins[visit][near] = origin
        # What was copied or cut is not logged, but it had been shown or written before.
        written = (texts[row] for row in np.flatnonzero(origins != codes.PASTE))
        shown = filter(None, [*self.segments["source"], *self.visits["start_text"]])
        outside = from_outside(origins, texts, chain(shown, written))
        return edits | {"origin": origins, "outside": outside}


def _append(table: Columns, row: dict[str, Any]) -> None:
    for name, value in row.items():
        table[name].append(value)


def _keystrokes(counts: Counter[str]) -> dict[str, float]:
    """From PET's own counts, which a job has even where it recorded no events."""
    known = "letter-keys" in counts
    kinds = {kind: float(sum(counts[name] for name in names)) for kind, names in _KEYS.items()}
    kinds["keystrokes"] = sum(kinds.values())
    return {kind: count if known else np.nan for kind, count in kinds.items()}


def _in_code_points(text: str, units: np.ndarray, texts: list[str], puts: list[bool]) -> list[str]:
    offsets = []
    for unit, part, put in zip(units.tolist(), texts, puts, strict=True):
        offset = code_point_offset(text, unit)
        text = text[:offset] + (part + text[offset:] if put else text[offset + len(part) :])
        offsets.append(str(offset))
    return offsets

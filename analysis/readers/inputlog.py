"""The idfx logs of Inputlog and ScriptLog. A text without a source is one segment."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from ...texts.errors import located
from ...texts.files import read_bytes, unify_newlines
from ...texts.safe_xml import Element
from . import session as codes
from .changes import UNTOLD, from_outside, text_array, text_lengths
from .naming import field_name
from .session import Columns, Session, flag_table
from .whole_text.playback import TEXT_LIMIT, in_visits, infer_visits, play
from .xml_logs import numbers, parse_log, whole_numbers

_FIELDS = ("position", "replay", "startTime", "key", "value", "start", "end", "newtext")
_FIELDS += ("before", "after")
_NAVIGATION = "LEFT RIGHT UP DOWN HOME END PRIOR NEXT"
_MODIFIERS = "SHIFT LSHIFT RSHIFT CONTROL LCONTROL RCONTROL MENU LMENU RMENU CAPITAL LWIN RWIN"
_ROLES = {
    **{f"VK_{name}": codes.NAVIGATION for name in _NAVIGATION.split()},
    **{f"VK_{name}": codes.MODIFIER for name in _MODIFIERS.split()},
    **dict.fromkeys(["VK_BACK", "VK_DELETE"], codes.ERASE),
}
_WRITES = {"VK_RETURN": "\n", "VK_TAB": "\t", "VK_SPACE": " "}


@dataclass
class _Events:
    times: list[str | None] = field(default_factory=list)
    """Of the keys and clicks. Other events take that of the last before them."""
    keys: list[int] = field(default_factory=list)
    """Three numbers for each: its place in `times`, its role, and the edits before it."""
    edits: list[int] = field(default_factory=list)
    """Four for each: its place in `times`, its origin, the step from its position, and its cut."""
    positions: list[str | None] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)


def read(path: Path) -> Iterator[Session]:
    root = parse_log(path, read_bytes(path))
    entries = {
        each.findtext("key", ""): each.findtext("value", "").strip()
        for holder in root.iterchildren("meta", "session")
        for each in holder.iterchildren("entry")
    }
    events = _read_events(path, root)
    if not events.edits:
        problem = "this log has no change of text. Inputlog records those only in Word."
        raise located(path, None, problem)
    times = numbers(path, events.times or ["0"], "startTime")
    began = entries.get("__LogRelativeCreationDate")
    start = numbers(path, [began], "__LogRelativeCreationDate")[0] if began else times[0]
    about = {
        "participant": entries.get("Participant", ""),
        "group": entries.get("Group", ""),
        "target_language": entries.get("Text Language", ""),
        **dict.fromkeys(["condition", "document"], ""),
        "inferred_visits": True,
        "start": 0.0,
        "began": _began(entries.get("__LogCreationDate", "")),
    }
    # The last entry is for events before the first key.
    times = np.append(times - min(start, times[0]), 0)
    yield Session(about | field_name(path), _tables(path, root, events, times))


def _began(date: str) -> float:
    try:
        return datetime.strptime(date[:17], "%d/%m/%y %H:%M:%S").timestamp()
    except ValueError, OverflowError, OSError:
        return np.nan


def _read_events(path: Path, root: Element) -> _Events:
    events, now = _Events(), -1
    keys, edits, positions, texts = events.keys, events.edits, events.positions, events.texts
    for kind, told in _fields(root):
        if "startTime" in told:
            events.times.append(told["startTime"])
            now += 1
        position = told.get("position")
        if kind == "keyboard" and position is not None:
            role, change, text = _key(told.get("key"), told.get("value"))
            keys += now, role, len(texts)
            if not change or told.get("replay") == "False" or (change[1] and position == "0"):
                continue
        elif kind == "replacement":
            position, text = told.get("start"), _lines(told.get("newtext"))
            start, end = whole_numbers(path, [position, told.get("end")], "start or end").tolist()
            change = (codes.DELETE, codes.TYPE, codes.PASTE)[min(len(text), 2)], 0, end - start
        elif kind == "insert":
            before = _lines(told.get("before"))
            text = before + _lines(told.get("after"))
            # Text that is there before the first key was not written in this session.
            change = codes.PASTE if now >= 0 else codes.SYSTEM, -len(before), 0
        else:
            continue
        edits.append(now)
        edits += change
        positions.append(position)
        texts.append(text)
    return events


@lru_cache(maxsize=4096)
def _key(name: str | None, value: str | None) -> tuple[int, tuple[int, ...], str]:
    """Its role; the origin, step and cut of the edit that it makes, if any; and its text."""
    text = _WRITES.get(name or "") or value or ""
    role = _ROLES.get(name or "", codes.TEXT if text.strip(UNTOLD) else codes.COMMAND)
    if role == codes.TEXT:
        return role, (codes.TYPE, 0, 0), text
    return role, (codes.DELETE, -(name == "VK_BACK"), 1) if role == codes.ERASE else (), ""


def _fields(root: Element) -> list[tuple[str | None, dict]]:
    """Each event's type and fields, in one pass, which is several times quicker than by event."""
    events, told = [], {}
    for each in root.iter("event", *_FIELDS):
        if (tag := each.tag) != "event":
            told[tag] = each.text
        else:
            events.append((each.get(b"type"), told := {}))
    return events


def _lines(text: str | None) -> str:
    """Word ends a paragraph with a carriage return."""
    return unify_newlines(text or "")


def _tables(path: Path, root: Element, events: _Events, times: np.ndarray) -> dict[str, Columns]:
    moments, origins, steps, cuts = np.array(events.edits).reshape(-1, 4).T
    positions, texts = events.positions, events.texts
    unknown = UNTOLD * _length_at_start(path, root)
    cursors, puts = (
        whole_numbers(path, positions, "position") + steps,
        text_lengths(text_array(texts)),
    )
    played = play(path, unknown + "".join(texts), cursors, cuts, puts)
    division = played.divide(np.zeros(len(played.codes), int), 1, np.zeros(len(texts), int))
    edits: Columns = division.edits | {"time": times[moments], "origin": origins}
    edits["outside"] = from_outside(origins, texts, [played.text(played.gone)])

    # Inputlog notes a selection as a replacement by the same text.
    changes = np.asarray(pc.call_function("not_equal", [edits["removed"], edits["inserted"]]))
    edits = {name: column.take(np.flatnonzero(changes)) for name, column in edits.items()}
    visits, edits["visit_row"] = infer_visits(
        np.zeros(changes.sum(), int), edits["time"], edits["origin"]
    )
    final = None if unknown else played.text(played.final)
    visits |= {"start_text": [None if unknown else ""] * len(visits["start"])}
    visits |= {"end_text": [final] * len(visits["start"])}
    moments, roles, earlier = np.array(events.keys, dtype=int).reshape(-1, 3).T
    # Delete at the end of the text takes nothing, which is no fault.
    lost = ~played.fits & (played.offsets != cursors)
    return {
        "segments": {"segment": [1], "final_text": [final]},
        "visits": visits,
        "edits": edits,
        "keys": in_visits(earlier, edits["visit_row"], time=times[moments], role=roles),
        "flags": flag_table(replay_mismatch=[0] * bool(lost.any())),
    }


def _length_at_start(path: Path, root: Element) -> int:
    """Of a document that was there already. Its length counts the last paragraph mark."""
    for event in root.iterchildren("event"):
        if event.get("type") == "insert":
            break
        if length := event.findtext("part/documentLength"):
            return int(
                np.clip(whole_numbers(path, [length], "documentLength")[0] - 1, 0, TEXT_LIMIT)
            )
    return 0

"""Sessions as Translog-II logs, with what that format lacks in elements and attributes of ours."""

from collections.abc import Iterable
from typing import Any

import lxml.etree as etree

from ...texts.safe_xml import Element
from ..changes import Change, Writing, find_writings
from ..flags import find_flags
from ..folders import Folder
from ..measures.gaps import find_gaps
from ..model import Log
from ..settings import Settings
from ..tables import plain_records
from .sessions import segment_records
from .xml_text import add, write_xml

_OF_STUDY = ("simulated", "participant", "group", "condition", "document", "suggests")
_COMMANDS = {"paste": "[Ctrl+V]", "cut": "[Ctrl+X]", "undo": "[Ctrl+Z]", "redo": "[Ctrl+Y]"}
_FOUND_AGAIN = {"long_absence", "too_fast"}
"""These flags depend on the settings of whoever reads the log."""


def write_translog(logs: Iterable[Log], folder: Folder, settings: Settings) -> None:
    for log in logs:
        gaps = find_gaps(log)
        flags = find_flags(log, gaps, settings)["flags"]
        sessions, segments = plain_records(log.sessions), segment_records(log)
        for segment, names in zip(segments, flags, strict=True):
            segment["flags"] = " ".join(sorted(set(names.split()) - _FOUND_AGAIN))
        for writing in find_writings(log, gaps):
            if writing.visit_rows:
                session = sessions[writing.row]
                root = _log_file(log, session, segments, writing)
                write_xml(root, folder.file(f"{folder.stem(session['session'])}.xml"))


def _log_file(log: Log, session: dict[str, Any], segments: list[dict], writing: Writing) -> Element:
    own = [segments[row] for row in writing.segment_rows]
    texts = {
        "Source": "\n".join(segment["source"] or "" for segment in own),
        "Target": "\n".join(writing.initial),
        "Final": "\n".join(writing.last),
    }
    root = etree.Element("LogFile")
    add(root, "VersionString", "tprlab")
    add(root, "Subject", session["participant"])
    if session["simulated"]:
        add(root, "Simulated", "true")
    project = add(root, "Project")
    languages = {side: session[f"{side}_language"] for side in ("source", "target")}
    add(
        project,
        "Languages",
        **languages,
        task="post-editing" if any(writing.initial) else "translating",
    )
    fields = add(add(add(project, "Interface"), "Standard"), "Settings")
    for side in ("Source", "Target"):
        add(fields, f"{side}Text", _rich_text(texts[side]))
    for side in ("Source", "Target"):
        add(fields, f"{side}TextUTF8", texts[side])

    visits = log.visits.loc[writing.visit_rows]
    numbers = [segments[row]["segment"] for row in visits["segment_row"]]
    _add_events(add(root, "Events"), writing, numbers)
    add(root, "FinalTextUTF8", texts["Final"])
    for side, text in texts.items():
        characters = add(root, f"{side}TextChar")
        for cursor, character in enumerate(text):
            add(characters, "CharPos", Cursor=cursor, Value=character)

    if not session["inferred_visits"]:
        opened = add(root, "Segments")
        for number, visit in zip(numbers, visits.to_dict("records"), strict=True):
            times = _time("open", visit["start"] - writing.zero) | _time(
                "close", visit["end"] - writing.zero
            )
            add(opened, "Seg", segId=number, **times, confirmed=visit["confirmed"])
    _add_study(root, session, own, writing)
    return root


def _add_events(events: Element, writing: Writing, numbers: list[int]) -> None:
    visits = {row: place for place, row in enumerate(writing.visit_rows)}
    add(events, "System", Time=0, Value="START")
    for change in writing.changes:
        visit = visits[change.visit_row]
        where = _time("Time", change.time) | {"Cursor": change.cursor}
        origin = None if change.origin in ("type", "delete") else change.origin
        add(
            events, "Key", **where, **_key(change), Origin=origin, segId=numbers[visit], Visit=visit
        )
    add(events, "System", **_time("Time", writing.length), Value="STOP")


def _key(change: Change) -> dict[str, object]:
    inserted, removed = change.inserted, change.removed
    over = {"Block": len(removed), "Text": removed} if removed else {}
    if change.origin in _COMMANDS:
        return {
            "Type": "edit",
            "Value": _COMMANDS[change.origin],
            **over,
            "Paste": inserted or None,
        }
    automatic = "A" * (change.origin == "system")
    if not inserted and not removed:
        return {"Type": "IME" if change.origin == "compose" else "navi", "Value": ""}
    if not inserted:
        return {"Type": f"{automatic}delete", "Value": "[Back]", **over}
    if inserted == "\n" and change.origin == "type":
        return {"Type": "return", "Value": "[Return]", **over}
    composed = inserted if change.origin == "compose" else None
    return {"Type": f"{automatic}insert", "Value": inserted, **over, "IMEtext": composed}


def _add_study(root: Element, session: dict[str, Any], own: list[dict], writing: Writing) -> None:
    about = {name: session[name] for name in (*_OF_STUDY, "outside_resources", "finished")}
    task = None if session["task"] is None else int(session["task"])
    study = add(root, "Study", name=session["study"], task=task, **about)
    for segment, initial in zip(own, writing.initial, strict=True):
        told = {name: segment[name] for name in ("source", "mt", "confirmed", "flags")}
        told |= {
            name: segment[name]
            for name in ("condition", "document")
            if segment[name] != session[name]
        }
        element = add(
            study,
            "Segment",
            segId=segment["segment"],
            initial=initial,
            final=segment["final_text"],
            **told,
        )
        for reference in segment["references"]:
            add(element, "Reference", reference)


def _time(name: str, ms: float) -> dict[str, float]:
    """Translog-II reads only whole milliseconds."""
    ms = round(ms, 6)
    return {name: round(ms)} | ({f"Exact{name.title()}": ms} if ms % 1 else {})


def _rich_text(text: str) -> str:
    """As RTF, which is what Translog-II itself displays."""
    units = memoryview(text.encode("utf-16")[2:]).cast("h")
    escaped = (
        "\\par\n"
        if unit == 10
        else chr(unit)
        if 32 <= unit < 127 and chr(unit) not in "\\{}"
        else f"\\u{unit}?"
        for unit in units
    )
    return "{\\rtf1\\ansi\\uc1 " + "".join(escaped) + "}"

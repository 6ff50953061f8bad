"""The final texts, as plain text and as a translation memory."""

from collections.abc import Iterable, Iterator
from importlib import metadata
from typing import Any

import lxml.etree as etree
import numpy as np

from ...texts.safe_xml import XML_NAMESPACE
from ..folders import Folder
from ..model import Log
from ..tables import plain_records
from .sessions import segment_records
from .xml_text import add, write_xml

_UNDETERMINED = "und"


def write_texts(logs: Iterable[Log], folder: Folder) -> None:
    """A file for each session and a line for each segment, so that the files can be compared."""
    for session, segments in _translations(logs):
        lines = (" ".join((segment["final_text"] or "").splitlines()) for segment in segments)
        name = folder.stem(session["session"]) + ".simulated" * session["simulated"]
        folder.file(f"{name}.txt").write_bytes("".join(f"{line}\n" for line in lines).encode())


def write_tmx(logs: Iterable[Log], folder: Folder) -> None:
    """One memory for all sessions. Each unit says whose it is."""
    body, sources = etree.Element("body"), set()
    for session, segments in _translations(logs):
        for segment in (each for each in segments if each["final_text"]):
            sources.add(segment["source_language"] or _UNDETERMINED)
            unit = add(body, "tu", tuid=f"{session['session']}:{segment['segment']}")
            about = {name: session[name] for name in ("study", "participant", "session")}
            about |= {name: segment[name] for name in ("condition", "document", "segment")}
            about["simulated"] = "true" if session["simulated"] else None
            for name, value in about.items():
                if value not in (None, ""):
                    add(unit, "prop", str(value), type=f"x-{name}")
            for side, text in (("source", segment["source"]), ("target", segment["final_text"])):
                if text:
                    language = {
                        f"{XML_NAMESPACE}lang": segment[f"{side}_language"] or _UNDETERMINED
                    }
                    add(add(unit, "tuv", **language), "seg", text)
    if not sources:
        return
    root = etree.Element("tmx", version="1.4")
    header = {
        "creationtool": "tprlab",
        "creationtoolversion": metadata.version("tprlab"),
        "segtype": "sentence",
        "o-tmf": "tprlab",
        "adminlang": "en",
        "srclang": sources.pop() if len(sources) == 1 else "*all*",
        "datatype": "plaintext",
    }
    add(root, "header", **header)
    root.append(body)
    write_xml(root, folder.file("final-texts.tmx"))


def _translations(logs: Iterable[Log]) -> Iterator[tuple[dict[str, Any], list[dict[str, Any]]]]:
    """The sessions that have any final text, with their segments."""
    for log in logs:
        sessions, records = plain_records(log.sessions), segment_records(log)
        for row in np.flatnonzero(~log.sessions["copy_typing"]).tolist():
            own = [records[each] for each in np.flatnonzero(log.segments["session_row"] == row)]
            if any(segment["final_text"] for segment in own):
                yield sessions[row], own

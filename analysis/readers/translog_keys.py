"""What each <Key> of a Translog-II log did."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...texts.safe_xml import Element
from . import session as codes
from .changes import UNTOLD
from .xml_logs import numbers, whole_numbers

NO_EDIT = NO_KEY = -1

_COMMANDS = {"[Ctrl+Z]": codes.UNDO, "[Ctrl+Y]": codes.REDO}


@dataclass(frozen=True)
class Keys:
    times: np.ndarray
    roles: np.ndarray
    """By key. Text that was dictated, composed or put in by the program has `NO_KEY`."""
    copied: list[str]

    rows: np.ndarray
    """By edit, its key. All that follows is by edit too."""
    cursors: np.ndarray
    origins: np.ndarray
    removed: list[str]
    inserted: list[str]


def read_keys(path: Path, elements: list[Element], *, time: str = "Time") -> Keys:
    """Most keys type one character, and only the others are looked at one by one."""
    kinds = [each.get(b"Type") for each in elements]
    inserted = [each.get(b"Value", "") for each in elements]
    removed = [""] * len(elements)
    roles, origins = np.full(len(elements), codes.TEXT), np.full(len(elements), codes.TYPE)
    copied = []
    for row, each in enumerate(elements):
        if kinds[row] == "insert" and len(inserted[row]) == 1 and len(each.attrib) == 4:
            continue
        effect = _effect(each, kinds[row] or "", inserted[row])
        roles[row], origins[row], removed[row], inserted[row] = effect
        if kinds[row] == "edit":
            copied.append(each.get("Text", ""))

    rows = np.flatnonzero(origins != NO_EDIT)
    edits = rows.tolist()
    times = [each.get(b"Time") for each in elements]
    if time != "Time":
        times = [each.get(time, whole) for each, whole in zip(elements, times, strict=True)]
    return Keys(
        times=numbers(path, times, "Time"),
        roles=roles,
        copied=copied,
        rows=rows,
        cursors=whole_numbers(
            path, [elements[row].get(b"Cursor", "-1") for row in edits], "Cursor"
        ),
        origins=origins[rows],
        removed=[removed[row] for row in edits],
        inserted=[inserted[row] for row in edits],
    )


def _effect(key: Element, kind: str, value: str) -> tuple[int, int, str, str]:
    """Its role and origin, and the text that it removed and inserted."""
    text = key.get("Text", "")
    if kind == "delete":
        return codes.ERASE, codes.DELETE, key.get("Text", UNTOLD), ""
    if kind == "navi":
        return codes.NAVIGATION, NO_EDIT, "", ""
    if kind == "insert" and key.get("IMEtext") is not None:
        return NO_KEY, codes.COMPOSE, text, value
    if kind in ("insert", "return"):
        return codes.TEXT, codes.TYPE, text, value if kind == "insert" else "\n"
    if kind == "IME":
        return codes.COMPOSITION, codes.COMPOSE, "", ""
    if kind == "speech":
        return NO_KEY, codes.UNKEYED, text, value
    if kind.startswith("A"):
        return NO_KEY, codes.SYSTEM, text, "" if "del" in kind else value
    pasted = key.get("Paste", "")
    if kind == "edit" and value != "[Ctrl+C]" and (text or pasted):
        return (
            codes.COMMAND,
            _COMMANDS.get(value, codes.PASTE if pasted else codes.CUT),
            text,
            pasted,
        )
    return codes.COMMAND, NO_EDIT, "", ""

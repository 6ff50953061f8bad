"""The XML logs of Translog-II, as it writes them and as the TPR-DB's scripts convert them."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from ...texts.errors import located
from ...texts.files import MEGABYTE, read_bytes
from ...texts.safe_xml import Element
from . import session as codes
from .changes import UNTOLD, from_outside, has_wide_characters, text_array, text_lengths
from .naming import field_name
from .session import Columns, Session, flag_table
from .translog_keys import NO_KEY, Keys, read_keys
from .translog_study import exported_session
from .whole_text.buffer import LOOK, TRACE
from .whole_text.playback import Playback, in_visits, infer_visits, play
from .whole_text.sentences import find_sentences
from .xml_logs import numbers, parse_log, whole_numbers

SIZE_LIMIT = 500 * MEGABYTE
"""With its gaze samples, which are not read and can be nearly all of it."""

_TEXTS = {
    "source": ("SourceTextUTF8", "SourceTextChar"),
    "initial": ("TargetTextUTF8", "TargetTextChar", "TranslationChar"),
    "final": ("FinalTextUTF8", "FinalTextChar", "FinalText"),
}
_GAZE_SAMPLE = re.compile(rb"<Eye [^<>]*/>")
_CLICKS = "Mouse[@Value='Down']"


def read(path: Path) -> Iterator[Session]:
    root = parse_log(path, _without_unread(read_bytes(path, limit=SIZE_LIMIT)))
    events = root.find("Events")
    if events is None:
        raise located(path, None, "this Translog-II file has no <Events>. Give a session's log.")
    about = _about(path, root, events)
    if root.find("Study") is not None:
        yield exported_session(path, root, about)
        return
    source, initial, final = (_text(root, tags) for tags in _TEXTS.values())
    about["condition"] = about["condition"] or ("pe" if (initial or "").strip() else "scratch")
    tables = _tables(path, events, source or "", initial or "", final, about["start"])
    yield Session(about | field_name(path) | {"inferred_visits": True}, tables)


def _without_unread(data: bytes) -> bytes:
    """Gaze samples, and each character's place on the screen where its text stands whole too."""
    for whole, characters, *_ in _TEXTS.values():
        if f"<{whole}>".encode() in data:
            start, end = (data.rfind(f"<{mark}{characters}>".encode()) for mark in ("", "/"))
            if 0 <= start < end:
                data = data[:start] + data[end + len(characters) + 3 :]
    return _GAZE_SAMPLE.sub(b"", data)


def _text(root: Element, tags: tuple[str, ...]) -> str | None:
    places = [root, *root.iterfind("Project/Interface/*/Settings")]
    found = [each for tag in tags for place in places for each in place.iterchildren(tag)]
    texts = (
        "".join(each.get("Value", "") for each in holder) if len(holder) else holder.text or ""
        for holder in found
    )
    return next(filter(None, texts), "").replace("\r\n", "\n") if found else None


def _about(path: Path, root: Element, events: Element) -> dict[str, Any]:
    languages = [*root.iterfind("Project/Languages"), *root.iterfind("Languages"), {}][0]
    marks = {each.get("Value"): each for each in events.iterchildren("System")}
    start, end = (
        numbers(path, [mark.get("ExactTime", mark.get("Time"))], "Time")[0]
        if (mark := marks.get(name)) is not None
        else untold
        for name, untold in (("START", 0.0), ("STOP", np.nan))
    )
    try:
        began = datetime.fromisoformat(root.findtext("startTime", "").strip()).timestamp()
    except ValueError, OverflowError, OSError:
        began = np.nan
    return {
        "participant": root.findtext("Subject", "").strip(),
        "condition": languages.get("task", ""),
        "document": PureWindowsPath(root.findtext("Project/FileName", "").strip()).stem,
        "source_language": languages.get("source", ""),
        "target_language": languages.get("target", ""),
        "start": start,
        "end": end,
        "task_ms": end - start,
        "finished": "STOP" in marks,
        "began": began,
    }


def _tables(
    path: Path, events: Element, source: str, initial: str, final: str | None, start: float
) -> dict[str, Columns]:
    keys = read_keys(path, list(events.iterchildren("Key")))
    times = keys.times[keys.rows]
    gaze = _fixations(path, events)
    looking = gaze["window"] == "target"
    # Where a look at the target fell depends on the text of that moment, so looks are played too.
    looks = np.searchsorted(np.maximum.accumulate(times), gaze["start"][looking])
    edit_rows = np.insert(np.arange(len(times)), looks, -1)
    cursors = np.insert(keys.cursors, looks, gaze["offset"][looking])
    played, misfits = _play(path, keys, initial, final, cursors, edit_rows >= 0)
    final = played.text(played.final) if final is None else final
    sentences = find_sentences(path, played, source, initial, final)
    count = len(sentences.source_starts)
    division = played.divide(sentences.characters, count, np.where(edit_rows < 0, LOOK, TRACE))

    rows = edit_rows[division.rows]
    visits, visit_rows = infer_visits(division.segment_rows, times[rows], keys.origins[rows], start)
    outside = from_outside(keys.origins, keys.inserted, [source, initial, *keys.copied])
    edits = {"visit_row": visit_rows, "time": times[rows], "origin": keys.origins[rows]}
    # An edit that was divided among sentences has its key in the first.
    of_edit = visit_rows[np.searchsorted(rows, np.arange(len(times)))]
    pressed = np.flatnonzero(keys.roles != NO_KEY)
    clicks = numbers(path, [each.get("Time") for each in events.iterfind(_CLICKS)], "Time")
    tables = {
        "segments": sentences.segments,
        "visits": visits | division.visits,
        "edits": edits | division.edits | {"outside": outside[rows]},
        "flags": flag_table(
            replay_mismatch=[*sentences.mismatched, *division.segment_rows[misfits[rows]].tolist()]
        ),
        "keys": in_visits(
            np.searchsorted(keys.rows, pressed),
            of_edit,
            time=keys.times[pressed],
            role=keys.roles[pressed],
        ),
        "clicks": in_visits(
            np.searchsorted(times, clicks),
            of_edit,
            time=clicks,
            origin=np.full(len(clicks), codes.CLICK),
        ),
    }
    if len(looking):
        rows = (
            np.searchsorted(sentences.source_starts, gaze["offset"], side="right").clip(min=1) - 1
        )
        offsets = (gaze["offset"] - sentences.source_starts[rows]).clip(min=0)
        rows[looking], offsets[looking] = division.looks.T
        placed = gaze["offset"] >= 0
        gaze |= {"segment_row": np.where(placed, rows, -1), "offset": np.where(placed, offsets, -1)}
        tables["fixations"] = gaze
    return tables


def _play(
    path: Path, keys: Keys, initial: str, final: str | None, cursors: np.ndarray, real: np.ndarray
) -> tuple[Playback, np.ndarray]:
    """With the edits that did not meet the text which they name."""
    characters, removed = initial + "".join(keys.inserted), "".join(keys.removed)
    cuts, puts = np.zeros((2, len(real)), dtype=int)
    cuts[real], puts[real] = (text_lengths(text_array(t)) for t in (keys.removed, keys.inserted))
    played = play(path, characters, cursors, cuts, puts)
    if has_wide_characters(characters):
        # Nothing says how Translog-II counts such characters, so the count that replays is taken.
        other = play(path, characters, cursors, cuts, puts, utf16=True)
        played = max(played, other, key=lambda p: (p.text(p.final) == final, p.fits[real].sum()))
    misfits = (~played.fits & (cuts + puts > 0))[real]
    if played.text(played.gone) != removed:
        met = played.texts(played.gone, played.taken[real]).to_pylist()
        misfits |= [
            told not in (text, UNTOLD) for told, text in zip(keys.removed, met, strict=True)
        ]
    return played, misfits


def _fixations(path: Path, events: Element) -> Columns:
    found = [each for each in events.iterchildren("Fix") if each.get("Win") in ("1", "2")]
    start, ms, x, y = (
        numbers(path, [each.get(name, "0") for each in found], name) if found else np.zeros(0)
        for name in ("Time", "Dur", "X", "Y")
    )
    columns = {
        "start": start,
        "end": start + ms,
        "window": np.where([each.get("Win") == "1" for each in found], "source", "target"),
        "offset": whole_numbers(path, [each.get("Cursor", "-1") for each in found], "Cursor"),
        "token": np.full(len(found), -1),
        "x": x,
        "y": y,
    }
    order = np.argsort(start, kind="stable")
    order = order[((start >= 0) & (ms > 0))[order]]
    return {name: column[order] for name, column in columns.items()}

"""Which of the files in and below a folder are logs, and which sessions they stand for."""

import filecmp
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import get_args

from ...study.protocol.reading import PROTOCOL_FILE
from ...study.store.database import REHEARSAL_FILE, STUDY_FILE
from .kinds import LOG_SUFFIXES, TPRDB_COMPANIONS, Format, LogFile, recognise, session_name

_TPRDB_FOLDERS = ("Tables", "Translog-II")
_RESULTS = ("settings.json", "segments.csv")


def is_study(folder: Path) -> bool:
    """Whether it is the folder of a study run with tprlab, whose other files are texts."""
    return any((folder / name).exists() for name in (STUDY_FILE, REHEARSAL_FILE, PROTOCOL_FILE))


def walk(folder: Path) -> Iterator[LogFile | Path]:
    """The files that are meant as logs, and the folders that are studies of their own."""
    for child in children(folder):
        if child.is_file():
            file = recognise(child)
            meant = file.format != "unknown" or child.suffix.lower() in LOG_SUFFIXES
            foreign = file.format == "store" and child.suffix != ".sqlite"
            if meant and file.format != "table" and not foreign:
                yield file
        elif child.is_dir() and not (child.is_symlink() and folder.is_relative_to(child.resolve())):
            if is_study(child) or any((child / name).is_dir() for name in _TPRDB_FOLDERS):
                yield child
            else:
                yield from walk(child)


def tables_in(folder: Path) -> list[LogFile]:
    """Among the results of an analysis, only one table has a row for each segment."""
    if all((folder / name).exists() for name in _RESULTS):
        return [recognise(folder / _RESULTS[1])]
    files = [recognise(child) for child in children(folder) if child.is_file()]
    return [file for file in files if file.format == "table"]


def given_file(path: Path) -> LogFile:
    """Any table of a TPR-DB session stands for the session."""
    if path.suffix in (".sg", *TPRDB_COMPANIONS) and path.with_suffix(".kd").is_file():
        return recognise(path.with_suffix(".kd"))
    return recognise(path)


def name_sessions(files: Iterable[LogFile], folder: Path) -> tuple[list[LogFile], list[str]]:
    """The files to read, each with its session's name, and what to say of those passed over."""
    namesakes: dict[str, list[LogFile]] = defaultdict(list)
    for file in dict.fromkeys(files):
        namesakes[session_name(file.path)].append(file)
    order = get_args(Format)
    chosen, passed = [], []
    for name, group in namesakes.items():
        group.sort(key=lambda file: (order.index(file.format), file.path.stem != name))
        kept: list[LogFile] = []
        for file in group:
            if file.format != "unknown" and any(_repeats(file, other) for other in kept):
                passed += [file] * (file.format != "sg")
            else:
                kept.append(file)
        several = sum(file.format != "unknown" for file in kept) > 1
        for file in kept:
            place = file.path.parent.relative_to(folder) if several else Path()
            chosen.append(replace(file, name=(place / name).as_posix()))
    chosen.sort(key=lambda file: (order.index(file.format), file.name))
    notes = []
    if passed:
        names = ", ".join(str(file.path.relative_to(folder)) for file in passed[:3])
        more = f" and {len(passed) - 3} more" if len(passed) > 3 else ""
        notes.append(f"Passed over, as another file holds the same session: {names}{more}.")
    return chosen, notes


def _repeats(file: LogFile, other: LogFile) -> bool:
    if file.format == "table":
        return file.path.parent == other.path.parent
    if file.format != other.format or file.path.name != other.path.name:
        return True
    return filecmp.cmp(file.path, other.path, shallow=False)


def children(folder: Path) -> list[Path]:
    """Not what is hidden, nor the lock file of a table that is open in Excel."""
    return [
        child
        for child in sorted(folder.iterdir())
        if not child.name.startswith((".", "~$", "__MACOSX"))
    ]

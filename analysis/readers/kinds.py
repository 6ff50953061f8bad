"""Which tool wrote a file, as its first bytes tell."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Literal

import webencodings

from ...texts.headers import HEADER_SEARCH_LINES
from ...texts.tables import TABLE_SUFFIXES

Format = Literal[
    "store",
    "store_lines",
    "sessions",
    "translog",
    "casmacat",
    "pet",
    "inputlog",
    "kd",
    "sg",
    "table",
    "unknown",
]
"""Of two files with one name, the one whose format comes first tells more."""

LOG_SUFFIXES = (".xml", ".per", ".idfx", ".kd", ".sg", ".jsonl", ".sqlite")
TPRDB_COMPANIONS = (".st", ".tt", ".fd", ".ss", ".pu", ".au", ".ag", ".fu", ".ex", ".hof", ".pol")

_HEAD = 8_192
_ROOT = re.compile(
    r"[^<]{0,200}(?>(?:<\?.*?\?|<!--.*?--|<!DOCTYPE[^[>]*(?:\[.*?\]\s*)?)>\s*)*+<(\w+)", re.DOTALL
)
_ROOTS: dict[str, Format] = {"LogFile": "translog", "job": "pet", "log": "inputlog"}
_CASMACAT = re.compile(r"<version>\s*casmacat|<jobId|<initialTargetText|elementId=", re.IGNORECASE)
_SIMULATED = re.compile(r'<Simulated>true<|"simulated": ?true')


@dataclass(frozen=True, slots=True)
class LogFile:
    path: Path
    format: Format
    simulated: bool = False
    name: str = ""
    """Of its session, distinct in its study."""


def session_name(path: PurePath) -> str:
    """The file's stem, less the word that the TPR-DB's scripts add to it."""
    return re.sub(r"(?i)(?<=.)\.event$", "", path.stem)


def recognise(path: Path) -> LogFile:
    try:
        status = path.stat()
        return _recognise(path, status.st_mtime_ns, status.st_size)
    except OSError:
        return LogFile(path, "unknown")


@lru_cache(maxsize=100_000)
def _recognise(path: Path, *stamp: int) -> LogFile:
    # Closing a file drops the locks that this process has on it, so a store is left unopened.
    if path.name.endswith((".sqlite", "-wal", "-shm", "-journal")):
        return LogFile(path, "store" if path.suffix == ".sqlite" else "unknown")
    with path.open("rb") as file:
        head, _ = webencodings.decode(file.read(_HEAD), "utf-8")
    lines = [*head.splitlines(), "", ""]
    suffix = path.suffix.lower()
    found = _of_xml(head) or _of_lines(lines[0]) or _of_tprdb(lines, suffix)
    if head.startswith("SQLite format 3"):
        found = "store"
    if found is None and suffix in TABLE_SUFFIXES:
        found = "table"
    first_row = zip(*(re.split("[\t,;]", line.lower()) for line in lines[:2]), strict=False)
    simulated = ("simulated", "true") in first_row or bool(_SIMULATED.search(head))
    return LogFile(path, found or "unknown", simulated)


def _of_xml(head: str) -> Format | None:
    root = _ROOT.match(head)
    if root is None:
        return None
    if root[1].lower() == "logfile" and (root[1] != "LogFile" or _CASMACAT.search(head)):
        return "translog" if "<Key " in head or "<Project" in head else "casmacat"
    return _ROOTS.get(root[1])


def _of_lines(first: str) -> Format | None:
    match = re.match(r'\{"tprlab": ?"(store|sessions)"', first)
    return None if match is None else "store_lines" if match[1] == "store" else "sessions"


def _of_tprdb(lines: list[str], suffix: str) -> Format | None:
    for line in lines[:HEADER_SEARCH_LINES]:
        names = {name.strip('" ') for name in line.lower().split("\t")}
        if {"time", "type", "char"} <= names:
            return "kd"
        if {"ttseg", "dur"} <= names and (suffix == ".sg" or {"stseg", "nedit"} <= names):
            return "sg"
    return None

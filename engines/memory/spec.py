"""`memory:FILE?threshold=50&matches=5`."""

from pathlib import Path

from ...texts.progress import Progress
from ..digests import digest_of
from ..folders import named_file
from ..interface import Description, Engine
from ..options import read_options, whole_number
lazy from ..pairs import read_pairs
lazy from .engine import MemoryEngine
lazy from .matching import Units

_METHOD = 1
"""Raise this with any change that can alter a match."""


def describe(argument: str, source: str, target: str, folder: Path | None) -> Description:
    path, _, _ = _read(argument, folder)
    return Description(f"the memory {path.name}", frozenset(("alternatives", "rejection")))


def load(
    argument: str, source: str, target: str, folder: Path | None, progress: Progress
) -> Engine:
    path, threshold, count = _read(argument, folder)
    progress("Reading the memory", 0, 1)
    pairs = read_pairs(path, source, target)
    identity = (
        f"memory:{path.name} {source}>{target} units:{digest_of(pairs)[:16]} "
        f"threshold:{threshold} matches:{count} method:{_METHOD}"
    )
    engine = MemoryEngine(identity, Units(pairs, source), threshold=threshold, count=count)
    progress("Reading the memory", 1, 1)
    return engine


def _read(argument: str, folder: Path | None) -> tuple[Path, int, int]:
    name, options = read_options(argument, ("threshold", "matches"))
    return (
        named_file(name, folder, "memory:earlier.tmx"),
        whole_number(options, "threshold", default=50, most=100),
        whole_number(options, "matches", default=5, most=100),
    )

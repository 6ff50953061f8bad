"""Which programs the user has allowed which study to run.

A study comes from anyone, and even analysing its data loads its engines. So the permission is kept
with the user and not in the study, and holds for one folder and for the program as it then was.
"""

import shlex
from pathlib import Path

from ..digests import digest_of
from ..folders import cache_root
from ..interface import EngineError, Program


def allow(program: Program, folder: Path) -> None:
    mark = _mark(program, folder)
    mark.parent.mkdir(parents=True, exist_ok=True)
    mark.touch()


def objection(program: Program, folder: Path) -> str | None:
    """Why the study may not run the program, if it may not."""
    if _mark(program, folder).exists():
        return None
    return (
        f"The study names a program, {program.spec!r}, which you have not allowed as it is now. "
        f"If you trust it, run: tprlab allow {shlex.quote(str(folder))}"
    )


def require_allowed(program: Program, folder: Path | None) -> None:
    """A spec from no study's folder is one that the user has typed."""
    if folder is not None and (problem := objection(program, folder)):
        raise EngineError(problem)


def _mark(program: Program, folder: Path) -> Path:
    return cache_root() / "allowed" / digest_of(str(folder.resolve()), program.digest)

"""The command that lets a study run the programs that it names."""

from typing import Annotated

import typer

from .options import Folder
from .terminal import progress_bars
lazy from ..engines.programs import permission
lazy from ..study.checking import programs_of
lazy from ..study.protocol.reading import read_protocol


def allow(
    folder: Folder, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False
) -> None:
    """Let a study run the commands and Python files that are its engines."""
    with progress_bars():
        programs = programs_of(read_protocol(folder), folder)
    if not programs:
        print("The study names no program, so there is nothing to allow.")
        return
    print("The study names these programs. They can do all that you can do on this computer.")
    for program in programs:
        # Quoted, so that control characters cannot hide part of it.
        print(f"  {program.spec!r}")
    if not yes:
        typer.confirm("Do you trust them, and whoever gave you this study?", abort=True)
    for program in programs:
        permission.allow(program, folder)
    print("Allowed for this folder, until they change.")

"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

LOOPBACK = "127.0.0.1"
STUDY_PORT = 8000

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The study's folder.", file_okay=False)]
Paths = Annotated[
    list[Path],
    typer.Argument(
        metavar="PATH...", help="Studies, logs of other programs, tables, or folders of them."
    ),
]
Name = Annotated[str, typer.Argument(metavar="PARTICIPANT", help="A code such as P03.")]
Participants = Annotated[
    int | None,
    typer.Option(min=1, max=5_000, metavar="N", help="How many, if not as the protocol says."),
]
Host = Annotated[str, typer.Option(help="Where to listen. 0.0.0.0 lets other computers in.")]
Port = Annotated[int, typer.Option(min=0, max=65_535, help="0 takes any free port.")]
Url = Annotated[
    str | None, typer.Option(help="The address that participants use, for the printed links.")
]
Corpus = Annotated[
    list[Path],
    typer.Argument(
        metavar="CORPUS", help="A table, TMX or XLIFF; or two text files, the source's first."
    ),
]
Source = Annotated[str, typer.Option(metavar="CODE", help="The source language, such as en.")]
Target = Annotated[str, typer.Option(metavar="CODE", help="The target language.")]

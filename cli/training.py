"""The command that builds a phrase-based engine from a corpus."""

from pathlib import Path
from typing import Annotated

import typer

from .options import Corpus, Source, Target
from .terminal import note, progress_bars
lazy from ..engines.phrases.building import build, read_corpus


def train(
    corpus: Corpus,
    source: Source,
    target: Target,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder for the engine.")],
    reference: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The translations of a plain text CORPUS, line by line."),
    ] = None,
    dictionary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A dictionary to clean and learn from too.")
    ] = None,
    tune: Annotated[bool, typer.Option(help="Tune the weights on part of the corpus.")] = True,
) -> None:
    """Build a phrase-based engine from a parallel corpus."""
    with progress_bars() as progress:
        notes = build(
            read_corpus([*corpus, *([reference] if reference else [])], source, target),
            out,
            source=source,
            target=target,
            dictionary=dictionary,
            tuned=tune,
            progress=progress,
        )
    for text in notes:
        note(text)
    print(f"The engine is phrases:{out}")

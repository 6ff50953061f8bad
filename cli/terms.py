"""The command that proposes terms for a glossary."""

from pathlib import Path
from typing import Annotated

import typer

from ..texts.errors import InputError
from .terminal import progress_bars
lazy from ..analysis.candidate_terms import candidate_terms
lazy from ..analysis.csv_files import write_csv


def terms(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A study, or a file of texts.")],
    out: Annotated[Path, typer.Option(metavar="FILE.csv", help="A new file for the candidates.")],
    source: Annotated[str | None, typer.Option(metavar="CODE", help="A file's language.")] = None,
    target: Annotated[str | None, typer.Option(metavar="CODE", help="The target language.")] = None,
    corpus: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Translations to propose terms from.")
    ] = None,
    at_least: Annotated[int, typer.Option(min=1, metavar="N", help="Occurrences needed.")] = 2,
    most: Annotated[int, typer.Option(min=1, metavar="N", help="How many to list.")] = 200,
) -> None:
    """Extract candidate terms from texts, as a glossary to fill in."""
    # It may be a glossary that somebody has filled in since.
    if out.exists() or out.suffix.lower() != ".csv":
        raise InputError(f"{out} {'exists' if out.exists() else 'is no CSV file'}. Name a new one.")
    with progress_bars():
        table = candidate_terms(path, source, target, corpus=corpus, at_least=at_least, most=most)
    write_csv(table, out)
    print(
        f'Wrote {len(table):,} candidates to {out}. Fill in "target" for those that are terms, '
        f'and add "glossary: {out.name}" to the protocol.'
    )

"""The command that writes a study's data in the formats of other tools."""

from pathlib import Path
from typing import Annotated

import typer

from .analysing import Emulate, FdurMs, KdurMs, PauseMs, SettingsFile, settings_from
from .options import Paths
from .terminal import note, progress_bars
lazy from ..analysis.exports import formats

_FORMATS = (
    "csv, parquet or xlsx for the tables of measures; jsonl for the raw events; translog or tprdb "
    "for those tools; text or tmx for the final texts."
)


def export(
    paths: Paths,
    to: Annotated[str, typer.Option(metavar="FORMAT", help=_FORMATS)],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the files.")],
    settings_file: SettingsFile = None,
    pause_ms: PauseMs = None,
    kdur_ms: KdurMs = None,
    fdur_ms: FdurMs = None,
    emulate: Emulate = True,
    statistics: Annotated[bool, typer.Option(help="Add the models' and tests' tables.")] = True,
    engine: Annotated[
        str | None,
        typer.Option(
            metavar="SPEC", help="For tprdb: the engine that aligns words, such as neural."
        ),
    ] = None,
    recruitment_ids: Annotated[
        bool, typer.Option("--recruitment-ids", help="Include ids such as Prolific's.")
    ] = False,
) -> None:
    """Write tables, raw events or final texts for other tools."""
    settings = settings_from(locals())
    with progress_bars() as progress:
        done = formats.export(
            *paths,
            to=to,
            out=out,
            settings=settings,
            emulate=emulate,
            statistics=statistics,
            engine=engine,
            progress=progress,
        )
    for text in done.notes:
        note(text)
    record, *files = done.files
    print(f"Wrote {len(files)} file{'s' * (len(files) != 1)} to {out}. {record.name} lists them.")

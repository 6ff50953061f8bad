"""The command that repeats a paper's comparison of engines."""

from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from .options import Corpus, Source, Target
from .terminal import note, print_table, progress_bars
lazy from ..analysis.csv_files import write_csv
lazy from ..analysis.replication.trial import set_up


class Paper(StrEnum):
    tsoukala = "tsoukala"
    torregrosa = "torregrosa"
    casacuberta = "casacuberta"
    falcon = "falcon"
    aleze = "aleze"


def replicate(
    paper: Annotated[Paper, typer.Argument(case_sensitive=False, help="Whose comparison.")],
    corpus: Corpus,
    source: Source,
    target: Target,
    test: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Segments to test on. Default: the corpus's last."),
    ] = None,
    engine: Annotated[
        str | None, typer.Option(metavar="SPEC", help="An engine to use, in place of training one.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the first test segments.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a CSV.")] = None,
) -> None:
    """Repeat a paper's comparison of engines on a corpus of yours."""
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
    with (
        progress_bars() as progress,
        set_up(corpus, test, engine, source, target, limit, progress) as trial,
    ):
        table = import_module(f"..analysis.replication.{paper}", __package__).compare(trial)
    cells = table.map(lambda cell: f"{cell:#.3g}".rstrip(".") if isinstance(cell, float) else cell)
    print_table([table.columns, *cells.where(table.notna(), "").to_numpy()])
    note(f"Tested on {len(trial.test):,} segments. The paper's corpus was another.")
    if out:
        write_csv(table, out)

"""Commands for automatic post-editing."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ..texts.errors import InputError
from .terminal import note, progress_bars
lazy from ..analysis.correcting.gains import gains, held_out_gains
lazy from ..analysis.correcting.triples import read_mt_table, read_triples, wanted_column
lazy from ..analysis.csv_files import write_csv
lazy from ..engines.correcting import training
lazy from ..engines.correcting.corrector import Corrector
lazy from ..engines.correcting.training import Triple

app = typer.Typer(
    no_args_is_help=True, help="Learn from post-edits, and correct new MT.", rich_markup_mode=None
)


@app.command()
def train(
    table: Annotated[
        Path, typer.Argument(metavar="TABLE", help="With source, mt and post_edit; or a study.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A folder for the corrector.")],
) -> None:
    """Learn the corrections that post-editors make."""
    with progress_bars() as progress:
        triples, folds, notes = read_triples(table, progress)
        out.mkdir(parents=True, exist_ok=True)
        trial = held_out_gains(triples, progress, folds)
        corrector = training.train(triples, progress, folds)
    corrector.save(out)
    for each in notes:
        note(each)
    edits = len(corrector.repertoire.edits)
    print(f"Learned when to make {edits:,} edits from {len(triples):,} segments, into {out}.")
    if trial:
        print("In a trial on segments that were kept out of training:", *trial.lines(), sep="\n")


@app.command()
def apply(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="What ape train wrote.")],
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="With source and mt.")],
    out: Annotated[Path, typer.Option(metavar="FILE.csv", help="The table, with corrected.")],
    margin: Annotated[
        float | None,
        typer.Option(min=0, max=1, metavar="P", help="How much likelier to help than to harm."),
    ] = None,
) -> None:
    """Add the column "corrected" to a table of MT."""
    if out.suffix.lower() != ".csv" or out.resolve() == table.resolve():
        raise InputError("--out needs a .csv file other than the table that is read.")
    with progress_bars() as progress:
        corrector, rows = Corrector.load(folder), read_mt_table(table)
        if margin is not None:
            corrector = replace(corrector, margin=margin)
        pairs = list(zip(rows["source"], rows["mt"], strict=True))
        rows["corrected"] = corrector.correct_all(pairs, progress=progress)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_csv(rows, out)
    changed = (rows["corrected"] != rows["mt"]).sum()
    print(f"Wrote {out}, with {changed:,} of {len(rows):,} segments corrected.")
    if wanted := wanted_column([*rows.columns]):
        known = rows[(rows[wanted] != "") & (rows["mt"] != "")]
        triples = [*map(Triple, known["source"], known["mt"], known[wanted], strict=False)]
        if triples:
            with progress_bars():
                found = gains(triples, known["corrected"].tolist())
            print(f'Against "{wanted}":', *found.lines(), sep="\n")

"""Commands that show what a study found."""

from pathlib import Path
from typing import Annotated

import typer

from .options import LOOPBACK, Host, Paths, Port
from .terminal import note, progress_bars, wait_for_interrupt

Threshold = float | None


def analyze(
    paths: Paths,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the tables.")],
    pause_ms: Annotated[Threshold, typer.Option(help="A longer gap is a pause.")] = None,
    kdur_ms: Annotated[Threshold, typer.Option(help="The longest gap that Kdur counts.")] = None,
    fdur_ms: Annotated[Threshold, typer.Option(help="The shortest gap that Fdur drops.")] = None,
    emulate: Annotated[bool, typer.Option(help="Run the engine for the emulated KSR.")] = True,
    recruitment_ids: Annotated[
        bool, typer.Option("--recruitment-ids", help="Include ids such as Prolific's.")
    ] = False,
) -> None:
    """Write the measures and the questionnaire summaries as CSV tables."""
    from .. import analysis

    thresholds = {"pause_ms": pause_ms, "kdur_ms": kdur_ms, "fdur_ms": fdur_ms}
    given = {name: value for name, value in thresholds.items() if value is not None}
    settings = analysis.Settings(recruitment_ids=recruitment_ids, **given)
    with progress_bars() as progress:
        results = analysis.load(*paths, settings=settings, emulate=False, progress=progress)
        written = results.write(out)
        # Everything that needs no engine is on the disk before the slow part starts.
        if emulate and results.pending_emulations:
            results = analysis.load(*paths, settings=settings, progress=progress)
            written = results.write(out)
    for text in results.notes:
        note(text)
    people = results.segments["participant"].nunique()
    print(
        f"Wrote {len(written)} files to {out}, for {len(results.segments)} segments by {people} "
        f"{'simulated ' * results.simulated}participant{'s' * (people != 1)}. "
        "codebook.csv explains every column."
    )


def dashboard(paths: Paths, host: Host = LOOPBACK, port: Port = 0) -> None:
    """Show the results in a browser, behind a secret link."""
    from ..dashboards.serving import serving

    with serving(paths, host=host, port=port) as link:
        print(f"Dashboard: {link}", flush=True)
        wait_for_interrupt()

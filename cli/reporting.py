"""Commands for before a study and after it: its power, and its report."""

import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer
lazy import pandas as pd

from ..texts.errors import InputError
from . import analysing
from .options import Folder, Paths
from .terminal import note, print_table, progress_bars
lazy from .. import analysis
lazy from ..analysis.statistics import power as simulation
lazy from ..analysis.statistics.variation import DEFAULT, Variation, of_pilot
lazy from ..dashboards.report.writing import check_target, write_report
lazy from ..study.assignment.plan import quotas
lazy from ..study.protocol.analysis import fraction
lazy from ..study.protocol.reading import read_protocol

USUAL_SIZES = (6, 12, 24, 48)


def report(
    paths: Paths,
    out: Annotated[Path, typer.Option(metavar="FILE.html", help="The file to write.")],
    tables: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also put its LaTeX, CSV and R files here.")
    ] = None,
    settings_file: analysing.SettingsFile = None,
    pause_ms: analysing.PauseMs = None,
    kdur_ms: analysing.KdurMs = None,
    fdur_ms: analysing.FdurMs = None,
    primary: analysing.Primary = None,
    margin: analysing.Margin = None,
    baseline: analysing.Baseline = None,
    outcomes: analysing.Outcomes = None,
    covariates: analysing.Covariates = None,
    moderators: analysing.Moderators = None,
    surveys: analysing.Surveys = None,
    survey_id: analysing.SurveyId = "participant",
    survey_points: analysing.SurveyPoints = None,
    emulate: analysing.Emulate = True,
) -> None:
    """Write a report to read, print and share: one HTML file that works offline."""
    settings = analysing.settings_from(locals())
    with progress_bars() as progress:
        check_target(out)
        results = analysis.load(*paths, settings=settings, emulate=emulate, progress=progress)
        write_report(results, out, tables)
    for text in results.notes:
        note(text)
    print(f"Wrote {out}{f', and its tables to {tables}' if tables else ''}.")


def power(
    folder: Folder,
    effect: Annotated[
        str, typer.Option(metavar="PERCENT", help="The time that the last condition saves.")
    ] = "15%",
    participants: Annotated[
        str, typer.Option(metavar="N,N", help="The numbers of participants to try.")
    ] = "",
    segments: Annotated[
        str, typer.Option(metavar="N,N", help="The segments for each participant to try.")
    ] = "",
    pilot: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Take the variances from these data.")
    ] = None,
    margin: Annotated[
        str, typer.Option(metavar="PERCENT", help='Give the power to show "no slower" by this.')
    ] = "",
    runs: Annotated[int, typer.Option(min=1, max=100_000, help="Studies for each figure.")] = 500,
    seed: Annotated[int, typer.Option(min=0, help="Another gives other studies.")] = 1,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Simulate a protocol, and give its power by participants and segments."""
    with progress_bars() as progress:
        design = read_protocol(folder)
        saving = _fraction("--effect", effect, above=-10, below=1)
        margin = margin or design.protocol.analysis.margin
        count, own = len(design.protocol.conditions), simulation.length(design)
        sizes = {sum(quotas(design).values()), *(-(-n // count) * count for n in USUAL_SIZES)}
        table = simulation.power(
            design,
            _counts("--participants", participants) or sorted(sizes),
            _counts("--segments", segments)
            or [own, 2 * own, 4 * own][: 1 + (own < 100) + (own < 50)],
            ratio=1 - saving,
            margin=_fraction("--margin", margin, above=0, below=10) if margin else None,
            variation=(variation := _variation(pilot)),
            runs=runs,
            seed=seed,
            progress=progress,
        )
    if csv:
        table.to_csv(sys.stdout, index=False, lineterminator="\n")
        note(f"The variances are from {variation.source}.")
        return
    condition, baseline = table["condition"].iloc[-1], table["baseline"].iloc[-1]
    truth = f"takes {100 * abs(saving):g}% {'more' if saving < 0 else 'less'} time than {baseline}"
    _print_grid(f"Power to find a difference, if {condition} {truth}:", table, "power")
    if margin:
        _print_grid(f"Power to show that it is no slower, by {margin}:", table, "no_slower")
    reasons = [f"-: {reason}" for reason in table["reason"].unique() if reason]
    for paragraph in (*reasons, _assumptions(variation, runs)):
        print(textwrap.fill(paragraph, 100))


def _fraction(option: str, given: str, *, above: float, below: float) -> float:
    try:
        value = fraction(given)
    except ValueError as error:
        raise InputError(f"{option}: {error}") from None
    if not above < value < below:
        raise InputError(f"{option} must be above {above:.0%} and below {below:.0%}.")
    return value


def _counts(option: str, given: str) -> list[int]:
    parts = given.replace(",", " ").split()
    if len(parts) > 20 or not all(p.isdecimal() and len(p) < 7 and int(p) > 1 for p in parts):
        raise InputError(f"{option} takes up to 20 whole numbers from 2 on, as in 12,24,36.")
    return sorted(set(map(int, parts)))


def _variation(pilot: Path | None) -> Variation:
    if pilot is None:
        return DEFAULT
    study, *others = analysis.load(pilot, emulate=False).findings.values()
    if others:
        raise InputError(f"{pilot} holds several studies. Give one of them as the pilot.")
    return of_pilot(study.compare(study.time))


def _print_grid(title: str, table: pd.DataFrame, column: str) -> None:
    across = len(table) // table["participants"].nunique()
    cells = ["-" if row["reason"] else f"{row[column]:.0%}" for row in table.to_dict("records")]
    rows = [
        [table["participants"][start], *cells[start : start + across]]
        for start in range(0, len(table), across)
    ]
    print(title, end="\n\n")
    print_table(
        [["participants", *(f"{n} segments" for n in table["segments"][-across:])], *rows], "  "
    )
    print()


def _assumptions(variation: Variation, runs: int) -> str:
    spreads = [
        f"{name}s {level:.2f} (their effect of condition {slope:.2f})"
        for name, (level, slope) in variation.spreads.items()
        if level or slope
    ]
    return (
        f"Each figure is from {runs:,} simulated studies under the default analysis, and is good "
        f"to within {98 / runs**0.5:.0f} points. Standard deviations of the log time: "
        f"{', '.join([*spreads, f'residual {variation.residual:.2f}'])}. They are from "
        f"{variation.source}."
    )

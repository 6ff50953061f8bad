"""The command that tries engines and displays on a corpus, before any participant does."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from .options import Source, Target
from .terminal import note, print_table, progress_bars
lazy from ..analysis.emulation import corpus
lazy from ..analysis.emulation.findings import Findings
lazy from ..dashboards.emulation_page import write_page
lazy from ..dashboards.emulation_tables import introduction, readable_tables


def emulate(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Sources and references: a table, TMX or XLIFF.")
    ],
    engine: Annotated[
        list[str], typer.Option(metavar="SPEC", help="Such as neural. Repeat it to compare.")
    ],
    source: Source,
    target: Target,
    reference: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="The translations of a plain text FILE, line by line."),
    ] = None,
    display: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST", help="Of ghost (default), floating, dropdown, inline, aitp."),
    ] = None,
    words: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST", help="Lengths of suggestion, such as 1,3,all. Default: 3."),
    ] = None,
    alternatives: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST", help="Numbers of suggestions in a dropdown, such as 1,2,4."),
    ] = None,
    tab: Annotated[
        str, typer.Option(metavar="MODE", help="Tab accepts a word, or selects it for Enter.")
    ] = "accepts",
    rejections: Annotated[
        int, typer.Option(metavar="N", help="Wrong words rejected before one is typed.")
    ] = 1,
    learn: Annotated[
        bool, typer.Option("--learn", help="Also learn from each segment, for a learning curve.")
    ] = False,
    active: Annotated[
        bool, typer.Option("--active", help="Also correct only what the engine doubts.")
    ] = False,
    thresholds: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST", help="For --active: doubt a confidence under, say, 0.5,0.8."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the first segments.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Processes. Default: one for each core.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder for the tables and figures.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Try engines and displays with emulated typists. An interrupted run resumes."""
    if out:
        out.mkdir(parents=True, exist_ok=True)
    with _resumable(), progress_bars() as progress:
        findings = corpus.emulate(
            file,
            engine,
            source=source,
            target=target,
            references=reference or [],
            displays=_listed(display),
            words=_listed(words),
            alternatives=_listed(alternatives),
            tab=tab,
            rejections=rejections,
            learn=learn,
            active=active,
            thresholds=_listed(thresholds),
            limit=limit,
            jobs=jobs,
            progress=progress,
        )
    for text in findings.notes:
        note(text)
    if as_json:
        print(findings.to_json())
    else:
        _print(findings)
    if out:
        findings.write(out)
        note(f"Wrote the tables to {out}, and the figures to {write_page(findings, out)}.")
    elif not as_json and (len(findings.displays) > 1 or len(findings.active)):
        note("With --out DIR, this is also drawn and written as tables.")


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        note("Interrupted. The same command goes on from here.")
        raise


def _listed(values: list[str] | None) -> list[str]:
    return [part for value in values or [] for part in value.replace(",", " ").split()]


def _print(findings: Findings) -> None:
    print(introduction(findings))
    for title, rows in readable_tables(findings).items():
        print(f"\n{title}")
        print_table(rows, indent="  ")

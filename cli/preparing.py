"""Commands for writing a protocol."""

import sys
from typing import Annotated
lazy from csv import writer

import typer

from ..texts.errors import InputError
from .options import Folder, Participants
from .terminal import print_table, progress_bars
lazy from ..study.aids.checking import describe_aids
lazy from ..study.assignment.plan import plan_rows
lazy from ..study.checking import GroupCheck, check_groups, describe_engines, warnings
lazy from ..study.copying import copy_protocol
lazy from ..study.protocol.reading import read_protocol
lazy from ..study.review.checking import workloads
lazy from ..study.wording import wording_file


def new(
    folder: Folder,
    ready: Annotated[str, typer.Option("--from", metavar="NAME", help="Which to copy.")] = "demo",
) -> None:
    """Start a study by copying a ready protocol."""
    copy_protocol(ready, folder)
    print(f'Copied "{ready}". Edit {folder / "protocol.yaml"}, then run: tprlab check {folder}')


def check(folder: Folder, participants: Participants = None) -> None:
    """Check a protocol, and show its balance, length and confounds."""
    with progress_bars():
        design = read_protocol(folder)
        protocol, checks = design.protocol, check_groups(design, participants)
    print(protocol.title)
    assigned = f", {protocol.design} participants" * bool(checks)
    print(f"{protocol.source} to {', '.join(protocol.targets)}{assigned}")
    for name, engine in describe_engines(design, folder):
        print(f"Engine {name}: {engine.name} (licence: {engine.licence or 'see its makers'})")
    for line in describe_aids(design):
        print(line)
    for group in checks:
        _print_group(group)
    for load in workloads(design):
        print(f"\n{load}")
    found = warnings(design, checks)
    print()
    for warning in found:
        print(f"Warning: {warning}")
    print(f"The protocol is valid{'.' if found else ', and there are no warnings.'}")


def _print_group(check: GroupCheck) -> None:
    print(f'\nGroup "{check.group}"' if check.group else "", end="\n")
    sittings = " + ".join(f"{max(minutes, 1):.0f}" for minutes in check.minutes)
    print(f"Expected length: about {sittings} minutes.")
    print(f"The design is complete with {check.complete} participants, or a multiple of that.")
    if fewer := [str(size) for size in check.balanced_at if size < check.complete]:
        print(f"The conditions are balanced with {', '.join(fewer[:8])} too.")
    print(f"With {check.participants} participants, the times that each condition meets:")
    balance = check.balance
    for title, counts in (
        ("document", balance.by_text),
        ("position", balance.by_position),
        ("condition before", balance.by_previous),
    ):
        rows = [
            [
                met,
                *(
                    "-" if met == name and counts is balance.by_previous else counts[name, met]
                    for name in check.conditions
                ),
            ]
            for met in dict.fromkeys(met for _, met in counts)
        ]
        if rows:
            print()
            print_table([[title, *check.conditions], *rows], indent="  ")


def plan(
    folder: Folder,
    participants: Participants = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Show who would translate what, in which condition and order."""
    with progress_bars():
        rows = plan_rows(read_protocol(folder), participants)
    if not rows:
        raise InputError("Nobody translates in this study. For its reviews, see: tprlab check")
    table = [list(rows[0]), *(list(row.values()) for row in rows)]
    if csv:
        writer(sys.stdout, lineterminator="\n").writerows(table)
    else:
        print_table(table)


def wording(language: Annotated[str, typer.Argument(help="en, es, fr or de.")] = "en") -> None:
    """Print the interface's words, to change or translate."""
    print(wording_file(language).read_text(encoding="utf-8"), end="")

"""Commands that run a study, with simulated participants or with real ones."""

import json
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from .options import LOOPBACK, STUDY_PORT, Folder, Host, Participants, Port, Url
from .terminal import note, print_table, progress_bars, show_study_news, wait_for_interrupt
lazy from ..study.network import links
lazy from ..study.protocol.reading import read_protocol
lazy from ..study.rehearsal import run
lazy from ..study.server.running import serving
lazy from ..study.store import database
lazy from ..study.store.database import STUDY_FILE


def rehearse(
    folder: Folder,
    participants: Participants = None,
    realtime: Annotated[
        bool, typer.Option("--realtime", help="All at once, at human speed, as a test of load.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Send simulated participants through the study."""
    with progress_bars() as progress:
        report = run.rehearse(folder, participants, realtime=realtime, progress=progress)
    if as_json:
        print(json.dumps(asdict(report), indent=2))
        return
    print(
        f"Simulated participants: {report.participants}. They sent {report.events_sent:,} events, "
        f"and {report.events_stored:,} are stored in {folder / 'rehearsal.sqlite'}."
    )
    if report.latency_p95_ms is not None:
        print(
            f"95% of {report.suggestions:,} suggestions came within {report.latency_p95_ms:.0f} ms."
        )
    if report.failed_suggestions:
        print(f"The engine failed {report.failed_suggestions:,} times.")
    if report.look_up_p95_ms is not None:
        print(f"95% of {report.look_ups:,} look-ups came within {report.look_up_p95_ms:.0f} ms.")
    if report.failed_look_ups:
        print(f"An aid gave no answer {report.failed_look_ups:,} times.")
    print(f"See the results with: tprlab dashboard {folder}")


def serve(
    folder: Folder,
    participants: Participants = None,
    host: Host = LOOPBACK,
    port: Port = STUDY_PORT,
    url: Url = None,
) -> None:
    """Run the study, and print the links to it."""
    with ExitStack() as stack:
        start_study(stack, folder, host, port, url, participants)
        with database.reading(folder / database.STUDY_FILE) as db:
            found = [link for link in links(db) if link.status in ("open", "invited", "started")]
        print_table([link.participant or "Open link", link.group, link.url] for link in found)
        if not found:
            note("Everyone has finished. To invite more, give a larger --participants.")
        if host == LOOPBACK and not url:
            note("These links work on this computer only. For others, add --host 0.0.0.0.")
        note(f"To watch the study, run in another window: tprlab dashboard {folder}")
        wait_for_interrupt()


def start_study(
    stack: ExitStack, folder: Path, host: str, port: int, url: str | None, invitations: int | None
) -> None:
    """Serve the study until the stack closes."""
    show_study_news()
    with progress_bars() as progress:
        server = serving(
            read_protocol(folder),
            folder / STUDY_FILE,
            invitations=invitations,
            host=host,
            port=port,
            url=url,
            progress=progress,
        )
        stack.enter_context(server)

"""Commands for looking after a study's data. All are safe while it runs."""

import time
from pathlib import Path
from typing import Annotated

import typer

from .options import Folder, Name
from .terminal import print_table, progress_bars
lazy from ..study import enrolment, withdrawal
lazy from ..study.network import private_link
lazy from ..study.store import database
lazy from ..study.store.participants import all_participants


def participants(
    folder: Folder,
    recruitment_ids: Annotated[
        bool, typer.Option("--recruitment-ids", help="Show ids such as Prolific's.")
    ] = False,
) -> None:
    """List the participants, how far they are, and their links."""
    with database.reading(folder / database.STUDY_FILE) as db:
        everyone = all_participants(db)
        links = {each.id: private_link(db, each) for each in everyone}
    grouped = any(each.group for each in everyone)
    header = ["participant", "group" * grouped, "slot", "status", "steps done", "last seen"]
    rows = [[*header, "recruitment id" * recruitment_ids, "link"]]
    for each in everyone:
        seen = (
            time.strftime("%Y-%m-%d %H:%M", time.localtime(each.last_seen))
            if each.last_seen
            else ""
        )
        steps = f"{each.step} of {len(each.schedule)}" if each.consented else ""
        link = "" if each.status == "withdrawn" else links[each.id]
        # The id came in by a link, and must not be able to steer the terminal.
        recruited = ascii(each.recruitment_id or "")[1:-1] * recruitment_ids
        rows.append(
            [each.id, each.group, f"{each.slot + 1}", each.status, steps, seen, recruited, link]
        )
    print_table(rows)


def drop(folder: Folder, participant: Name) -> None:
    """Offer a dropout's slot to someone else. Their data is kept."""
    with database.writing(folder / database.STUDY_FILE) as db, database.transaction(db):
        successor = enrolment.drop(db, participant)
        link = successor and private_link(db, successor)
    print(f"{participant} is marked as a dropout, and their slot is free.")
    if successor:
        print(f"{successor.id} takes it over: {link}")


def withdraw(
    folder: Folder,
    participant: Name,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase a participant's data for good, and close their link."""
    path = folder / database.STUDY_FILE
    with database.reading(path) as db:
        enrolment.named(db, participant)
    if not yes:
        typer.confirm(f"Erase all that {participant} did? This cannot be undone.", abort=True)
    with progress_bars():
        withdrawal.withdraw(path, participant)
    print(withdrawal.outcome(participant))


def backup(
    folder: Folder,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, a dated file in DIR/backups.")
    ] = None,
) -> None:
    """Copy all that a study has recorded into one file."""
    copy = out or folder / database.BACKUP_FOLDER / time.strftime("study-%Y-%m-%d-%H%M%S.sqlite")
    with progress_bars():
        database.backup(folder / database.STUDY_FILE, copy)
    print(f"Saved {copy}")

"""The command that starts a review of a study's texts."""

from typing import Annotated

import typer

from .options import Folder
from .terminal import progress_bars
lazy from ..study.review.starting import start_review


def review(
    folder: Folder,
    kinds: Annotated[
        list[str] | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help="Add reviewers for this: revision, preference, rating or errors. Repeat for more.",
        ),
    ] = None,
    reviewers: Annotated[
        int | None, typer.Option(min=1, max=5_000, metavar="N", help="How many, if not 2.")
    ] = None,
) -> None:
    """Start a blind review of the texts that participants have finished."""
    with progress_bars():
        started = start_review(folder, kinds or [], reviewers)
    if kinds:
        print(f'Added "reviewers" to the end of {folder / "protocol.yaml"}. You can edit it there.')
    for load in started.workloads:
        print(load)
    if started.unfinished:
        print(
            f"Not finished: {', '.join(started.unfinished)}. Only their finished tasks are "
            "reviewed, and later ones go only to reviewers who have yet to begin."
        )
    print(f"The review is open. For the links, start or restart: tprlab serve {folder}")

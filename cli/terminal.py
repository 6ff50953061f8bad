"""What commands print. Results go to standard output, and all else to standard error."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

lazy from rich import console, progress

from ..texts.progress import Progress


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def print_table(rows: Iterable[Sequence[object]], indent: str = "") -> None:
    """Columns lined up with spaces. No cell is ever cut or wrapped, since some are links."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        line = "  ".join(
            cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width
        )
        print(indent + line.rstrip(), flush=True)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each piece of work, from the moment that it first reports."""
    bars = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        console=console.Console(stderr=True),
        redirect_stdout=False,
    )
    tasks: dict[str, progress.TaskID] = {}

    def report(task: str, done: int, total: int) -> None:
        if task not in tasks:
            bars.start()
            tasks[task] = bars.add_task(task)
        bars.update(tasks[task], completed=done, total=total)

    try:
        yield report
    finally:
        if tasks:
            bars.stop()


def show_study_news() -> None:
    """Print who starts and finishes, and any trouble, while a study runs."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s  %(message)s", "%H:%M:%S"))
    logger = logging.getLogger("tprlab")
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)


def wait_for_interrupt() -> None:
    note("Press Ctrl+C to stop.")
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(3600)

"""What commands print. Results go to standard output, and all else to standard error."""

import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from datetime import timedelta
from threading import Lock
from time import monotonic, sleep

lazy from rich import console, live, progress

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
    """A bar for each piece of work, from the moment that it first reports.

    At a terminal, a clock runs below them, for the work that cannot tell how far it is.
    """
    screen, began = console.Console(stderr=True, highlight=False), monotonic()
    bars = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        console=screen,
    )
    tasks: dict[str, progress.TaskID] = {}
    adding = Lock()  # Several workers' threads may report the same piece of work.

    def report(task: str, done: int, total: int) -> None:
        with adding:
            if task not in tasks:
                tasks[task] = bars.add_task(task)
        bars.update(tasks[task], completed=done, total=total)

    def drawn() -> console.Group:
        seconds = round(monotonic() - began)
        clock = f"Working, {timedelta(seconds=seconds)} so far"
        return console.Group(bars, *[clock] * bool(seconds))

    display = live.Live(console=screen, get_renderable=drawn, transient=True, redirect_stdout=False)
    try:
        with display if screen.is_interactive else nullcontext():
            yield report
    finally:
        if tasks:
            screen.print(bars)


class _AboveBars(logging.StreamHandler):
    """Bars stand in for standard error, and erase any line that goes to the real one."""

    def emit(self, record: logging.LogRecord) -> None:
        self.stream = sys.stderr
        super().emit(record)


def show_study_news() -> None:
    """Print who starts and finishes, and any trouble, while a study runs."""
    handler = _AboveBars()
    handler.setFormatter(logging.Formatter("%(asctime)s  %(message)s", "%H:%M:%S"))
    logger = logging.getLogger("tprlab")
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)


def wait_for_interrupt() -> None:
    note("Press Ctrl+C to stop.")
    with suppress(KeyboardInterrupt):
        while True:
            sleep(3600)

"""The demo: a study to take part in, and its dashboard."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated
lazy from concurrent.futures import ThreadPoolExecutor

import typer

from .options import LOOPBACK, Port
from .running import start_study
from .terminal import print_table, progress_bars, wait_for_interrupt
lazy from ..dashboards.serving import serving
lazy from ..study.copying import copy_protocol, copy_sample_logs
lazy from ..study.enrolment import next_invited
lazy from ..study.network import private_link
lazy from ..study.protocol.reading import PROTOCOL_FILE
lazy from ..study.store import database
lazy from ..study.workers.jobs import Bench
lazy from ..study.workers.pool import Worker

_kept_open = ExitStack()


@dataclass(frozen=True)
class ServeDashboard:
    """A job for a worker, since no analysis may run in the process that stores keystrokes."""

    folder: Path

    def run(self, bench: Bench) -> str:
        return _kept_open.enter_context(serving([self.folder]))


def demo(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where it is kept.")] = Path(
        "tprlab-demo"
    ),
    port: Port = 0,
) -> None:
    """Try a five-minute study, and see it in the dashboard."""
    if not (folder / PROTOCOL_FILE).exists():
        copy_protocol("demo", folder)
        copy_sample_logs("demo", folder)
    with ExitStack() as stack:
        worker = stack.enter_context(closing(Worker()))
        starting = stack.enter_context(ThreadPoolExecutor())
        dashboard = starting.submit(worker.call, ServeDashboard(folder))
        start_study(stack, folder, LOOPBACK, port, None, None)
        with database.writing(folder / database.STUDY_FILE) as db, database.transaction(db):
            link = private_link(db, next_invited(db))
        with progress_bars():
            links = [["Take part:", link], ["Dashboard:", dashboard.result()]]
        print_table(links)
        wait_for_interrupt()

"""A study on NTREX behind `tprlab serve`, and simulated participants who take it in real time."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from tests.studies import ServeCommand, write_study
from tprlab.study.rehearsal.crowd import Crowd
from tprlab.study.rehearsal.page import Traffic
from tprlab.study.rehearsal.run import percentile
from tprlab.study.store import database, designs, participants
from tprlab.study.workers.pool import Worker

Rows = Sequence[tuple[str, str, str]]
"""Source, reference and MT."""


@contextmanager
def own_texts(folder: Path, texts: Sequence[Rows], **settings: object) -> Iterator[ServeCommand]:
    """A served study in which participant `S<n>` alone translates the nth text, in condition c."""
    write_study(
        folder, {f"d{n}": rows for n, rows in enumerate(texts)}, assignment="plan.csv", **settings
    )
    plan = ["participant,document,condition", *(f"S{n},d{n},c" for n in range(len(texts)))]
    (folder / "plan.csv").write_text("\n".join(plan))
    server = ServeCommand(folder)
    try:
        yield server
    finally:
        server.stop()


@contextmanager
def crowd(server: ServeCommand, count: int) -> Iterator[Future[list[Traffic]]]:
    """The first `count` participants, simulated all at once in a process of their own."""
    with database.reading(server.path) as db:
        design = designs.read_design(db, 1)
        links = [(p, server.links[p.id]) for p in participants.all_participants(db)[:count]]
    with closing(Worker()) as worker, ThreadPoolExecutor() as thread:
        yield thread.submit(worker.call, Crowd(design, links, realtime=True, at_once=count))


def print_times(name: str, ms: list[float]) -> None:
    median, p95, p99 = (percentile(ms, rank) for rank in (50, 95, 99))
    print(f"{name:<38}{len(ms):>7,} x   median {median:6.1f}   p95 {p95:6.1f}   p99 {p99:6.1f} ms")

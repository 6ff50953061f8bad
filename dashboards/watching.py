"""Keeping the tables up to date with the stores, away from the threads that answer the browser.

Only what a browser has lately asked for is analysed, so a dashboard without one costs little.
"""

import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..analysis import Settings
from ..analysis.emulation.run import ENGINE_CHANGED, ENGINE_FAILED, ENGINE_GONE, PENDING
from ..study.protocol.reading import PROTOCOL_FILE
from ..texts.errors import InputError
from . import cache
from .datasets import Dataset, choose, list_datasets
from .later import explain
from .snapshots import Snapshot, take

POLL_S = 0.5
WANTED_FOR_S = 10
MOST_KEPT = 6
EMULATED_AT_ONCE = 8
ENGINE_TROUBLES = (ENGINE_GONE, ENGINE_CHANGED, ENGINE_FAILED)
REST = 4
"""How many times as long as an analysis took to wait before the next, while people are at work."""


@dataclass
class Watch:
    """One data set under one choice of thresholds."""

    key: str
    settings: Settings
    asked: float = 0
    snapshot: Snapshot | None = None
    problem: str = ""
    done: str = ""
    """How far the first analysis is, in words."""
    answered: threading.Event = field(default_factory=threading.Event)
    tried: object = None
    due: float = 0
    emulated: set[tuple[str, str | None]] = field(default_factory=set)
    """The participants, with their stamps, for whom the engine has been tried."""

    def snapshot_for(self, dataset: Dataset) -> Snapshot | None:
        """It may lag behind new work, but never behind a withdrawal."""
        snapshot = self.snapshot
        return snapshot if snapshot and snapshot.tables.basis == dataset.basis else None


class Watcher:
    def __init__(self, paths: Sequence[Path], settings: Settings) -> None:
        self.paths, self.settings = paths, settings
        self.datasets = list_datasets(paths)
        self.problem = ""
        if not self.datasets and not any(Path(path, PROTOCOL_FILE).exists() for path in paths):
            raise InputError(
                f"There is no study or log in {', '.join(map(str, paths))}. "
                "Give a study's folder, a log file or a folder of logs."
            )
        self._watches: dict[str, Watch] = {}
        self._lock = threading.RLock()
        self._stop, self._news = threading.Event(), threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        if first := choose(self.datasets, ""):
            self.watch(first, self.settings)
        threads = [threading.Thread(target=work, daemon=True) for work in (self._poll, self._work)]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._stop.set()
            self._news.set()
            for thread in threads:
                thread.join(timeout=5)

    def watch(self, dataset: Dataset, settings: Settings) -> Watch:
        """Have the data set analysed, and kept up to date for a while."""
        name = f"{dataset.key} {settings.thresholds}"
        with self._lock:
            watch = self._watches.pop(name, None) or Watch(
                dataset.key, replace(settings, exclude=())
            )
            watch.asked = time.monotonic()
            self._watches = dict([*self._watches.items(), (name, watch)][-MOST_KEPT:])
        if watch.tried is None:
            self._news.set()
        return watch

    def look(self) -> None:
        """See what the paths hold now."""
        with self._lock:
            try:
                self.datasets, self.problem = list_datasets(self.paths), ""
            except (InputError, OSError) as error:
                self.datasets, self.problem = (), str(error)
            bases = {each.key: each.basis for each in self.datasets}
            for watch in self._watches.values():
                if watch.snapshot and watch.snapshot.tables.basis != bases.get(watch.key):
                    watch.snapshot, watch.tried, watch.due, watch.emulated = None, None, 0, set()

    def _poll(self) -> None:
        took = 0.0
        while not self._stop.wait(max(POLL_S, 20 * took)):
            started = time.thread_time()
            self.look()
            took = time.thread_time() - started

    def _work(self) -> None:
        while not self._stop.is_set():
            self._news.clear()
            with suppress(CancelledError):
                if stale := self._stale():
                    self._analyse(*stale[0], emulate=[])
                elif not any(self._emulate(*each) for each in self._wanted()):
                    self._news.wait(POLL_S)

    def _wanted(self) -> list[tuple[Watch, Dataset]]:
        """The latest asked for comes first."""
        with self._lock:
            datasets = {each.key: each for each in self.datasets}
            return [
                (watch, datasets[watch.key])
                for watch in reversed(self._watches.values())
                if watch.key in datasets and time.monotonic() < watch.asked + WANTED_FOR_S
            ]

    def _stale(self) -> list[tuple[Watch, Dataset]]:
        return [
            (watch, dataset)
            for watch, dataset in self._wanted()
            if watch.tried != (dataset.basis, dataset.stamps) and time.monotonic() > watch.due
        ]

    def _emulate(self, watch: Watch, dataset: Dataset) -> bool:
        """Run the ideal typist for a few participants, unless the study needs the machine."""
        snapshot, stamps = watch.snapshot_for(dataset), dataset.stamps
        if not snapshot or watch.problem or (dataset.roster and dataset.roster.anyone_at_work()):
            return False
        # The cache may tell of an engine that was missing then. One more try will show.
        lost = snapshot.lacking_esr(*ENGINE_TROUBLES)
        still_lost = any((name, stamps.get(name)) in watch.emulated for name in lost)
        lacking = [*snapshot.lacking_esr(PENDING), *([] if still_lost else lost)]
        names = [name for name in lacking if (name, stamps.get(name)) not in watch.emulated]
        if names := names[: EMULATED_AT_ONCE if dataset.roster else None]:
            self._analyse(watch, dataset, emulate=names)
            watch.emulated |= {(name, stamps.get(name)) for name in names}
        return bool(names)

    def _analyse(self, watch: Watch, dataset: Dataset, emulate: list[str]) -> None:
        def go_on(_task: str, done: int, total: int) -> None:
            # The ideal typist gives way to all else, and later goes on from what it has kept.
            if self._stop.is_set() or (emulate and self._stale()):
                raise CancelledError
            watch.done = f"{done / total:.0%}" if total else ""

        started, settings = time.monotonic(), watch.settings
        usual = settings.thresholds == self.settings.thresholds
        earlier = watch.snapshot.tables if watch.snapshot else cache.restore(dataset, settings)
        try:
            snapshot = take(dataset, settings, earlier, emulate=emulate, progress=go_on)
            watch.snapshot, watch.problem = snapshot, ""
        except CancelledError:
            raise
        except Exception as error:
            snapshot, watch.problem = None, explain(error)
        watch.tried, watch.done = (dataset.basis, dataset.stamps), ""
        watch.answered.set()
        busy = dataset.roster and dataset.roster.anyone_at_work()
        watch.due = time.monotonic() + (max(1, REST * (time.monotonic() - started)) if busy else 0)
        changed = emulate or not earlier or (earlier.stamps != dataset.stamps and not busy)
        if snapshot and usual and changed:
            cache.save(dataset, settings, snapshot.tables)
